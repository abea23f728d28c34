import { wrapOf } from '../../lab/frames.ts';
import { type MeasureName, summarizer } from '../../lab/index.ts';
import { DEFAULT_MEASURES } from '../../lab/measures.ts';
import { openSimulation } from '../open-simulation.ts';
import { loadPlugin, NO_PLUGIN, type Plugin, type PluginSource } from '../plugin.ts';
import { readCrowd, type Simulation } from '../simulation.ts';
import type { Scene } from '../worlds.ts';

/** How a run is measured. Lengths are in steps. */
export type Method = {
  steps: number;
  /** The last stretch of the run, over which the measures are averaged. */
  average: number;
  /** Between readings, counted back from the last step. */
  every: number;
  species?: string[];
  groupDistance?: number;
  /** The built-in ones, if there are more than the default. */
  measures?: MeasureName[];
  gpu?: true;
};

export type Task = { scene: Scene; method: Method; plugin?: PluginSource };

/** The built-in measures, then the plugin's. One that never had a meaning is null. */
export type Measured = (number | null)[];

/** All that a world's 32-bit state can support. */
const SIGNIFICANT_DIGITS = 7;

/** A thread loads the plugin once, so an edit to the file while the sweep runs changes nothing. */
let loading: Promise<Plugin> | undefined;

export async function pluginOf(source: PluginSource | undefined): Promise<Plugin> {
  if (!source) return NO_PLUGIN;
  loading ??= loadPlugin(source.path);
  const plugin = await loading;
  if (plugin.source?.sha256 !== source.sha256) throw new Error(`${source.path} changed as the sweep was starting.`);
  return plugin;
}

async function measure(simulation: Simulation, method: Method, plugin: Plugin): Promise<Measured> {
  const { steps, average, every, groupDistance = simulation.range, measures = DEFAULT_MEASURES } = method;
  const summary = summarizer<MeasureName, string>({
    measures,
    custom: plugin.measures,
    wrap: wrapOf(simulation.scene),
    groupDistance,
  });
  await simulation.advance(steps - average);
  // Only now: an agent's first turn in the stretch may be a flip from one made at any time in the warm-up.
  simulation.resetFlips();
  for (let left = average; left > 0; ) {
    const stride = left % every || every;
    await simulation.advance(stride);
    summary.update(await readCrowd(simulation));
    left -= stride;
  }
  const values = Object.values({ ...summary.read(), flips: simulation.flips() }) as Measured;
  return values.map((value) => value && Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

export default async function measureRun({ scene, method, plugin: source }: Task): Promise<Measured> {
  const plugin = await pluginOf(source);
  const simulation = await openSimulation(scene, plugin, method);
  try {
    return await measure(simulation, method, plugin);
  } finally {
    simulation.dispose();
  }
}

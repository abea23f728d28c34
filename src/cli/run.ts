import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import { wrapOf } from '../lab/frames.ts';
import { summarizer } from '../lab/index.ts';
import { needsMoments } from '../lab/measures.ts';
import { movingSpecies } from '../lab/species.ts';
import { UsageError } from './errors.ts';
import {
  addCurveOptions,
  chooseMeasures,
  formatMeasures,
  groupDistanceOption,
  measureOption,
  speciesOption,
} from './measuring.ts';
import { metadataOption, prepareMetadata } from './metadata.ts';
import { gpuOption, openSimulation } from './open-simulation.ts';
import { collect, extensionOf, fileOfFormat, namesIn, seedNumber, wholeNumber } from './options.ts';
import { writeAtomically } from './output.ts';
import { loadPlugin, pluginOption } from './plugin.ts';
import { startProgress } from './progress.ts';
import { type Layout, type Recorder, recordCsv, recordNpy } from './recording.ts';
import { startScene } from './scene-source.ts';
import { readCrowd, readEach, type Simulation } from './simulation.ts';
import { unwrapper } from './unwrap.ts';

const DEFAULT_STEPS = 600;

interface RunOptions {
  steps: number;
  every: number;
  seed?: number;
  set?: string[];
  plugin?: string;
  gpu?: boolean;
  measure?: string[];
  species?: string[];
  groupDistance?: number;
  range?: number;
  bins?: number;
  out?: string;
  unwrap?: boolean;
  metadata?: boolean;
  json?: boolean;
}

/** Looks at the world at the start, and then after each `every` steps. */
type Observer = { every: number; see(step: number): Promise<void> };

/** Takes as many steps at once as the observers allow. */
async function play(simulation: Simulation, { steps, out }: RunOptions, observers: readonly Observer[]): Promise<void> {
  const progress = startProgress(steps, 'steps');
  const report = (taken: number): Promise<void> | undefined => {
    progress.update(taken);
    // Signal handlers, which remove a half-written file, run only between turns of the event loop.
    return out ? setImmediate() : undefined;
  };
  try {
    for (let step = 0; ; ) {
      for (const { every, see } of observers) if (step % every === 0) await see(step);
      if (step === steps) return;
      const stride = Math.min(steps - step, ...observers.map(({ every }) => every - (step % every)));
      await simulation.advance(stride, report);
      step += stride;
    }
  } finally {
    progress.stop();
  }
}

function recording(simulation: Simulation, layout: Layout, record: Recorder, unwraps: boolean): Observer {
  const { scene, every, agents } = layout;
  const unwrap = unwraps ? unwrapper(scene, agents) : undefined;
  return {
    every: unwrap ? 1 : every,
    async see(step): Promise<void> {
      const species = (await readEach(simulation)).map((frame) => unwrap?.(frame) ?? frame);
      if (step % every === 0) await record(step / every, species);
    },
  };
}

async function run(source: string, options: RunOptions): Promise<void> {
  const { steps, every, seed, set = [], range, bins, out, unwrap = false } = options;
  if (unwrap && !out) throw new UsageError('--unwrap needs --out, as it changes only a recording.');
  const writeMetadata = prepareMetadata(out, options.metadata);
  const plugin = await loadPlugin(options.plugin);
  const measures = chooseMeasures(options.measure, plugin);
  const simulation = await startScene(source, set, seed, (scene) => {
    const species = options.species && namesIn(options.species, Object.keys(scene.species ?? {}));
    return openSimulation(scene, plugin, { gpu: options.gpu, species });
  });
  const { scene } = simulation;
  const { groupDistance = simulation.range } = options;
  const wrap = wrapOf(scene);
  // A simulation counts the flips itself. The other measures over time need a frame now and then.
  const overTime = summarizer({ measures: measures.filter(needsMoments) });
  const see = async (): Promise<void> => void overTime.update(await readCrowd(simulation));
  const observers = measures.some(needsMoments) ? [{ every, see }] : [];

  if (out) {
    const counts = (await readEach(simulation)).map(({ count }) => count);
    const agents = counts.reduce((sum, count) => sum + count, 0);
    const layout: Layout = { scene, every, agents, frames: Math.floor(steps / every) + 1 };
    await writeAtomically(out, async (write) => {
      const record = await (extensionOf(out) === '.npy' ? recordNpy : recordCsv)(layout, write);
      await play(simulation, options, [...observers, recording(simulation, layout, record, unwrap)]);
    });
    const species = Object.fromEntries(Object.keys(scene.species).map((name, index) => [name, counts[index]]));
    await writeMetadata({
      seeds: [scene.seed],
      plugin: plugin.source,
      recording: {
        dt: every * scene.dt,
        wrap,
        unwrapped: unwrap,
        species,
        measured: movingSpecies(scene, new Set()),
        groupDistance,
      },
      scene,
    });
  } else await play(simulation, options, observers);

  const last = summarizer({ measures, custom: plugin.measures, wrap, groupDistance, range, bins });
  last.update(await readCrowd(simulation));
  process.stdout.write(formatMeasures({ ...last.read(), ...overTime.read(), flips: simulation.flips() }, options.json));
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('run a scene and print its measures')
    .argument('<scene>', 'a scene file, or the name of a catalogue scene')
    .option('--steps <N>', 'how many steps to take', wholeNumber(0), DEFAULT_STEPS)
    .option('--seed <S>', "replaces the scene's seed", seedNumber)
    .option('--set <path=value>', 'changes a field, such as species.bird.fov=270deg; may be repeated', collect)
    .addOption(pluginOption())
    .addOption(gpuOption())
    .option('--every <K>', 'takes a frame every K steps, to record or to measure over time', wholeNumber(1), 1)
    .option('--out <file>', 'records the frames in a .csv or .npy file', fileOfFormat('.csv', '.npy'))
    .option('--unwrap', 'records positions that run on past the edges of a wrapped world')
    .addOption(metadataOption())
    .addOption(measureOption('more measures, such as speed,binderCumulant, or all'))
    .addOption(speciesOption())
    .addOption(groupDistanceOption());
  addCurveOptions(command).option('--json', 'prints the measures as JSON').action(run);
}

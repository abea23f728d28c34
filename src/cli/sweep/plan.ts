import { createHash } from 'node:crypto';
import { DEFAULT_MEASURES } from '../../lab/measures.ts';
import { refuse } from '../../scene/errors.ts';
import type { AnyScene } from '../../scene/index.ts';
import { csvCell } from '../csv.ts';
import { messageOf } from '../errors.ts';
import { openSimulation } from '../open-simulation.ts';
import { packageVersion } from '../package.ts';
import type { Plugin } from '../plugin.ts';
import { setPath } from '../scene-source.ts';
import { resolve, type Scene } from '../worlds.ts';
import { type Axis, countPoints, MAX_RUNS, parseValues, settings, valuesAt } from './grid.ts';
import { OWN_COLUMNS } from './table.ts';
import type { Measured, Method, Task } from './worker.ts';

const FINGERPRINT_LENGTH = 10;

/** A sweep. Its runs are numbered from 1, and the seed changes fastest. */
export type Plan = {
  total: number;
  header: string;
  /** As in `Identity`. */
  sweep: string;
  /** Builds the world at each point that `runs` use, so that a bad value is met now and not hours into the sweep. */
  check(runs: readonly number[]): Promise<void>;
  task(run: number): Task;
  row(run: number, measures: Measured): string;
  describe(run: number): string;
};

/** Reads `--seeds`: a count, which starts at the scene's own seed, or a list or range of the seeds themselves. */
export function parseSeeds(text: string, first: number): number[] {
  const allowed = `a count from 1 to ${MAX_RUNS}, or whole numbers as a list or range, such as 11..20`;
  const { values, degrees } = parseValues('--seeds', text);
  if (degrees || !values.every(Number.isSafeInteger)) refuse('--seeds', text, allowed);
  const numbers = values.map(Number);
  if (/,|\.\./.test(text)) return numbers;
  if (numbers[0] < 1 || numbers[0] > MAX_RUNS) refuse('--seeds', text, allowed);
  return Array.from({ length: numbers[0] }, (_, index) => first + index);
}

/** The columns of a sweep's measures. */
export function measureNames({ measures = [...DEFAULT_MEASURES] }: Method, plugin: Plugin): string[] {
  return [...measures, ...Object.keys(plugin.measures)];
}

export function checkColumns(axes: readonly Axis[], measures: readonly string[]): void {
  const paths = new Set<string>();
  for (const { path } of axes.flatMap((axis) => axis.targets)) {
    const plain = path.replace(/\[["']?(.*?)["']?\]/g, '.$1').replace(/^\./, '');
    if (plain === 'seed') throw new Error('A parameter cannot set the seed: use --seeds.');
    if (paths.has(plain)) throw new Error(`The sweep sets ${path} twice.`);
    paths.add(plain);
  }
  const names = new Set(OWN_COLUMNS);
  for (const name of [...measures, ...axes.map((axis) => axis.name)]) {
    if (names.has(name)) {
      throw new Error(`A parameter or measure cannot be named "${name}": the CSV has that column already.`);
    }
    names.add(name);
  }
}

function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, FINGERPRINT_LENGTH);
}

export async function planSweep(
  scene: Scene,
  axes: readonly Axis[],
  seeds: readonly number[],
  method: Method,
  plugin: Plugin,
): Promise<Plan> {
  const points = countPoints(axes);
  const total = points * seeds.length;
  if (total > MAX_RUNS) refuse('The number of runs (points times seeds)', total, `at most ${MAX_RUNS}`);
  const pointOf = (run: number): number => Math.floor((run - 1) / seeds.length);
  const seedOf = (run: number): number => seeds[(run - 1) % seeds.length];
  const settingsAt = (point: number): ReturnType<typeof settings> =>
    valuesAt(axes, point).flatMap((value, index) => settings(axes[index], value));
  const sceneAt = (point: number): Scene =>
    settingsAt(point).reduce((changed, [path, value]) => setPath(changed, path, value), scene);
  const labelsAt = (point: number): string[] => settingsAt(point).map(([path, value]) => `${path}=${value}`);

  const build = async (point: number): Promise<AnyScene> => {
    try {
      const simulation = await openSimulation(sceneAt(point), plugin, method);
      simulation.dispose();
      return simulation.scene;
    } catch (error) {
      throw axes.length === 0 ? error : new Error(`At ${labelsAt(point).join(', ')}: ${messageOf(error)}`);
    }
  };

  // Every shard builds the grid's two ends, where a range most often goes wrong. They also show whether a default
  // follows a varied field, which the base scene cannot.
  const ends = [...new Set([0, points - 1])];
  const scenesAtEnds: AnyScene[] = [];
  for (const point of ends) scenesAtEnds.push(await build(point));
  // Resolved scenes are hashed, so that a file's comments and layout may change between a kill and its resume.
  const grid = fingerprint([axes, seeds, { ...method, plugin: plugin.source?.sha256 }, scenesAtEnds]);
  const sweep = [packageVersion(), fingerprint(resolve(scene)), grid, total].join('/');

  return {
    total,
    sweep,
    header: ['run', ...axes.map(({ name }) => name), 'seed', ...measureNames(method, plugin), 'sweep']
      .map(csvCell)
      .join(','),
    async check(runs): Promise<void> {
      for (const point of new Set(runs.map(pointOf))) if (!ends.includes(point)) await build(point);
    },
    task: (run) => ({ scene: { ...sceneAt(pointOf(run)), seed: seedOf(run) }, method, plugin: plugin.source }),
    row(run, measures): string {
      const values = valuesAt(axes, pointOf(run)).map((value) => (typeof value === 'boolean' ? String(value) : value));
      return [run, ...values, seedOf(run), ...measures.map((value) => value ?? ''), sweep].map(csvCell).join(',');
    },
    describe: (run) => [...labelsAt(pointOf(run)), `seed ${seedOf(run)}`].join(', '),
  };
}

import type { Point } from 'turnwise';
import { watch } from 'turnwise/lab';
import { createWorld, type Scene, type World } from 'turnwise/world';
import scene from '../scenes/leaders.json' with { type: 'json' };
import { around, type Check, estimate, mean, run, type Study, seeds } from './study.ts';

/** Accuracy by group size, read from Fig. 1a of Couzin et al. 2005. */
const EXPECTED = new Map([
  [50, { value: 0.7, tolerance: 0.07 }],
  [100, { value: 0.9, tolerance: 0.05 }],
]);
const PLOTTED_SIZES = [10, 30, 50, 70, 100];
const INFORMED_SHARE = 0.1;
/** The starting disc's radius, over the square root of the group's size. */
const DISC_SCALE = 0.6;
const STEPS = 2500;
const MEASURED_STEPS = 50;
const SEEDS = 100;

function centre(world: World): Point {
  const agents = [...world.agents('naive'), ...world.agents('informed')];
  return { x: mean(agents.map(({ x }) => x)), y: mean(agents.map(({ y }) => y)) };
}

/** The cosine of the angle by which the group misses heading 0, or undefined if it has split. */
function travel(size: number, seed: number): number | undefined {
  const { naive, informed } = scene.species;
  const start = { ...naive.start, radius: DISC_SCALE * Math.sqrt(size) };
  const count = Math.round(size * INFORMED_SHARE);
  const species = { naive: { ...naive, start, count: size - count }, informed: { ...informed, start, count } };
  const world = createWorld({ ...scene, seed, species } as Scene);
  run(world, STEPS - MEASURED_STEPS);
  const from = centre(world);
  run(world, MEASURED_STEPS);
  const to = centre(world);
  const { groupCount } = watch(world).read();
  world.dispose();
  return groupCount === 1 ? Math.cos(Math.atan2(to.y - from.y, to.x - from.x)) : undefined;
}

function accuracy(size: number, seedCount: number): { measured: number; error: number; whole: number } {
  const cosines = seeds(seedCount).flatMap((seed) => travel(size, seed) ?? []);
  const { measured, error } = estimate(cosines);
  const miss = Math.sqrt(1 - measured);
  return { measured: 1 - miss, error: error / (2 * miss), whole: cosines.length };
}

export function leaders(seedCount: number = SEEDS, sizes: readonly number[] = PLOTTED_SIZES): Study {
  const results = sizes.map((size) => ({ size, ...accuracy(size, seedCount) }));
  const checks = results.flatMap(({ size, measured, error, whole }): Check[] => {
    const expected = EXPECTED.get(size);
    if (expected === undefined) return [];
    const name = `Leaders, N = ${size}: accuracy (${whole} of ${seedCount} whole)`;
    return [{ name, measured, error, ...around(expected.value, expected.tolerance) }];
  });
  return {
    checks,
    plots: {
      'model-leaders': {
        title: 'One in ten knows the way: larger groups follow better',
        xLabel: 'Group size N',
        yLabel: 'Accuracy',
        series: [
          {
            label: 'Turnwise, ± 1 standard error',
            points: results.map(({ size, measured, error }) => ({ x: size, mean: measured, spread: error })),
          },
          {
            label: 'Read from the paper, ± tolerance',
            style: 'points',
            points: [...EXPECTED].map(([x, { value, tolerance }]) => ({ x, mean: value, spread: tolerance })),
          },
        ],
      },
    },
  };
}

import { milling, polarization } from 'turnwise/lab';
import { createWorld, type Scene, type World } from 'turnwise/world';
import mill from '../scenes/couzin-mill.json' with { type: 'json' };
import parallel from '../scenes/couzin-parallel.json' with { type: 'json' };
import swarm from '../scenes/couzin-swarm.json' with { type: 'json' };
import type { Plot } from '../src/cli/plot.ts';
import { around, estimate, mean, plotPoint, run, type Study, sample, seeds } from './study.ts';

type Order = { polarization: number; milling: number };
const MEASURES = ['polarization', 'milling'] as const;

/** From an independent program in 2D. The paper is in 3D, so it has no figures to compare. */
const STATES = [
  { name: 'swarm', scene: swarm, polarization: 0.14, milling: 0.13, tolerance: 0.05 },
  { name: 'mill', scene: mill, polarization: 0.18, milling: 0.7, tolerance: 0.1 },
  { name: 'parallel', scene: parallel, polarization: 1, milling: 0.02, tolerance: 0.05 },
];
const SETTLING_STEPS = 1500;
const MEASURED_STEPS = 500;
const STATE_SEEDS = 30;
const LOOP_SEEDS = 10;
const WIDEST = 12;
/** The width of the zone of alignment at which the state depends on the past. */
const BISTABLE_WIDTH = 7;
const REPEL_RANGE = 1;
const ATTRACT_WIDTH = 14;

function settle(world: World): Order {
  run(world, SETTLING_STEPS);
  const samples = sample(world, MEASURED_STEPS, () => {
    const columns = world.columns('fish');
    return { polarization: polarization(columns) ?? Number.NaN, milling: milling(columns) ?? Number.NaN };
  });
  return {
    polarization: mean(samples.map((order) => order.polarization)),
    milling: mean(samples.map((order) => order.milling)),
  };
}

export function couzinStates(seedCount: number = STATE_SEEDS): Study {
  const checks = STATES.flatMap((state) => {
    const orders = seeds(seedCount).map((seed) => {
      const world = createWorld({ ...state.scene, seed } as Scene);
      const order = settle(world);
      world.dispose();
      return order;
    });
    return MEASURES.map((measure) => ({
      name: `Couzin ${state.name}: ${measure}`,
      ...estimate(orders.map((order) => order[measure])),
      ...around(state[measure], state.tolerance),
    }));
  });
  return { checks, plots: {} };
}

/** A world with a zone of alignment this wide, which takes over the fish of the world before it. */
function widen(width: number, seed: number, before: World | undefined): World {
  const { fish } = mill.species;
  const [repel] = fish.steer[0].rules;
  const edge = REPEL_RANGE + width;
  const social = [
    { rule: 'align', minRange: REPEL_RANGE, range: edge, combine: 'sum' },
    { rule: 'attract', minRange: edge, range: edge + ATTRACT_WIDTH, combine: 'sum' },
  ];
  const steer = [{ rule: 'first', rules: [repel, { rule: 'sum', rules: social }] }];
  const species = { fish: { ...fish, steer, count: before ? 0 : fish.count } };
  const world = createWorld({ ...mill, seed, species } as Scene);
  for (const { x, y, heading } of before?.agents('fish') ?? []) world.add('fish', { x, y, heading });
  before?.dispose();
  return world;
}

/** The order at each width, on the way up and on the way back down. */
function loop(seed: number): Record<'up' | 'down', Order[]> {
  const stages = 2 * WIDEST + 1;
  const orders: Order[] = [];
  let world: World | undefined;
  for (let stage = 0; stage < stages; stage++) {
    // Each stage has its own seed, or all would replay the same noise.
    world = widen(WIDEST - Math.abs(WIDEST - stage), seed * stages + stage, world);
    orders.push(settle(world));
  }
  world?.dispose();
  return { up: orders.slice(0, WIDEST + 1), down: orders.slice(WIDEST).reverse() };
}

export function couzinHysteresis(seedCount: number = LOOP_SEEDS): Study {
  const loops = seeds(seedCount).map(loop);
  const at = (way: 'up' | 'down', measure: keyof Order, width: number): number[] =>
    loops.map((orders) => orders[way][width][measure]);
  const plot = (measure: keyof Order, yLabel: string): Plot => ({
    title: `Couzin model: ${measure} depends on the past`,
    xLabel: 'Width w of the zone of alignment',
    yLabel,
    series: (['up', 'down'] as const).map((way) => ({
      label: `w going ${way}, ± 1 s.d.`,
      points: loops[0][way].map((_, width) => plotPoint(width, at(way, measure, width))),
    })),
  });
  const bounds = [
    { way: 'up', measure: 'polarization', low: 0, high: 0.35 },
    { way: 'up', measure: 'milling', low: 0.5, high: 1 },
    { way: 'down', measure: 'polarization', low: 0.8, high: 1 },
    { way: 'down', measure: 'milling', low: 0, high: 0.2 },
  ] as const;
  return {
    checks: bounds.map(({ way, measure, low, high }) => ({
      name: `Couzin, w = ${BISTABLE_WIDTH} going ${way}: ${measure}`,
      ...estimate(at(way, measure, BISTABLE_WIDTH)),
      low,
      high,
    })),
    plots: {
      'model-couzin-polarization': plot('polarization', 'Polarization'),
      'model-couzin-milling': plot('milling', 'Milling'),
    },
  };
}

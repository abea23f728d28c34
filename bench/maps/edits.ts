import type { Point } from 'turnwise';
import type { Agent, World } from 'turnwise/world';
import { printVerdict } from '../report.ts';
import { format } from '../suite.ts';
import { quantile, timeOf, timeSteps } from '../timing.ts';
import { floodOf } from './flood.ts';
import { lengthOf, pointsAlong } from './lines.ts';
import { longestOf, sampleOf, TILE, type TileMap } from './map.ts';
import { GROUND, readyWorld, WALL } from './turnwise.ts';

const UNITS = 300;
const MOST_FLOODS = 10;
const CYCLES = 25;
const QUICK_CYCLES = 3;
/** After each edit and its step, these show the work that was put off. */
const LATER_STEPS = 9;
/** The most steps to wait for every unit to have a route. */
const MOST_WAIT = 1200;
const FLOODS_A_CYCLE = 5;

/** Milliseconds, and the fewest units that were on their way at any edit. */
type Costs = { edits: Map<string, number[]>; later: number[]; floods: number[]; fewest: number };

/** Starts the units on the longer half of the trips. The function returned turns round those that have arrived. */
function setOut(world: World, map: TileMap): () => Agent[] {
  const middle = quantile(
    map.trips.map(({ length }) => length),
    0.5,
  );
  const trips = sampleOf(
    map.trips.filter(({ length }) => length >= middle),
    UNITS,
  );
  const walkers = Array.from({ length: UNITS }, (_, index) => {
    const { from, to } = trips[index % trips.length];
    return { unit: world.add('unit', { ...from, target: to }), ends: [from, to] };
  });
  const isWaiting = (): boolean => walkers.some(({ unit }) => unit.distanceLeft === undefined);
  while (isWaiting() && world.steps < MOST_WAIT) world.step();
  return () => {
    for (const { unit, ends } of walkers) if (unit.journey === 'arrived') unit.target = ends.reverse()[1];
    world.step();
    return walkers.map(({ unit }) => unit).filter(({ journey }) => journey === 'moving');
  };
}

/** The point halfway along the rest of a unit's route. */
function aheadOf(scout: World, unit: Agent): Point {
  const points = scout.route('unit', unit, unit.target ?? unit)?.points ?? [unit];
  return pointsAlong(points, lengthOf(points) / 2, 2)[1];
}

function measure(map: TileMap, cycles: number): Costs {
  // Routes are looked up in a second world, so that asking fills no cache of the one that is timed.
  const [world, scout] = [readyWorld(map), readyWorld(map)];
  const carryOn = setOut(world, map);
  const flood = { step: floodOf(map, longestOf(map.trips).from) };
  const costs: Costs = { edits: new Map(), later: [], floods: [], fewest: UNITS };
  const time = (name: string, edit: () => void): void => {
    const cost = timeOf(() => {
      edit();
      world.step();
    });
    costs.edits.set(name, [...(costs.edits.get(name) ?? []), cost]);
    costs.later.push(...timeSteps(world, LATER_STEPS));
  };
  const nextTile = (share: number): [number, number] => {
    const moving = carryOn();
    costs.fewest = Math.min(costs.fewest, moving.length);
    const units = moving.length > 0 ? moving : world.agents('unit');
    const { x, y } = aheadOf(scout, units[Math.floor(share * units.length)]);
    return [Math.floor(x / TILE), Math.floor(y / TILE)];
  };
  for (let cycle = 0; cycle < cycles; cycle++) {
    costs.floods.push(...timeSteps(flood, FLOODS_A_CYCLE));
    const closed = nextTile(cycle / cycles);
    time('Closing a tile', () => world.setTile(...closed, WALL));
    time('Opening it', () => world.setTile(...closed, GROUND));
    const [x, y] = nextTile((cycle + 0.5) / cycles).map((place) => (place + 0.5) * TILE);
    time('Adding an obstacle', () => world.addObstacle({ shape: 'circle', x, y, radius: TILE }));
    time('Removing it', () => world.removeObstacle(world.obstacles[0]));
  }
  world.dispose();
  scout.dispose();
  return costs;
}

export function edits(map: TileMap, quick: boolean): void {
  // The first pass only warms the code.
  measure(map, QUICK_CYCLES);
  const { edits, later, floods, fewest } = measure(map, quick ? QUICK_CYCLES : CYCLES);
  const flood = quantile(floods, 0.5);
  const show = (times: number[]): string =>
    `median ${format(quantile(times, 0.5) / flood, 2)}, worst ${format(Math.max(...times) / flood, 2)}`;
  console.log(`- A flood takes ${format(flood, 2)} ms. Of ${UNITS} units, at least ${fewest} are on their way.`);
  for (const [name, times] of edits) {
    const met = Math.max(...times) <= MOST_FLOODS * flood;
    printVerdict(`${name} and the next step, in floods`, show(times), `at most ${MOST_FLOODS}`, met);
  }
  console.log(`- Each of the ${LATER_STEPS} steps after that, in floods: ${show(later)}`);
}

import { sum } from 'd3-array';
import { seeded } from '../random.ts';
import { printRatio, printVerdict, showSpread } from '../report.ts';
import { format } from '../suite.ts';
import { quantile, type Spread, spreadOf } from '../timing.ts';
import { distancesFrom, reachedTiles } from './distances.ts';
import { centreOf, longestOf, sampleOf, showTrip, TILE, type TileMap, tileAt } from './map.ts';
import { type Outcome, type Party, pursue, type Telling } from './pursuit.ts';
import { DT, UNIT } from './turnwise.ts';
import { WALKER_SPEED, walkFrom } from './walks.ts';

const HORDE = { units: 3000, mostCost: 1.5 };
const PAIRS = { units: 50, mostCost: 5 };
const FULL = { steps: 600, rounds: 3 };
const QUICK = { steps: 180, rounds: 1 };
/** A unit must gain this share of what its greater speed allows. The rest is for turning, and for the grid's error. */
const LEAST_GAIN = 0.5;
/** A unit this near has caught up. */
const CAUGHT = 3 * TILE;

/** For each party, every tile's distance from where its goal starts and from where it ends. */
type Gaps = { before: Float64Array; after: Float64Array }[];
type Workload = { name: string; map: TileMap; parties: Party[]; rounds: number; mostCost: number };

/** The mean step of each round. */
function meansOf(outcomes: Outcome[], firstStep = 0): number[] {
  return outcomes.map(({ times }) => sum(times.slice(firstStep)) / (times.length - firstStep));
}

function costOver(over: Outcome[], under: Outcome[], firstStep = 0): Spread {
  const divisors = meansOf(under, firstStep);
  return spreadOf(meansOf(over, firstStep).map((cost, round) => cost / divisors[round]));
}

function showTimes(outcomes: Outcome[]): string {
  const worsts = outcomes.map(({ times }) => Math.max(...times));
  return `mean ${format(quantile(meansOf(outcomes), 0.5), 3)}, worst ${format(quantile(worsts, 0.5), 1)}`;
}

function printClosing(name: string, { map, parties }: Workload, gaps: Gaps, { ends }: Outcome, speed: number): void {
  const least = LEAST_GAIN * (UNIT.speed - speed) * parties[0].walk.length * DT;
  const units = parties.flatMap(({ starts, walk }, party) =>
    starts.map((from, index) => {
      const length = gaps[party].before[tileAt(map, from)];
      const left = gaps[party].after[tileAt(map, ends[party][index])];
      return { from, to: walk[0], length, gain: length - left, closed: left <= Math.max(length - least, CAUGHT) };
    }),
  );
  const behind = units.filter(({ closed }) => !closed);
  const gain = `by ${format(sum(units, (unit) => unit.gain) / units.length)} on average`;
  const example = behind.length > 0 ? `; the one from ${showTrip(behind[0])} gains ${format(behind[0].gain)}` : '';
  const figure = `${format(units.length - behind.length)} of ${format(units.length)}, ${gain}${example}`;
  printVerdict(name, figure, `all, by ${format(least)} or to within ${CAUGHT}`, behind.length === 0);
}

function compare(workload: Workload, telling: Telling, gaps: Gaps): void {
  const { map, parties, rounds, mostCost } = workload;
  const [moving, still, unwritten]: Outcome[][] = [[], [], []];
  const sides = [
    () => moving.push(pursue(map, parties, telling, 'moving')),
    () => still.push(pursue(map, parties, telling, 'still')),
  ];
  if (telling === 'target') sides.push(() => unwritten.push(pursue(map, parties, 'target, once', 'still')));
  for (let round = 0; round <= rounds; round++) for (const side of sides.reverse()) side();
  // The first round only warms the code.
  for (const outcomes of [moving, still, unwritten]) outcomes.shift();

  const name = `${workload.name}, by ${telling === 'target' ? 'writing target' : telling}`;
  printRatio(`${name}, moving over still`, costOver(moving, still), 'at most', mostCost);
  const half = parties[0].walk.length / 2;
  console.log(`  - In the second half alone: ${showSpread(costOver(moving, still, half))}`);
  if (unwritten.length > 0) console.log(`  - Over still with no writes: ${showSpread(costOver(moving, unwritten))}`);
  console.log(`  - A step, in ms: moving, ${showTimes(moving)}; still, ${showTimes(still)}`);
  printClosing(`${name}, that close in on a moving goal`, workload, gaps, moving[0], WALKER_SPEED);
  const stillGaps = gaps.map(({ before }) => ({ before, after: before }));
  printClosing(`${name}, that close in on a still goal`, workload, stillGaps, still[0], 0);
}

function compareEach(workload: Workload, tellings: Telling[]): void {
  const gaps = workload.parties.map(({ walk }) => ({
    before: distancesFrom(workload.map, walk[0]),
    after: distancesFrom(workload.map, walk[walk.length - 1]),
  }));
  for (const telling of tellings) compare(workload, telling, gaps);
}

/** Units all over the map, after one goal. */
export function horde(map: TileMap, quick: boolean): void {
  const { steps, rounds } = quick ? QUICK : FULL;
  const random = seeded(1);
  const tiles = reachedTiles(distancesFrom(map, longestOf(map.trips).to));
  const [goal, ...starts] = Array.from({ length: HORDE.units + 1 }, () =>
    centreOf(map, tiles[Math.floor(random(0, tiles.length))]),
  );
  const parties = [{ starts, walk: walkFrom(map, goal, steps, random) }];
  const name = `${format(HORDE.units)} units with one goal`;
  compareEach({ name, map, parties, rounds, mostCost: HORDE.mostCost }, ['goTo({ of })', 'target']);
}

/** Units on trips of every length, whose goals walk off. */
export function pairs(map: TileMap, quick: boolean): void {
  const { steps, rounds } = quick ? QUICK : FULL;
  const random = seeded(1);
  const trips = sampleOf(map.trips, PAIRS.units);
  const parties = trips.map(({ from, to }) => ({ starts: [from], walk: walkFrom(map, to, steps, random) }));
  const name = `${parties.length} units with their own goals`;
  compareEach({ name, map, parties, rounds, mostCost: PAIRS.mostCost }, ['targetAgent', 'target']);
}

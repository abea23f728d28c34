import { max, mean } from 'd3-array';
import { init } from 'recast-navigation';
import type { Point } from 'turnwise';
import { createWorld } from 'turnwise/world';
import { printRatio } from '../report.ts';
import { format } from '../suite.ts';
import { quantile, type Spread, spreadOf } from '../timing.ts';
import { depthInWalls, joins } from './judge.ts';
import { lengthOf } from './lines.ts';
import { sampleOf, type TileMap, type Trip } from './map.ts';
import { RecastError, type Router, recastOf } from './recast.ts';
import { sceneOf, UNIT } from './turnwise.ts';

const ROUTES = 200;
const ROUNDS = 5;
const MOST_READY = 1;
const MOST_ROUTES = 2;

/** `ready` and `routing` are in milliseconds. */
type Round = { ready: number; routing: number; routes: Point[][] };

function turnwiseOf(map: TileMap): () => Router {
  const scene = sceneOf(map);
  return () => {
    const world = createWorld(scene);
    return { route: (from, to) => world.route('unit', from, to)?.points ?? [], dispose: () => world.dispose() };
  };
}

function runRound(build: () => Router, first: Trip, trips: Trip[]): Round {
  const start = performance.now();
  const router = build();
  router.route(first.from, first.to);
  const built = performance.now();
  const routes = trips.map(({ from, to }) => router.route(from, to));
  const routing = performance.now() - built;
  router.dispose();
  return { ready: built - start, routing, routes };
}

function describe(name: string, map: TileMap, trips: Trip[], rounds: Round[]): void {
  const [ready, routing] = [rounds.map((round) => round.ready), rounds.map((round) => round.routing)];
  const times = `ready in ${format(quantile(ready, 0.5))} ms, routes in ${format(quantile(routing, 0.5))} ms`;
  const complete = trips
    .map((trip, index) => ({ ...trip, points: rounds[0].routes[index] }))
    .filter(({ points, from, to }) => joins(points, from, to, UNIT.radius));
  console.log(`- ${name}: ${times}; ${complete.length} of ${trips.length} are complete`);
  if (complete.length === 0) return;
  const stretches = complete.map(({ points, length }) => lengthOf(points) / length);
  const depths = complete.map(({ points }) => depthInWalls(map, points, UNIT.radius));
  const [average, worst, depth] = [mean(stretches), max(stretches), max(depths)].map((value = 0) => format(value, 3));
  console.log(`  - Length over the grid's shortest: mean ${average}, worst ${worst}. Deepest into a wall: ${depth}`);
}

export async function besideRecast(map: TileMap, quick: boolean): Promise<void> {
  await init();
  const byGoal = new Map(map.trips.map((trip) => [`${trip.to.x} ${trip.to.y}`, trip]));
  const trips = sampleOf([...byGoal.values()], ROUTES);
  // The first route is of middling length, and is not among the others unless the map has few.
  const [first] = sampleOf([...byGoal.values()], 1);
  const [ours, theirs]: Round[][] = [[], []];
  const sides = [
    { build: turnwiseOf(map), rounds: ours },
    { build: recastOf(map), rounds: theirs },
  ];
  try {
    // This round only warms the code.
    for (const { build } of sides) runRound(build, first, trips);
  } catch (error) {
    if (!(error instanceof RecastError)) throw error;
    console.log(`- ${error.message}`);
    return;
  }
  for (let round = 0; round < (quick ? 1 : ROUNDS); round++) {
    for (const { build, rounds } of sides.reverse()) rounds.push(runRound(build, first, trips));
  }
  const costOf = (phase: 'ready' | 'routing'): Spread =>
    spreadOf(ours.map((round, index) => round[phase] / theirs[index][phase]));
  describe('Turnwise', map, trips, ours);
  describe('recast-navigation', map, trips, theirs);
  printRatio("Time until ready, over recast-navigation's", costOf('ready'), 'at most', MOST_READY);
  printRatio(`Time for ${trips.length} routes, over recast-navigation's`, costOf('routing'), 'at most', MOST_ROUTES);
}

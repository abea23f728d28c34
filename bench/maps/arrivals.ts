import { sum } from 'd3-array';
import { printVerdict, showSpread } from '../report.ts';
import { format } from '../suite.ts';
import { spreadOf } from '../timing.ts';
import { distance } from './lines.ts';
import { longestOf, sampleOf, showTrip, type TileMap } from './map.ts';
import { DT, readyWorld, UNIT } from './turnwise.ts';

/** The steps of all units together that take about a minute. It is a count, so every machine sends the same units. */
const MOST_UNIT_STEPS = 50e6;
const QUICK_UNITS = 20;
/** The run ends after this many times the longest walk, and some seconds more for routes that wait their turn. */
const PATIENCE = { walks: 2, seconds: 60 };
/** In units, from the goal. */
const NEAR = 1;

export function arrivals(map: TileMap, quick: boolean): void {
  const unitSteps = sum(map.trips, ({ length }) => length / (UNIT.speed * DT));
  const trips = sampleOf(map.trips, quick ? QUICK_UNITS : Math.ceil((map.trips.length * MOST_UNIT_STEPS) / unitSteps));
  const world = readyWorld(map);
  const walking = new Map(trips.map((trip) => [world.add('unit', { ...trip.from, target: trip.to }), trip]));
  const paces: number[] = [];
  world.on('arrived', 'unit', (unit) => {
    const trip = walking.get(unit);
    if (!trip || distance(unit, trip.to) > NEAR) return;
    paces.push((world.steps * DT * UNIT.speed) / trip.length);
    walking.delete(unit);
    world.remove(unit);
  });
  const seconds = (PATIENCE.walks * longestOf(trips).length) / UNIT.speed + PATIENCE.seconds;
  while (walking.size > 0 && world.steps * DT < seconds) world.step();

  const sample = trips.length < map.trips.length ? ` (an even sample of the ${format(map.trips.length)} routes)` : '';
  const [lost] = [...walking].map(
    ([unit, trip]) => `; the one from ${showTrip(trip)} is ${unit.journey} at (${unit.x}, ${unit.y})`,
  );
  const figure = `${format(paces.length)} of ${format(trips.length)}${sample}${lost ?? ''}`;
  printVerdict('Units that arrive', figure, 'all', walking.size === 0);
  if (paces.length > 0)
    console.log(`- Their time over the grid's shortest at full speed: ${showSpread(spreadOf(paces))}`);
  world.dispose();
}

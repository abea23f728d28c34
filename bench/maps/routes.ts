import { greatest, mean } from 'd3-array';
import { createWorld, type World } from 'turnwise/world';
import { printVerdict } from '../report.ts';
import { format } from '../suite.ts';
import { depthInWalls, joins, ROUNDING } from './judge.ts';
import { lengthOf } from './lines.ts';
import { type Grid, sampleOf, showTrip, TILE, type TileMap, type Trip } from './map.ts';
import { sceneOf, UNIT, WALKING } from './turnwise.ts';

/** The middle one is exactly as wide as a tile. */
const RADII = { unit: UNIT.radius, wide: TILE / 2, huge: 20 };
const MOST_LENGTH = 1.01;
const SAMPLE = 200;

/** `stretch` is the route's length over the trip's. */
type Found = { trip: Trip; depth: number; stretch: number };

function findAll(world: World, grid: Grid, species: keyof typeof RADII, trips: Trip[]): Found[] {
  return trips.flatMap((trip) => {
    const points = world.route(species, trip.from, trip.to)?.points ?? [];
    if (!joins(points, trip.from, trip.to)) return [];
    return [{ trip, depth: depthInWalls(grid, points, RADII[species]), stretch: lengthOf(points) / trip.length }];
  });
}

function printFound(radius: number, trips: Trip[], found: Found[]): void {
  const name = `Routes found for radius ${radius}`;
  const figure = `${format(found.length)} of ${format(trips.length)}`;
  // The grid's moves are sure to be open only to a body that fits in a tile.
  if (2 * radius > TILE) {
    console.log(`- ${name}, where both ends have room: ${figure}`);
    return;
  }
  const done = new Set(found.map(({ trip }) => trip));
  const lost = trips.find((trip) => !done.has(trip));
  printVerdict(name, lost ? `${figure}, not ${showTrip(lost)}` : figure, 'all', !lost);
}

function printDepth(radius: number, found: Found[]): void {
  const worst = greatest(found, ({ depth }) => depth);
  if (!worst) return;
  const met = worst.depth <= ROUNDING;
  const figure = `${format(worst.depth, 4)}${met ? '' : `, from ${showTrip(worst.trip)}`}`;
  printVerdict(`Their deepest reach into a wall, for radius ${radius}`, figure, `at most ${ROUNDING}`, met);
}

function printLength(found: Found[]): void {
  const worst = greatest(found, ({ stretch }) => stretch);
  if (!worst) return;
  const met = worst.stretch <= MOST_LENGTH;
  const average = format(mean(found, ({ stretch }) => stretch) ?? Number.NaN, 4);
  const figure = `mean ${average}, worst ${format(worst.stretch, 4)}${met ? '' : `, from ${showTrip(worst.trip)}`}`;
  printVerdict("Their length over the grid's shortest", figure, `at most ${MOST_LENGTH}`, met);
}

export function routes(map: TileMap, quick: boolean): void {
  const species = Object.entries(RADII).map(([name, radius]) => [name, { ...WALKING, radius }]);
  const world = createWorld(sceneOf(map, Object.fromEntries(species)));
  console.log(`- It loads with bodies of radius ${Object.values(RADII).join(', ')}.`);
  for (const name of ['unit', 'wide', 'huge'] as const) {
    const radius = RADII[name];
    const roomy = map.trips.filter(({ from, to }) => [from, to].every((end) => depthInWalls(map, [end], radius) === 0));
    const trips = name === 'unit' && !quick ? map.trips : sampleOf(roomy, SAMPLE);
    const found = findAll(world, map, name, trips);
    printFound(radius, trips, found);
    printDepth(radius, found);
    if (name === 'unit') printLength(found);
  }
  world.dispose();
}

import { createWorld, goTo } from 'turnwise/world';
import { seeded } from '../../bench/random.ts';
import { randomRows } from '../world/maps.ts';
import { randomObstacles } from '../world/terrain.ts';
import { distance, times, UNIT } from './support.ts';

const GROUNDS = {
  'open ground': () => ({ width: 400, height: 300 }),
  obstacles: (random) => ({
    width: 400,
    height: 300,
    obstacles: randomObstacles(random, Math.floor(random(3, 14)), 45),
  }),
  tiles: (random) => ({ tiles: { size: 40, rows: randomRows(random, 10, 8, random(0.1, 0.35)) } }),
  'tiles one body wide': (random) => ({ tiles: { size: 20, rows: randomRows(random, 20, 15, random(0.1, 0.3)) } }),
};
export const KINDS = Object.keys(GROUNDS);

/** Up to 60 units of three species on random ground. Each has a route to its goal, which some of them share. */
export function randomCrowd(kind, seed) {
  const random = seeded(seed);
  const pick = (...choices) => choices[Math.floor(random(0, choices.length))];
  const body = () => ({
    ...UNIT,
    radius: pick(4, 6, 6, 8),
    speed: pick(50, 100, 100, 150),
    turnRate: pick('180deg', '360deg', 'unlimited'),
    ...pick({}, {}, {}, { acceleration: 300 }, { mass: 500 }),
    steer: [goTo({ within: pick(0, 0, 0, 4, 20, 50) })],
  });
  const species = { a: body(), b: body(), c: body() };
  const world = createWorld({ ...GROUNDS[kind](random), edges: pick('wall', 'wall', 'wrap'), seed, species });
  const point = () => ({ x: random(10, 390), y: random(10, 290) });
  const shared = times(3, point);
  const sharing = pick(0, 0, 0.5, 1);
  const count = pick(8, 20, 40, 60);
  const units = [];
  for (let tries = 0; tries < 600 && units.length < count; tries++) {
    const [name, from] = [pick('a', 'b', 'c'), point()];
    const target = random(0, 1) < sharing ? pick(...shared) : point();
    const points = world.route(name, from, target)?.points;
    const isWhole = points && distance(points[0], from) < 0.01 && distance(points.at(-1), target) < 0.01;
    const isFree = units.every((unit) => distance(unit, from) > 16);
    if (isWhole && isFree) units.push(world.add(name, { ...from, heading: random(-3, 3), target }));
  }
  return { world, units };
}

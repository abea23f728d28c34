import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { run, worldOf } from '../world/support.ts';
import { randomObstacles } from '../world/terrain.ts';
import { EDGES, randomGround, rect, walker } from './grounds.ts';
import { Oracle } from './oracle.ts';

const ROOM = { width: 600, height: 400, edges: 'wall', obstacles: [rect(290, 0, 20, 300)] };
const [LEFT, RIGHT] = [
  { x: 100, y: 100 },
  { x: 500, y: 100 },
];

describe('route', () => {
  test.each(EDGES)('treats `with` as placed, and changes nothing (%s)', (edges) => {
    const random = seeded(5);
    const ground = randomGround(random, edges, { obstacles: 2, size: 50, density: 0.1 });
    const oracle = new Oracle(ground, 6);
    const species = { a: walker({ count: 20 }, oracle.freePoint(random)) };
    const [asked, left, built] = [0, 1, 2].map(() => worldOf({ ...ground, species }));
    let changed = 0;
    for (let turn = 0; turn < 40; turn++) {
      const ends = [oracle.freePoint(random), oracle.freePoint(random)];
      const placed = randomObstacles(random, 3, 45);
      const handles = placed.map((each) => built.addObstacle(each));
      const route = asked.route('a', ...ends, { with: placed });
      expect(route).toEqual(built.route('a', ...ends));
      if (route?.length !== left.route('a', ...ends)?.length) changed++;
      for (const handle of handles) built.removeObstacle(handle);
      run(asked, 3);
      run(left, 3);
    }
    expect(changed).toBeGreaterThan(5);
    expect(Buffer.compare(asked.snapshot(), left.snapshot())).toBe(0);
  });

  test('is for the radius and layers of the species, which needs no rule', () => {
    const obstacles = [...ROOM.obstacles, { ...rect(290, 300, 20, 80), layer: 'water' }];
    const species = { mouse: { radius: 2 }, ox: { radius: 11 }, hippo: { radius: 11, passes: ['water'] } };
    const world = worldOf({ ...ROOM, obstacles, species });
    const deepest = (name) => Math.max(...world.route(name, LEFT, RIGHT).points.map(({ y }) => y));
    expect(deepest('mouse')).toBeCloseTo(382, 1);
    expect(deepest('hippo')).toBeCloseTo(311, 1);
    expect(world.route('ox', LEFT, RIGHT)).toBeUndefined();
    expect(world.route('hippo', LEFT, RIGHT, { with: [rect(290, 300, 20, 100)] })).toBeUndefined();
  });

  test.each([
    [['b', LEFT, RIGHT], /"b"/],
    [['a', { x: Number.NaN, y: 0 }, RIGHT], /from\.x/],
    [['a', LEFT, undefined], /^to /],
    [['a', LEFT, RIGHT, { width: [] }], /"width".*"with"/],
    [['a', LEFT, RIGHT, { with: rect(0, 0, 1, 1) }], /with must be a list/],
    [['a', LEFT, RIGHT, { with: [rect(290, 300, 20, 100), rect(0, 0, -1, 1)] }], /with\[1\]\.width/],
  ])('refuses %j', (given, message) => {
    const world = worldOf({ ...ROOM, species: { a: walker() } });
    const before = world.route('a', LEFT, RIGHT);
    expect(() => world.route(...given)).toThrow(message);
    expect(world.route('a', LEFT, RIGHT)).toEqual(before);
  });
});

test('distanceLeft falls by what the agent walks, from the length of its route to 0', () => {
  const world = worldOf({ ...ROOM, species: { a: walker({ speed: 60 }) } });
  const agent = world.add('a', { ...LEFT, target: RIGHT });
  const { length } = world.route('a', LEFT, RIGHT);
  expect(agent.distanceLeft).toBeUndefined();
  for (let step = 1; step < length; step++) {
    world.step();
    expect(Math.abs(agent.distanceLeft - (length - step))).toBeLessThan(3);
  }
  run(world, 10);
  expect([agent.journey, agent.distanceLeft]).toEqual(['arrived', 0]);
});

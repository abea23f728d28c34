// Faults of navigation that the fuzzed cases have found.

import { goTo, restoreWorld } from 'turnwise/world';
import { expect, onTestFinished, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { expectValid } from '../fuzz/valid.ts';
import { pack, unpack } from '../snapshot/support.ts';
import { randomRows } from '../world/maps.ts';
import { run, worldOf } from '../world/support.ts';
import { ROUNDS } from './grounds.ts';

const WALL = { shape: 'rect', x: 390, y: 200, width: 20, height: 200 };
const walker = { radius: 5, speed: 200, agents: [{ x: 300, y: 300 }], steer: [goTo({ x: 500, y: 300 })] };

test.each([
  ['a new size of world', { width: 900, species: { a: walker } }],
  ['a new size of body', { species: { a: { ...walker, radius: 6 } } }],
])('routes go round the obstacles after setScene brings %s', (_, change) => {
  const scene = { edges: 'wall', obstacles: [WALL], species: { a: walker } };
  const world = worldOf(scene);
  world.setScene({ ...scene, ...change });
  const question = ['a', { x: 300, y: 300 }, { x: 500, y: 300 }] as const;
  expect(world.route(...question)).toEqual(worldOf({ ...scene, ...change }).route(...question));
  expect(run(world, 200).get(0).journey).toBe('arrived');
});

test('a vast circle beside a map of one tile is routed round', () => {
  const RADIUS = 1e8;
  const obstacles = [{ shape: 'circle', x: 2 * RADIUS, y: 0, radius: RADIUS }];
  const world = worldOf({ edges: 'open', tiles: { size: 30, rows: ['#'] }, obstacles, species: { a: walker } });
  const { length } = world.route('a', { x: 100, y: 0 }, { x: 4 * RADIUS, y: 0 });
  expect(length / RADIUS).toBeCloseTo(2 * Math.sqrt(3) + Math.PI / 3, 1);
});

test('a circle that covers most of a large map is routed round', () => {
  const [SIDE, RADIUS] = [1024, 480];
  const tiles = { size: 1, rows: Array(SIDE).fill('.'.repeat(SIDE)) };
  const obstacles = [{ shape: 'circle', x: SIDE / 2, y: SIDE / 2, radius: RADIUS - 1 }];
  const world = worldOf({ edges: 'wall', tiles, obstacles, species: { a: { radius: 1 } } });
  const { length } = world.route('a', { x: SIDE / 2 - RADIUS, y: SIDE / 2 }, { x: SIDE / 2 + RADIUS, y: SIDE / 2 });
  expect(length / RADIUS).toBeCloseTo(Math.PI, 1);
});

test.each([
  ['rounding spans it', { width: 1e9, height: 0.75 }, 0.05],
  ['a body spans it', { width: 1000, height: 1e-5 }, 5],
  ['a body spans its map', { width: 1e6, height: 2, tiles: { size: 1, rows: ['#.', '.#'] } }, 1e4],
])('a wrapped world so thin that %s many times takes agents and edits', (_, ground, radius) => {
  const { width, height } = ground;
  const a = { radius, solid: true, speed: width, agents: [{ x: 0, y: 0 }], steer: [goTo({ x: width * 0.4, y: 0 })] };
  const post = (x, y) => ({ shape: 'circle', x, y, radius: height });
  const world = run(worldOf({ ...ground, edges: 'wrap', obstacles: [post(width * 0.1, 0)], species: { a } }), 2);
  world.addObstacle(post(width * 0.2, 1e9));
  expectValid(run(world, 10));
});

test('a query between steps does not lose the agent that another is then sent to', () => {
  const prey = { agents: [{ x: 400, y: 300 }] };
  const world = run(worldOf({ species: { a: { ...walker, steer: [goTo()] }, prey } }), 1);
  const hunter = world.nearest('a', { x: 0, y: 0 });
  hunter.targetAgent = world.nearest('prey', hunter);
  world.step();
  expect(hunter.targetAgent).toBe(world.agents('prey')[0]);
  expect(hunter.journey).toBe('moving');
});

test('a forged route that winds round a wrapped world without end is searched again', () => {
  const scene = { width: 1, height: 1, obstacles: [{ shape: 'rect', x: 0.45, y: 0.4, width: 0.1, height: 0.2 }] };
  const a = { speed: 1, agents: [{ x: 0.3, y: 0.5 }], steer: [goTo({ x: 0.7, y: 0.5 })] };
  const parts = unpack(run(worldOf({ ...scene, edges: 'wrap', species: { a } }), 1).snapshot());
  parts.header.routes.rules[0].trips[0].dy = 8e9;
  const world = restoreWorld(pack(parts));
  onTestFinished(() => world.dispose());
  expect(run(world, 200).get(0).journey).toBe('arrived');
});

// A species with a goTo has its cells laid out before the obstacles come, and one without has them laid out after.
test("in a wrapped world, no route from or to a wall depends on the roadmap's cells", () => {
  let routes = 0;
  for (let round = 0; round < 40 * ROUNDS; round++) {
    const random = seeded(round);
    const anywhere = () => ({ x: random(0, 500), y: random(0, 500) });
    const circle = (most) => ({ shape: 'circle', ...anywhere(), radius: random(5, most) });
    const box = () => ({ shape: 'rect', ...anywhere(), width: random(1, 100), height: random(1, 100) });
    const obstacles = [circle(290), circle(60), circle(60), ...Array.from({ length: 7 }, box)];
    const worlds = [[goTo()], []].map((steer) =>
      worldOf({ width: 500, height: 500, obstacles, species: { a: { radius: 25, steer } } }),
    );
    for (let trip = 0; trip < 20; trip++) {
      const [from, to] = [anywhere(), anywhere()];
      const [coarse, fine] = worlds.map((world) => world.route('a', from, to));
      expect(coarse, `round ${round}, trip ${trip}`).toEqual(fine);
      if (fine) routes++;
    }
    for (const world of worlds) world.dispose();
  }
  expect(routes).toBeGreaterThan(200);
});

test('a body far larger than a map is routed to the side of it', () => {
  const RADIUS = 1e9;
  const rows = randomRows(seeded(1), 25, 25, 0.3, '#');
  const world = worldOf({ edges: 'open', tiles: { size: 300, rows }, species: { a: { radius: RADIUS } } });
  const wall = { x: 300 * rows[0].indexOf('#') + 150, y: 150 };
  const end = world.route('a', { x: -RADIUS, y: -RADIUS }, wall).points.at(-1);
  expect(Math.hypot(end.x, end.y) / RADIUS).toBeCloseTo(1, 4);
});

import { createWorld, custom, goTo, head, restoreWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { unpack } from '../snapshot/support.ts';
import { randomFrom, run, worldOf } from './support.ts';

const FRAME = { width: 400, height: 400, edges: 'wall' };
/** Each has a wall whose face is at x = 200. */
const GROUNDS = {
  tiles: { ...FRAME, tiles: { size: 100, rows: Array(4).fill('..#.') } },
  obstacle: { ...FRAME, obstacles: [{ shape: 'rect', x: 200, y: 0, width: 1, height: 400 }] },
  border: { ...FRAME, width: 200 },
};

function start(species = {}, scene = {}, options = {}) {
  const world = worldOf({ ...scene, species: { a: species } });
  return { world, agent: world.add('a', { x: 100, y: 100, ...options }) };
}

function expectAt({ x, y }, [wantedX, wantedY], digits = 2) {
  expect(x).toBeCloseTo(wantedX, digits);
  expect(y).toBeCloseTo(wantedY, digits);
}

test('it moves at an even speed, for any seconds and dt, and ends on time', () => {
  const random = randomFrom(1);
  for (let round = 0; round < 40; round++) {
    const [dt, seconds] = [0.004 + random() * 0.1, random() < 0.2 ? 0 : random() ** 2];
    const offset = { x: random() * 160 - 80, y: random() * 160 - 80 };
    const { world, agent } = start({}, { dt });
    agent.push(offset, seconds);
    expectAt(agent, [100, 100]);
    for (let step = 1; step <= seconds / dt + 3; step++) {
      const before = agent.x;
      world.step();
      const share = Math.min((step * dt) / seconds, 1);
      expectAt(agent, [100 + offset.x * share, 100 + offset.y * share]);
      expect(agent.vx * dt).toBeCloseTo(agent.x - before, 3);
    }
    expect(Math.hypot(agent.vx, agent.vy)).toBe(0);
    world.dispose();
  }
});

test('it adds to steering, leaves the heading alone, and is not slowed by the ground', () => {
  const tiles = { size: 400, rows: ['m'], legend: { m: { speed: 0.5 } } };
  const { world, agent } = start({ speed: 60, steer: [head(0)] }, { tiles });
  agent.push({ x: 0, y: 90 }, 0.5);
  run(world, 30);
  expect([agent.vx, agent.heading]).toEqual([30, 0]);
  expect(agent.vy).toBeCloseTo(180, 2);
  run(world, 30);
  expectAt(agent, [130, 190]);
});

test('pushes that overlap add up, and end when the later does', () => {
  const { world, agent } = start();
  agent.push({ x: 60, y: 0 }, 1);
  run(world, 30);
  agent.push({ x: 0, y: 40 }, 0.1);
  run(world, 15);
  expectAt(agent, [145, 120]);
  run(world, 15);
  expectAt(agent, [160, 140]);
});

test('it crosses a wrapped edge, and is drawn on its way', () => {
  const { world, agent } = start();
  agent.push({ x: -160, y: 0 });
  world.advance(1.25 / 60);
  expectAt(agent, [740, 100]);
  expectAt(world.pose(agent), [60, 100]);
});

test('it touches what it passes, even in one step', () => {
  const world = worldOf({ species: { a: { radius: 2 }, coin: { agents: [{ x: 200, y: 101 }] } } });
  const touched = [];
  world.on('touch', 'a', 'coin', (_, { id }) => touched.push(id));
  world.add('a', { x: 100, y: 100 }).push({ x: 250, y: 0 });
  run(world, 2);
  expect(touched).toEqual([0]);
});

describe.each(Object.keys(GROUNDS))('against %s', (kind) => {
  test.each([
    ['slide', [190, 250]],
    ['stop', [190, 190]],
    ['bounce', [130, 250]],
  ])('%s', (onWall, end) => {
    for (const seconds of [0, 0.45]) {
      const { world, agent } = start({ radius: 10, onWall }, GROUNDS[kind], { heading: 2 });
      const hits = [];
      world.on('hit', 'a', (_, hit) => hits.push(hit));
      agent.push({ x: 150, y: 150 }, seconds);
      run(world, 40);
      expectAt(agent, end);
      expect(agent.heading).toBeCloseTo(2, 6);
      expect(hits).toHaveLength(1);
      expectAt(hits[0], [190, 190]);
      expectAt(hits[0].normal, [-1, 0]);
    }
  });
});

test('the distance of a hit counts the stride and the push', () => {
  const { world, agent } = start({ radius: 10, speed: 600 }, GROUNDS.obstacle);
  const distances = [];
  world.on('hit', 'a', (_, { distance }) => distances.push(distance));
  agent.push({ x: 1e6, y: 0 });
  world.step();
  expect(distances).toEqual([expect.closeTo(90, 2)]);
});

test('an agent that has arrived is thrown off and walks back, with no second event', () => {
  const { world, agent } = start({ speed: 60, steer: [goTo({ x: 120, y: 100 })] });
  let arrivals = 0;
  world.on('arrived', 'a', () => arrivals++);
  run(world, 30);
  agent.push({ x: 0, y: 50 });
  run(world, 2);
  expectAt(agent, [120, 149]);
  expect(agent.journey).toBe('moving');
  run(world, 60);
  expectAt(agent, [120, 100]);
  expect([agent.journey, arrivals]).toEqual(['arrived', 1]);
});

test('a fixed agent is pushed, and a driven one only once it is let go', () => {
  const { world, agent } = start({ radius: 5, solid: true, mass: 'fixed' });
  const letGo = world.drive(agent, { x: 100, y: 100 });
  agent.push({ x: 60, y: 0 }, 1);
  run(world, 40);
  expect([agent.x, agent.vx]).toEqual([100, 0]);
  letGo();
  run(world, 40);
  expectAt(agent, [120, 100]);
});

test('a snapshot and a change of dt carry a push on, and the hash shows it', () => {
  const { world, agent } = start();
  const before = world.hash();
  agent.push({ x: 60, y: 0 }, 1);
  expect(world.hash()).not.toBe(before);
  run(world, 30);
  const copy = restoreWorld(world.snapshot());
  for (const each of [world, copy]) {
    each.setScene({ ...each.scene, dt: 0.1 });
    expectAt(run(each, 3).get(0), [148, 100]);
    expectAt(run(each, 9).get(0), [160, 100]);
  }
  expect(copy.hash()).toBe(world.hash());
});

test('a new agent does not inherit the push of a removed one', () => {
  const { world, agent } = start();
  agent.push({ x: 60, y: 0 }, 1);
  world.remove(agent);
  const next = world.add('a', { x: 5, y: 5 });
  run(world, 5);
  expectAt(next, [5, 5]);
  expect(() => agent.push({ x: 1, y: 0 })).toThrow('Cannot push agent 0: it has been removed');
});

test.each([
  [[], /offset must be a point/],
  [[{ x: Number.NaN, y: 0 }], /offset\.x must be a number from .* got NaN/],
  [[{ x: 1 }], /offset\.y must be/],
  [[{ x: 1, y: 0 }, -1], /seconds must be a number from 0 to \d+.* got -1/],
  [[{ x: 1, y: 0 }, Infinity], /seconds must be/],
  [[{ x: 1, y: 0 }, '1'], /seconds must be/],
])('it refuses %j, and the species gains no columns', (given, message) => {
  const { world, agent } = start();
  agent.push({ x: 0, y: 0 }, 1);
  expect(() => agent.push(...given)).toThrow(message);
  expect(unpack(world.snapshot()).header.species[0].columns).not.toContain('pushX');
});

test('it refuses a sum that is too long, and a push from inside a rule', () => {
  const rules = { 'my:shove': ({ agent }) => agent.push({ x: 1, y: 0 }) };
  const world = createWorld({ species: { a: { count: 1, steer: [custom('my:shove')] } } }, { rules });
  world.get(0).push({ x: 0, y: 1e9 });
  const before = world.hash();
  expect(() => world.get(0).push({ x: 5, y: 1e9 })).toThrow(/offset\.y must be .* within ±1000000000/);
  expect(() => world.step()).toThrow('Cannot push agent 0 from inside a rule');
  expect(world.hash()).toBe(before);
});

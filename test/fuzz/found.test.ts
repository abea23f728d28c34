// Faults that the fuzzed cases and the trials of the limits have found.

import * as spatial from 'turnwise/3d';
import { escort, goTo, parseScene, restoreWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { distanceTo } from '../../bench/crowd/judge.ts';
import { floats, pack, unpack } from '../snapshot/support.ts';
import { run, worldOf } from '../world/support.ts';
import { between, drawFrom, list, pick, record } from './arbitraries.ts';
import { refusalOf } from './refusal.ts';
import { expectValid } from './valid.ts';

test('room that is found from the origin is found from everywhere, so an update is never half made', () => {
  const obstacles = [{ shape: 'circle', x: 109.99196428642608, y: 0.21131405853666366, radius: 1e9 }];
  const world = worldOf({ edges: 'open', obstacles, species: { a: {} } });
  const agents = [0, 0.2194976508617401].map((y) => ({ x: 0, y }));
  world.setScene({ edges: 'open', obstacles, species: { a: { agents } } });
  expect(world.agents('a')).toHaveLength(2);
  expectValid(world);
});

test('a write to a read-only field is refused clearly, whatever the value', () => {
  const agent = worldOf({ species: { a: { count: 1 } } }).get(0);
  expect(refusalOf(() => Object.assign(agent, { vx: Object.create(null) })).message).toMatch(/^Cannot set vx/);
});

test.each([
  ['sealed with no rotation', Object.seal({ x: 0, y: 0 })],
  ['with only a getter', Object.defineProperty({}, 'x', { get: () => 0 })],
])('a sprite %s is refused clearly', (_, sprite) => {
  const world = worldOf({ species: { a: { count: 1 } } });
  expect(refusalOf(() => world.attach(world.get(0), sprite)).message).toMatch(/^sprite must be/);
});

test('bytes that have been handed to another thread read as an empty file', () => {
  const { buffer } = new TextEncoder().encode('{}');
  structuredClone(buffer, { transfer: [buffer] });
  expect(refusalOf(() => parseScene(buffer)).message).toContain('The file is empty');
});

test.each(['wrap', 'wall', 'open'])('among many obstacles, no free spot is nearer than the one found: %s', (edges) => {
  const [RADIUS, SLACK] = [4, 0.01];
  const draw = drawFrom(5);
  const within = (reach) => record({ x: between(400 - reach, 400 + reach), y: between(300 - reach, 300 + reach) });
  const shape = pick({ shape: 'circle', radius: 22 }, { shape: 'rect', width: 50, height: 9 });
  const shapes = draw(list(record(shape, within(120)), 150));
  const world = worldOf({ edges, obstacles: shapes, species: { a: { radius: RADIUS } } });
  const isFree = (point) => shapes.every((shape) => distanceTo(shape, point) >= RADIUS + SLACK);
  for (const asked of draw(list(within(60), 10))) {
    const agent = world.add('a', asked);
    const moved = Math.hypot(agent.x - asked.x, agent.y - asked.y) - SLACK;
    const nearer = draw(list(list(between(0, 1), 2), 1500)).map(([turns, area]) => {
      const [angle, far] = [turns * 2 * Math.PI, moved * Math.sqrt(area)];
      return { x: asked.x + far * Math.cos(angle), y: asked.y + far * Math.sin(angle) };
    });
    expect(moved > 0 ? nearer.filter(isFree) : []).toEqual([]);
  }
  expectValid(world);
});

test('the end of an open plane does not put an agent into an obstacle', () => {
  const END = 1e9;
  const obstacles = [{ shape: 'circle', x: 0, y: END, radius: 1e8 }];
  const agents = [{ x: -2e8, y: END - 1000, heading: Math.PI / 4 }];
  const world = worldOf({ edges: 'open', dt: 1, obstacles, species: { a: { speed: 2e8 * Math.SQRT2, agents } } });
  world.step();
  expectValid(world);
  expect(world.get(0).x).toBeLessThan(0);
});

test('nor does it when a wall has turned the move past that end', () => {
  const obstacles = [
    { shape: 'rect', x: 1e6, y: 1e6, width: 1e9, height: 1e9 },
    { shape: 'circle', x: 0, y: 0, radius: 1e9 },
  ];
  const agents = [{ x: -9.9e8, y: 9e8, heading: 0 }];
  expectValid(run(worldOf({ edges: 'open', dt: 100, obstacles, species: { a: { speed: 1e9, agents } } }), 3));
});

test('escorts step on and keep their slots, however a snapshot shares the slots out', () => {
  const slots = [20, -20].map((aside) => [-20, aside]);
  const species = { leader: { count: 1 }, wing: { count: 4, steer: [escort('leader', { slots })] } };
  const parts = unpack(run(worldOf({ species }), 1).snapshot());
  const column = Object.keys(parts.columns[1]).find((name) => name.endsWith('slot'));
  const slotsById = ({ columns: [, wing] }) =>
    new Map([...wing.id].map((id, row) => [id, floats(wing[column])[row]] as const));
  // Each digit in base 3 is one escort's slot, or 0 for none.
  for (let digits = 0; digits < 3 ** 4; digits++) {
    floats(parts.columns[1][column]).set([...digits.toString(3).padStart(4, '0')].map(Number));
    const world = run(restoreWorld(pack(parts)), 1);
    expectValid(world);
    const after = slotsById(unpack(world.snapshot()));
    for (const [id, slot] of slotsById(parts)) if (slot > 0) expect(after.get(id)).toBe(slot);
  }
});

test.each([-0.5, -0.1, 0, 0.1, 0.5])('a body that darts from a tight passage, %d askew, restores as it is', (askew) => {
  const side = `..${'#'.repeat(28)}`;
  const tiles = { size: 16, rows: ['.'.repeat(30), side, side] };
  const agents = [{ x: 400, y: 8, heading: Math.PI + askew }];
  const world = worldOf({ edges: 'wall', dt: 1, tiles, species: { a: { radius: 8, speed: 450, agents } } });
  for (let step = 0; step < 3; step++) {
    const restored = restoreWorld(run(world, 1).snapshot());
    expect(restored.hash()).toBe(world.hash());
    restored.dispose();
  }
  expect(world.get(0).x).toBeCloseTo(8, 3);
});

test('a world whose route was forged to the very limit saves a snapshot that opens', () => {
  const obstacles = [{ shape: 'rect', x: 300, y: 100, width: 50, height: 400 }];
  const unit = { speed: 10, agents: [{ x: 100, y: 300 }], steer: [goTo({ x: 600, y: 300 })] };
  const parts = unpack(run(worldOf({ edges: 'open', obstacles, species: { unit } }), 2).snapshot());
  const { waypoints, rules } = parts.header.routes;
  waypoints[rules[0].trips[0].waypoint].x = -8e9;
  const world = run(restoreWorld(pack(parts)), 1);
  expect(restoreWorld(world.snapshot()).hash()).toBe(world.hash());
});

test('a speed of -0 runs as one of 0, whether it comes by setScene, a snapshot or JSON', () => {
  const sceneWith = (speed) => ({ species: { a: { count: 4, speed, noise: { uniform: 1 } } } });
  const changed = worldOf(sceneWith(0));
  changed.setScene(sceneWith(-0));
  const made = worldOf(sceneWith(-0));
  const worlds = [changed, restoreWorld(changed.snapshot()), made, worldOf(parseScene(JSON.stringify(made.scene)))];
  expect(new Set(worlds.map((world) => run(world, 2).hash())).size).toBe(1);
});

test('a body that a snapshot has wedged in a world with no free place can be stepped', () => {
  const unit = { speed: 60, agents: [{ x: 20, y: 0, z: 5 }], steer: [spatial.goTo({ x: 30, y: 0, z: 5 })] };
  const world = spatial.createWorld({ width: 40, height: 1e-6, depth: 10, edges: 'wall', species: { unit } });
  const parts = unpack(world.snapshot());
  parts.header.obstacles.push({ shape: 'sphere', x: 0, y: 0, z: 0, radius: 6 });
  expect(run(spatial.restoreWorld(pack(parts)), 2).get(0).distanceLeft).toBeLessThanOrEqual(10);
});

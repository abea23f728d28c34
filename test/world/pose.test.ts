// What writes between frames do to a pose. The reference is a twin world that is not written to.
import fc from 'fast-check';
import { head, restoreWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { pack, unpack } from '../snapshot/support.ts';
import { worldOf } from './support.ts';

const species = { a: { speed: 600, turnRate: 6, steer: [head(3)] } };

/** Half way through a step of 10 units, in which it has turned. */
function midStep(start = { x: 100, y: 100 }, scene = {}) {
  const world = worldOf({ species, ...scene });
  const agent = world.add('a', { ...start, heading: 0.6 });
  world.advance(1.5 / 60);
  return { world, agent, pose: () => world.pose(agent) };
}

test('a field that is written shows at once, and the others are interpolated until both x and y are written', () => {
  const starts = fc.constantFrom({ x: 100, y: 100 }, { x: 795, y: 100 }, { x: 100, y: 596 }, { x: 794, y: 595 });
  const writes = fc.array(fc.tuple(fc.constantFrom('x', 'y', 'heading'), fc.integer({ min: -900, max: 900 })));
  fc.assert(
    fc.property(fc.constantFrom('wrap', 'wall', 'open'), starts, writes, (edges, start, writes) => {
      const [{ world, agent, pose }, twin] = [midStep(start, { edges }), midStep(start, { edges })];
      const sprite = { x: 0, y: 0, rotation: 0 };
      world.attach(agent, sprite);
      for (const [field, value] of writes) agent[field] = value;
      for (const each of [world, twin.world]) each.advance(0.1 / 60);

      const written = new Set(writes.map(([field]) => field));
      if (written.has('x') && written.has('y')) written.add('heading');
      const [x, y, heading] = ['x', 'y', 'heading'].map((field) => (written.has(field) ? agent : twin.pose())[field]);
      expect(pose()).toEqual({ x, y, heading });
      expect(sprite).toEqual({ x, y, rotation: heading });
      const copy = restoreWorld(world.snapshot());
      expect(copy.pose(copy.get(0))).toEqual({ x, y, heading });
    }),
  );
});

test('an agent whose y is set in every frame moves evenly in x, across an edge', () => {
  const world = worldOf({ species: { a: { speed: 144 } } });
  const agent = world.add('a', { x: 790, y: 5 });
  world.advance(1 / 60);
  for (let frame = 1; frame < 30; frame++) {
    world.advance(1 / 144);
    agent.y = frame;
    expect(world.pose(agent).y).toBe(frame);
    expect(Math.abs(((world.pose(agent).x - 790 - frame + 1200) % 800) - 400)).toBeLessThan(0.01);
  }
});

test('an axis along which an obstacle moves it is not interpolated', () => {
  const wall = { shape: 'rect', x: 105, y: 200, width: 100, height: 200 };
  const [before, after] = [midStep(undefined, { obstacles: [wall] }), midStep()];
  for (const { agent } of [before, after]) agent.y = 300;
  after.world.addObstacle(wall);
  for (const { agent, pose } of [before, after]) {
    expect(agent.x).toBeCloseTo(105, 1);
    expect(pose().x).toBe(agent.x);
  }
});

test('it outlasts a change of scene, and ends with the step or the agent', () => {
  const [{ world, agent, pose }, twin] = [midStep(), midStep()];
  agent.y = 300;
  world.setScene({ species, seed: 9 });
  expect(pose()).toEqual({ ...twin.pose(), y: 300 });
  world.remove(agent);
  const next = world.add('a', { x: 7, y: 8 });
  expect(world.pose(next).x).toBe(7);

  twin.agent.y = 300;
  expect(unpack(twin.world.snapshot()).header.gliding).toEqual([{ id: 0, axis: 'x' }]);
  twin.world.step();
  expect(unpack(twin.world.snapshot()).header).not.toHaveProperty('gliding');
});

test('it plays no part in the hash, or in the future', () => {
  const [one, both] = [midStep(), midStep()];
  one.agent.y = 300;
  Object.assign(both.agent, { x: both.agent.x, y: 300 });
  expect(one.pose().x).toBeLessThan(both.pose().x - 1);
  expect(one.world.hash()).toBe(both.world.hash());
  for (const { world } of [one, both]) world.step();
  expect(one.world.snapshot()).toEqual(both.world.snapshot());
});

test.each([
  [{ id: 0, axis: 'z' }, 'gliding[0].axis must be "x" or "y"'],
  [{ id: 5, axis: 'x' }, 'agent 5, which it lacks'],
])('a snapshot that tells of %j is refused', (entry, message) => {
  const saved = unpack(midStep().world.snapshot());
  saved.header.gliding = [entry];
  expect(() => restoreWorld(pack(saved))).toThrow(message);
});

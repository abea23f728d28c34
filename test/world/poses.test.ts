// The reference is `pose`, which works in f64 and shares no arithmetic with the kernel.
import fc from 'fast-check';
import { createWorld, head, restoreWorld, wander } from 'turnwise/world';
import { expect, test } from 'vitest';
import { worldOf } from './support.ts';

const DT = 1 / 60;
const MOVER = { speed: 900, turnRate: 40, radius: 6, steer: [wander(), head(Math.PI)] };
/** A few roundings of an f32 near 1,000, and near π. */
const CLOSE = { x: 3e-4, y: 3e-4, heading: 2e-6 };

function expectPoses(world, species = 'a') {
  const poses = world.poses(species);
  const { width, height, edges } = world.scene;
  const periods = { ...(edges === 'wrap' && { x: width, y: height }), heading: 2 * Math.PI };
  expect(poses.id).toEqual(world.columns(species).id);
  expect(poses.count).toBe(world.agents(species).length);
  for (const [field, close] of Object.entries(CLOSE)) {
    expect(poses[field]).toHaveLength(poses.count);
    const errors = Array.from(poses.id, (id, row) => {
      const error = Math.abs(poses[field][row] - world.pose(world.get(id))[field]);
      // Rounding may take a value across the seam, but to no other lap.
      return periods[field] ? Math.min(error, Math.abs(periods[field] - error)) : error;
    });
    expect(Math.max(...errors), field).toBeLessThan(close);
  }
  const isInside = (size) => (value) => edges === 'open' || (value >= 0 && value < size);
  expect(poses.x.every(isInside(width)) && poses.y.every(isInside(height))).toBe(true);
  expect(poses.heading.every((heading) => Math.abs(heading) <= Math.fround(Math.PI))).toBe(true);
}

test.each([0, 1, 5, 255, 256, 257, 1030])('%i agents have the poses that pose gives, in every frame', (count) => {
  const world = worldOf({ species: { b: { count: 3, ...MOVER }, a: { count, ...MOVER } } });
  for (const steps of [0, 1.3, 0.5, 2.1]) {
    world.advance(steps * DT);
    expectPoses(world);
    expectPoses(world, 'b');
  }
  world.step();
  expect(world.poses('a').x).toEqual(world.columns('a').x);
});

test('whatever a game does between frames, they are those that pose gives', () => {
  const object = { x: 50, y: 50 };
  const acts = {
    x: (_, agent, value) => Object.assign(agent, { x: value }),
    y: (_, agent, value) => Object.assign(agent, { y: value }),
    teleport: (_, agent, value) => Object.assign(agent, { x: value, y: value }),
    heading: (_, agent, value) => Object.assign(agent, { heading: value }),
    push: (_, agent, value) => agent.push({ x: value, y: -value / 2 }, 0.05),
    add: (world, _, value) => world.add('a', { x: value, y: 1, heading: value }),
    remove: (world, agent) => world.remove(agent),
    drive: (world, agent, value) => world.drive(agent, { ...object, x: value }),
    setScene: (world) => world.setScene({ ...world.scene, dt: DT / 2 }),
    frame: (world, _, value) => world.advance((Math.abs(value) / 400) * DT),
  };
  const act = fc.tuple(fc.constantFrom(...Object.keys(acts), 'frame'), fc.nat(), fc.integer({ min: -500, max: 900 }));
  const edges = fc.constantFrom('wrap', 'wall', 'open');
  fc.assert(
    fc.property(edges, fc.constantFrom(0, 0.2), fc.array(act, { minLength: 6 }), (edges, drift, list) => {
      const world = worldOf({ edges, species: { a: { count: 30, ...MOVER, drift, solid: true, onWall: 'bounce' } } });
      world.advance(1.4 * DT);
      for (const [name, place, value] of list) {
        const agents = world.agents('a');
        acts[name](world, agents[place % agents.length], value);
        expectPoses(world);
      }
      expectPoses(restoreWorld(world.snapshot()));
    }),
    { numRuns: 40 },
  );
});

test('a half turn is positive', () => {
  const agents = [Math.PI, -Math.PI, 1e-9 - Math.PI].map((heading) => ({ x: 1, y: 1, heading }));
  const { heading } = worldOf({ species: { a: { agents } } }).poses('a');
  expect([...heading]).toEqual(agents.map(() => Math.fround(Math.PI)));
});

test('each species has arrays of its own, which hold until the next call fills them again', () => {
  const world = worldOf({ species: { a: { count: 9, ...MOVER }, b: { count: 9, ...MOVER } } });
  const poses = world.poses('a');
  const before = poses.x.slice();
  world.step();
  world.poses('b');
  expect(poses.x).toEqual(before);
  expect(world.poses('a').x).toBe(poses.x);
  expect(poses.x).not.toEqual(before);
  world.remove(world.get(0));
  expect(world.poses('a').x.buffer).toBe(poses.x.buffer);
});

test('a buffer that was transferred is replaced', () => {
  const world = worldOf({ species: { a: { count: 9, ...MOVER } } });
  const { buffer } = world.poses('a').x;
  structuredClone(buffer, { transfer: [buffer] });
  expectPoses(world);
});

test('it changes nothing, and leaves the views of columns whole', () => {
  const world = createWorld({ species: { a: { count: 30_000 } } });
  const [{ x }, snapshot] = [world.columns('a'), world.snapshot()];
  world.poses('a');
  expect(x).toHaveLength(30_000);
  expect(Buffer.compare(world.snapshot(), snapshot)).toBe(0);
});

test('an unknown species is refused by name', () => {
  const world = worldOf({ species: { bird: {} } });
  expect(() => world.poses('brid')).toThrow(/"brid".*"bird"|"bird".*"brid"/);
});

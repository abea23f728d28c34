import fc from 'fast-check';
import { follow } from 'turnwise/world';
import { expect, test } from 'vitest';
import { run, worldOf } from './support.ts';

const SQUARE = [
  [100, 100],
  [300, 100],
  [300, 300],
  [100, 300],
];
const CROSSING = [
  [0, 0],
  [10, 0],
  [10, 5],
  [5, 5],
  [5, -5],
];

function walker(rule, body, start, scene = {}) {
  const world = worldOf({ edges: 'open', ...scene, species: { walker: { speed: 100, ...body, steer: [rule] } } });
  return { world, agent: world.add('walker', { heading: 0, ...start }) };
}

function trail({ world, agent }, steps) {
  const points = [[agent.x, agent.y]];
  for (let step = 0; step < steps; step++) {
    world.step();
    points.push([agent.x, agent.y]);
  }
  return points;
}

function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
  const share = Math.min(Math.max(along, 0), 1);
  return Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y);
}

/** How many waypoints the trail passes within `radius` of, in order and going round. */
function visits(points, path, radius) {
  let count = 0;
  for (let index = 1; index < points.length; index++) {
    if (distanceToSegment(path[count % path.length], points[index - 1], points[index]) <= radius) count++;
  }
  return count;
}

test.each([
  [0.6, true],
  [1.4, false],
])('a step from (0, 0) to (10, 0) past (5, %d), with reach 1, reaches it: %s', (y, reached) => {
  const rule = follow(
    [
      [5, y],
      [5, 1000],
    ],
    { reach: 1 },
  );
  const { world, agent } = walker(rule, { speed: 10, minSpeed: 10, turnRate: 0 }, { x: 0, y: 0 }, { dt: 1 });
  world.step();
  expect([agent.x, agent.y]).toEqual([10, 0]);
  expect(world.explain(agent).goal).toBeCloseTo(Math.atan2(reached ? 1000 : y, -5), 5);
});

test.each([
  [0, 0],
  [5, 0.1],
])('a path that crosses itself is no short cut from (%d, %d)', (x, y) => {
  const scene = walker(follow(CROSSING, { reach: 0.5 }), { speed: 5 }, { x, y });
  expect(visits(trail(scene, 400), CROSSING.slice(1), 0.5)).toBe(4);
  expect([scene.agent.x, scene.agent.y]).toEqual([expect.closeTo(5, 4), expect.closeTo(-5, 4)]);
});

test('it lands on the end and stays', () => {
  const points = trail(
    walker(
      follow(
        [
          [0, 0],
          [7, 0],
        ],
        { reach: 1 },
      ),
      { speed: 240 },
      { x: 0, y: 0 },
    ),
    4,
  );
  expect(points.map(([x]) => x)).toEqual([0, 4, 7, 7, 7].map((x) => expect.closeTo(x, 5)));
});

test.each([2, 46])('it brakes in time for the end of a path of %d points', (length) => {
  const path = Array.from({ length }, (_, index) => [(45 * index) / (length - 1), 0]);
  const xs = trail(walker(follow(path, { reach: 1 }), { speed: 20, acceleration: 10 }, { x: 0, y: 0 }), 400).map(
    ([x]) => x,
  );
  expect(Math.max(...xs)).toBeLessThan(45.0001);
  // 2 s up to speed and 2 s down cover 40, and the other 5 take 0.25 s.
  expect(xs.findIndex((x) => x > 44.999) / 60).toBeCloseTo(4.25, 1);
});

test('any body passes every waypoint of any path in order, and comes to rest on the last', () => {
  const coordinate = fc.integer({ min: 0, max: 8 }).map((cell) => cell * 40);
  const paths = fc.uniqueArray(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 6, selector: String });
  const bodies = fc.record({
    speed: fc.constantFrom(100, 400, 1000),
    turnRate: fc.constantFrom(1, 5, Infinity),
    acceleration: fc.constantFrom(200, Infinity),
    turnAcceleration: fc.constantFrom(10, Infinity),
    ease: fc.constantFrom(0, 0.2),
  });
  fc.assert(
    fc.property(paths, bodies, (path, body) => {
      const scene = walker(follow(path, { reach: 5 }), body, { x: path[0][0], y: path[0][1] });
      expect(visits(trail(scene, 3600), path, 5 + body.speed / 60)).toBeGreaterThanOrEqual(path.length);
      const { x, y, vx, vy } = scene.agent;
      expect(Math.hypot(x - path.at(-1)[0], y - path.at(-1)[1])).toBeLessThan(0.01);
      expect(Math.hypot(vx, vy)).toBe(0);
    }),
    { seed: 3, numRuns: 60 },
  );
});

test('an agent that cannot slow down laps a closed path without circling a waypoint', () => {
  const body = { minSpeed: 100, turnRate: 1 };
  const scene = walker(follow(SQUARE, { closed: true, reach: 1 }), body, { x: 100, y: 100 });
  const angles = trail(scene, 3600).map(([x, y]) => Math.atan2(y - 200, x - 200));
  const laps = angles.filter((angle, index) => angle < -3 && angles[index - 1] > 3).length;
  // 6,000 of travel round a perimeter of 800, with wide corners.
  expect(laps).toBeGreaterThanOrEqual(5);
});

test.each([-60, -30, 30, 60])('nor does it circle a lone waypoint %d to its side without arriving', (side) => {
  const { world } = walker(follow([[20, side]]), { minSpeed: 100, turnRate: 1 }, { x: 0, y: 0 });
  let arrivals = 0;
  world.on('arrived', 'walker', () => arrivals++);
  run(world, 5);
  expect(arrivals).toBe(0);
  run(world, 600);
  expect(arrivals).toBe(1);
});

test('a fast agent keeps its speed on a curve whose points are closer than its stride', () => {
  const ring = Array.from({ length: 600 }, (_, at) => [Math.cos, Math.sin].map((f) => 200 * f((at * Math.PI) / 300)));
  const points = trail(walker(follow(ring, { closed: true, reach: 0.1 }), { speed: 600 }, { x: 200, y: 0 }), 60);
  for (const [x, y] of points) expect(Math.abs(Math.hypot(x, y) - 200)).toBeLessThan(10);
  expect(Math.atan2(points[60][1], points[60][0])).toBeGreaterThan(0.8 * (600 / 200));
});

test('it merges with the nearest leg, and joins afresh when it is put elsewhere', () => {
  const { world, agent } = walker(follow(SQUARE), {}, { x: 340, y: 150 });
  run(world, 80);
  expect(Math.abs(agent.x - 300)).toBeLessThan(1);
  expect(agent.vy).toBeCloseTo(100, 0);
  Object.assign(agent, { x: 150, y: 100 });
  expect(world.explain(agent).goal).toBeCloseTo(0, 5);
});

test('a leg takes the short way across a wrapped edge', () => {
  const points = trail(
    walker(
      follow([
        [750, 300],
        [50, 300],
      ]),
      {},
      { x: 750, y: 300 },
      { edges: 'wrap' },
    ),
    62,
  );
  expect(points.every(([x]) => x >= 750 || x <= 50.001)).toBe(true);
  expect(points.at(-1)[0]).toBeCloseTo(50, 3);
});

test.each([
  [[[50, 50]], false, [50, 50]],
  [
    [
      [50, 50],
      [50, 50],
    ],
    true,
    [50, 50],
  ],
  [
    [
      [50, 50],
      [50, 50],
      [-90, 50],
    ],
    false,
    [4, 50],
  ],
])('the odd path %j ends where it can', (path, closed, [x, y]) => {
  const { world, agent } = walker(follow(path, { closed }), { radius: 4 }, { x: 90, y: 20 }, { edges: 'wall' });
  run(world, 200);
  expect([agent.x, agent.y, agent.vx]).toEqual([x, y, 0].map((value) => expect.closeTo(value, 3)));
});

test('a solid crowd comes to rest round the end', () => {
  const steer = [follow(SQUARE, { reach: 30 })];
  const start = { x: 60, y: 100, radius: 50 };
  const world = worldOf({
    species: { unit: { count: 40, start, speed: 100, turnRate: 8, radius: 5, solid: true, steer } },
  });
  const before = run(world, 1200)
    .agents('unit')
    .map(({ x, y }) => ({ x, y }));
  for (const [index, { x, y }] of run(world, 60).agents('unit').entries()) {
    expect(Math.hypot(x - before[index].x, y - before[index].y)).toBeLessThan(0.1);
    expect(Math.hypot(x - 100, y - 300)).toBeLessThan(51);
  }
});

test('a rule of weight 0 does not hold the agent back', () => {
  const { world, agent } = walker(follow([[0, 0]], { weight: 0 }), {}, { x: 0, y: 0 });
  run(world, 60);
  expect(agent.x).toBeCloseTo(100, 2);
});

test('it carries on when a change of scene brings waypoints together, and so leaves fewer legs', () => {
  const sceneWith = (xs) => ({
    species: { a: { speed: 100, agents: [{ x: 10, y: 10 }], steer: [follow(xs.map((x) => [x, 10]))] } },
  });
  const world = run(worldOf(sceneWith([10, 50, 90, 400])), 90);
  world.setScene(sceneWith([10, 10, 10, 300]));
  expect(run(world, 200).get(0).x).toBeCloseTo(300);
});

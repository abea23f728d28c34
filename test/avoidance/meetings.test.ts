import { angleDelta } from 'turnwise';
import { escort, follow, goTo } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { run } from '../world/stepping.ts';
import { crowd, distance, send, times, UNIT, walk } from './support.ts';

const DEGREES = [20, 45, 90, 135, 170, 180, -90, -30];

/** Two whose ways of `length` cross in the middle at the same moment. */
function cross(world, degrees, { length = 400, centre = [300, 300], second = {} } = {}) {
  return [0, (degrees * Math.PI) / 180].map((angle, index) => {
    const end = (side) =>
      [Math.cos(angle), Math.sin(angle)].map((part, axis) => centre[axis] + (side * part * length) / 2);
    return send(world, end(-1), end(1), index ? second : {});
  });
}

describe('two whose ways cross', () => {
  test.each(DEGREES)('at %s degrees pass without touching, and lose little time', (degrees) => {
    const world = crowd();
    const { seconds, gap } = walk(world, cross(world, degrees));
    expect(gap).toBeGreaterThan(0.24);
    expect(seconds).toBeLessThan(4.6);
  });

  test.each([
    ['with no turn limit', { turnRate: 'unlimited' }, {}, 4.6],
    ['that turn slowly', { turnRate: '90deg' }, {}, 5],
    ['whose turns build up', { turnAcceleration: 20 }, {}, 5],
    ['that ease their turns', { ease: 0.3 }, {}, 5],
    ['that speed up slowly', { acceleration: 100 }, {}, 6],
    ['that cannot slow down', { minSpeed: 100, turnRate: '180deg' }, {}, 5],
    ['that drift', { drift: 0.4 }, {}, 7],
    ['at 20 steps a second', {}, { dt: 1 / 20 }, 4.7],
    ['at 240 steps a second', {}, { dt: 1 / 240 }, 4.6],
  ])('pass too %s', (_, body, scene, most) => {
    for (const degrees of [45, 90, 135, 180]) {
      const world = crowd({ unit: { ...UNIT, ...body } }, scene);
      const { seconds, gap } = walk(world, cross(world, degrees));
      expect(gap, `${degrees} degrees`).toBeGreaterThan(0.05);
      expect(seconds, `${degrees} degrees`).toBeLessThan(most);
    }
  });

  test.each([0.01, 100])('do the same in a world %s times the size', (scale) => {
    const world = crowd({ unit: { ...UNIT, radius: 6 * scale, speed: 100 * scale } }, { edges: 'open' });
    const { seconds, gap } = walk(world, cross(world, 90, { length: 400 * scale, centre: [0, 0] }));
    expect(gap / scale).toBeGreaterThan(0.24);
    expect(seconds).toBeLessThan(4.6);
  });

  test.each([90, 180])('at %s degrees see each other across the corner of a wrapped world', (degrees) => {
    const world = crowd({}, { edges: 'wrap', width: 1000, height: 1000 });
    const { seconds, gap } = walk(world, cross(world, degrees, { centre: [0, 0] }));
    expect(gap).toBeGreaterThan(0.24);
    expect(seconds).toBeLessThan(4.6);
  });

  test('keep within their limits of turning and speeding up', () => {
    const world = crowd({ unit: { ...UNIT, turnRate: 3, acceleration: 200 } });
    const pair = cross(world, 100);
    const states = run(world, 330, () => pair.map(({ heading, vx, vy }) => ({ heading, speed: Math.hypot(vx, vy) })));
    for (let step = 1; step < states.length; step++) {
      for (const [index, { heading, speed }] of states[step].entries()) {
        const before = states[step - 1][index];
        expect(Math.abs(angleDelta(before.heading, heading)) * 60).toBeLessThan(3.001);
        expect(Math.abs(speed - before.speed) * 60).toBeLessThan(200.1);
      }
    }
  });

  test.each([
    ['larger', { radius: 30 }],
    ['heavier', { mass: 1e4 }],
    ['fixed', { mass: 'fixed' }],
  ])('leave most of the work to the other if one is %s', (_, body) => {
    const world = crowd({ heavy: { ...UNIT, ...body } });
    const pair = cross(world, 180, { second: { species: 'heavy' } });
    const strayed = [0, 0];
    const each = () => {
      for (const [index, { y }] of pair.entries()) strayed[index] = Math.max(strayed[index], Math.abs(y - 300));
    };
    expect(walk(world, pair, { each }).gap).toBeGreaterThan(0);
    expect(strayed[1]).toBeLessThan(strayed[0] / 4);
  });

  test('take no notice of each other on different levels', () => {
    const world = crowd({ bird: { ...UNIT, level: 'air' } });
    const pair = cross(world, 180, { second: { species: 'bird' } });
    const { seconds, gap } = walk(world, pair);
    expect(gap).toBeLessThan(-11);
    expect(seconds).toBeCloseTo(4, 1);
  });
});

test.each([
  [30, [500, 300]],
  [30, [700, 300]],
  [60, [500, 300]],
  [60, [700, 300]],
  [5, [500, 300]],
])('one behind another of speed %s that is bound for %j overtakes it', (speed, goal) => {
  const world = crowd();
  const fast = send(world, [100, 300], [500, 300]);
  const slow = send(world, [140, 300], goal, { speed });
  const { seconds, gap } = walk(world, [fast], { watched: [fast, slow] });
  expect(seconds).toBeLessThan(4.6);
  expect(gap).toBeGreaterThan(0);
});

describe.each([
  ['idle units', {}],
  ['crates', { speed: 0, steer: [] }],
  ['fixed posts', { speed: 0, steer: [], mass: 'fixed' }],
])('between two %s', (_, body) => {
  test.each([13, 15, 20])('%s to either side, it walks straight through', (aside) => {
    const world = crowd({ other: { ...UNIT, ...body } });
    const others = [-aside, aside].map((dy) => world.add('other', { x: 300, y: 300 + dy }));
    const walker = send(world, [100, 300], [500, 300]);
    let swerve = 0;
    const each = () => (swerve = Math.max(swerve, Math.abs(walker.heading)));
    expect(walk(world, [walker], { each }).seconds).toBeLessThan(4.2);
    expect(swerve).toBeLessThan(0.02);
    expect(others.map(({ x, y }) => [x, y])).toEqual([-aside, aside].map((dy) => [300, 300 + dy]));
  });
});

test.each([0, 90, 180])('it keeps out of the way of a driven agent that comes at %s degrees', (degrees) => {
  const world = crowd();
  const [dx, dy] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const object = { x: 300 - 120 * dx, y: 300 - 120 * dy };
  const driven = world.add('unit', object);
  world.drive(driven, object);
  const walker = send(world, [100, 300], [500, 300]);
  const each = () => Object.assign(object, { x: object.x + dx, y: object.y + dy });
  const { seconds, gap } = walk(world, [walker], { watched: [walker, driven], each });
  expect(gap).toBeGreaterThan(0);
  expect(seconds).toBeLessThan(4.8);
});

test('it walks right up to the agent that it goes to, which stays where it is', () => {
  const world = crowd({ hero: UNIT });
  const hero = world.add('hero', { x: 400, y: 300 });
  const walker = world.add('unit', { x: 100, y: 300, targetAgent: hero });
  expect(walk(world, [walker]).seconds).toBeLessThan(3.1);
  expect([hero.x, hero.y, walker.y]).toEqual([400, 300, 300]);
});

test('patrols that follow paths pass each other', () => {
  const patrol = (...path) => ({ ...UNIT, steer: [follow(path.map(([x, y]) => ({ x, y })))] });
  const world = crowd({ east: patrol([100, 300], [500, 300]), south: patrol([300, 100], [300, 500]) });
  const pair = [world.add('east', { x: 100, y: 300 }), world.add('south', { x: 300, y: 100, heading: Math.PI / 2 })];
  expect(Math.min(...run(world, 290, () => distance(...pair)))).toBeGreaterThan(12.24);
  expect(distance(pair[0], { x: 500, y: 300 })).toBeLessThan(0.01);
  expect(distance(pair[1], { x: 300, y: 500 })).toBeLessThan(0.01);
});

test('two formations march through each other, and form up again', () => {
  const slots = [-40, -20, 20, 40].map((y) => ({ x: -Math.abs(y), y }));
  const guard = (of) => ({ ...UNIT, speed: 130, steer: [escort(of, { slots })] });
  const world = crowd({ red: UNIT, blue: UNIT, redGuard: guard('red'), blueGuard: guard('blue') });
  const sides = [
    ['red', 100, 700, -1],
    ['blue', 700, 100, 1],
  ].map(([species, from, to, back]) => [
    send(world, [from, 300], [to, 300], { species }),
    ...slots.map(({ x, y }) =>
      world.add(`${species}Guard`, { x: from - back * x, y: 300 + y, heading: Math.acos(-back) }),
    ),
  ]);
  const leaders = sides.map(([leader]) => leader);
  const { seconds, gap } = walk(world, leaders, { watched: sides.flat() });
  expect(seconds).toBeLessThan(7);
  expect(gap).toBeGreaterThan(-0.1);
  run(world, 180);
  for (const [leader, ...guards] of sides) {
    const gaps = guards.map((each) => distance(each, leader) / Math.SQRT2).sort((a, b) => a - b);
    for (const [index, each] of gaps.entries()) expect(each).toBeCloseTo([20, 20, 40, 40][index], 1);
  }
});

describe('goTo with `within`', () => {
  const farthest = (places) => Math.max(...places.map(({ away }) => away));
  const gather = (count, within, scene, goal = { x: 500, y: 300 }) => {
    const unit = { ...UNIT, count, start: { x: 130, y: 300, radius: 110 }, steer: [goTo({ ...goal, within })] };
    const world = crowd({ unit }, scene);
    const units = world.agents('unit');
    const events = [];
    for (const event of ['arrived', 'stuck']) world.on(event, 'unit', () => events.push(event));
    run(world, 1500);
    expect(events).toEqual(times(count, () => 'arrived'));
    expect(Math.max(...units.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBe(0);
    return units.map((each) => ({ away: distance(each, goal), bearing: Math.atan2(each.y - goal.y, goal.x - each.x) }));
  };

  test.each([1, 2, 3])('40 spread round the ring (seed %s)', (seed) => {
    const places = gather(40, 100, { seed });
    const bearings = places.map(({ bearing }) => bearing);
    expect(farthest(places)).toBeLessThan(100.01);
    expect(Math.min(...places.map(({ away }) => away))).toBeGreaterThan(50);
    expect(Math.max(...bearings) - Math.min(...bearings)).toBeGreaterThan(2);
  });

  test.each([
    [100, 100],
    [12, 30],
    [150, 200],
  ])('%s all come within %s', (count, within) => {
    expect(farthest(gather(count, within))).toBeLessThan(within + 0.01);
  });

  test('they all come within it where walls cut the ring', () => {
    expect(farthest(gather(30, 100, {}, { x: 790, y: 590 }))).toBeLessThan(100.01);
  });

  test('more than can fit pack round it', () => {
    expect(farthest(gather(100, 30))).toBeLessThan(100);
  });
});

import { escort, goTo, restoreWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { gap, rect, seeds } from './partitions.ts';
import { column, launch, recordTouches, solidWorld } from './solids.ts';
import { run } from './support.ts';

const ROOM = { edges: 'wall', width: 600, height: 200, dt: 1 / 60 };

describe('mass', () => {
  test.each([
    [1, 3, 3],
    [1e-6, 1e9, 4],
    [1e9, 1e-6, 0],
    [1e-6, 1e-6, 2],
    [1e9, 'fixed', 4],
    ['fixed', 1e9, 0],
    ['fixed', 'fixed', 0],
  ])('of %s against %s gives way by %s of an overlap of 4', (mass, otherMass, way) => {
    const world = solidWorld({ a: { mass }, b: { mass: otherMass } });
    const [a, b] = [launch(world, 'a', 0, 0), launch(world, 'b', 6, 0)];
    world.step();
    expect(a.x).toBeCloseTo(-way, 4);
    expect(b.x - a.x).toBeCloseTo(mass === 'fixed' && otherMass === 'fixed' ? 6 : 10, 4);
  });

  test('a crush of the lightest and the heaviest stays finite', () => {
    const heap = { count: 60, speed: 40, start: { x: 0, y: 0, radius: 20 }, steer: [goTo({ x: 0, y: 0 })] };
    const species = {
      a: { ...heap, mass: 1e-6 },
      b: { ...heap, mass: 1e9, speed: 900 },
      c: { ...heap, mass: 'fixed' },
    };
    const world = run(solidWorld(species, { dt: 1 / 60 }), 120);
    const numbers = ['a', 'b', 'c'].flatMap((name) => world.agents(name).flatMap(({ x, y, vx, vy }) => [x, y, vx, vy]));
    expect(numbers.every(Number.isFinite)).toBe(true);
  });
});

describe('a fixed agent', () => {
  test('is not moved at all by 80 units that would shove another', () => {
    const shoved = (mass) => {
      const steer = [{ rule: 'head', heading: 0 }];
      const unit = {
        count: 80,
        radius: 6,
        speed: 100,
        turnRate: '360deg',
        start: { x: 150, y: 300, radius: 80 },
        steer,
      };
      const world = solidWorld({ unit, post: { radius: 6, mass } }, { ...ROOM, width: 800, height: 600 });
      const post = world.add('post', { x: 400, y: 300 });
      run(world, 300);
      return gap(post, { x: 400, y: 300 });
    };
    expect(shoved(undefined)).toBeGreaterThan(10);
    expect(shoved('fixed')).toBe(0);
  });

  test.each([[[]], [[goTo({ x: 0, y: 100 })]]])('stands in a door where 80 units jam, with the rules %j', (steer) => {
    const unit = {
      count: 80,
      radius: 6,
      speed: 100,
      start: { x: 100, y: 100, radius: 80 },
      steer: [goTo({ x: 520, y: 100 })],
    };
    const obstacles = [rect(290, 0, 20, 75), rect(290, 125, 20, 75)];
    const world = solidWorld({ unit, post: { radius: 6, mass: 'fixed', steer } }, { ...ROOM, obstacles });
    const post = world.add('post', { x: 285, y: 100, heading: 2.6 });
    let closest = Infinity;
    for (let step = 0; step < 1200; step++) {
      world.step();
      closest = Math.min(closest, ...world.agents('unit').map((each) => gap(each, post)));
    }
    expect([post.x, post.y]).toEqual([285, 100]);
    expect(closest).toBeGreaterThan(11.9);
    expect(world.agents('unit').filter(({ x }) => x > 310).length).toBeGreaterThan(70);
  });

  test('moves by its own speed, and pushes others wholly', () => {
    const world = solidWorld({ plough: { mass: 'fixed' }, a: { mass: 1e9 } });
    const [plough, crate] = [launch(world, 'plough', 0, 0, 1), launch(world, 'a', 12, 0)];
    run(world, 20);
    expect(plough.x).toBe(20);
    expect(crate.x).toBeCloseTo(30, 3);
  });

  test('two that overlap ask for no more passes, which would move a settled pair', () => {
    const world = solidWorld({ post: { mass: 'fixed' }, a: {} });
    for (const x of [0, 3]) launch(world, 'post', x, 0);
    const [settled] = [100, 109.995].map((x) => launch(world, 'a', x, 0));
    world.step();
    expect(settled.x).toBe(100);
  });

  test('one on its very spot comes clear, and one wedged between two keeps still', () => {
    const world = solidWorld({ post: { mass: 'fixed' }, a: {} });
    const [post] = [0, 92, 108].map((x) => launch(world, 'post', x, 0));
    const [inside, wedged] = [launch(world, 'a', 0, 0), launch(world, 'a', 101, 0)];
    run(world, 4);
    expect(gap(inside, post)).toBeCloseTo(10, 2);
    expect([wedged.x, wedged.vx]).toEqual([100, 0]);
  });

  test.each([
    [5, 5, 10],
    [5, 5, 18],
    [2, 20, 40],
    [9, 1, 10],
  ])('a crowd of radius %s cannot press through a line of radius %s, %s apart', (radius, postRadius, spacing) => {
    const world = solidWorld(
      { a: { radius }, heavy: { radius, mass: 1e6 }, post: { radius: postRadius, mass: 'fixed' } },
      ROOM,
    );
    column(world, 'post', 500, 200, spacing);
    const across = Math.floor(90 / radius);
    const crowd = seeds(20 * across).map((at) => {
      const [x, y] = [460 - 2.1 * radius * Math.floor(at / across), 10 + 2 * radius * (at % across) + (at % 7) / 7];
      return launch(world, at % 9 ? 'a' : 'heavy', x, y, 0.45 * Math.min(radius, postRadius));
    });
    run(world, 600);
    const front = Math.max(...crowd.map(({ x }) => x));
    expect(front).toBeLessThan(500);
    expect(front).toBeGreaterThan(499 - radius - postRadius);
  });
});

test.each([
  [{ mass: 0 }, 'species.a.mass must be a number from 1e-6 to 1e9, or "fixed"; got 0.'],
  [{ mass: Infinity }, 'species.a.mass must be'],
  [{ mass: Number.NaN }, 'species.a.mass must be'],
  [{ mass: 'heavy' }, 'species.a.mass must be'],
  [{ level: 2 }, 'species.a.level must be a name'],
  [{ level: '' }, 'species.a.level must be a name'],
])('%o is refused by name', (fields, message) => {
  expect(() => solidWorld({ a: fields })).toThrow(message);
});

test('setScene and a snapshot carry a mass and a level', () => {
  const world = solidWorld({ a: { level: 'air' }, b: {} });
  const [a, b] = [launch(world, 'a', 0, 0), launch(world, 'b', 6, 0)];
  world.step();
  expect([a.x, b.x]).toEqual([0, 6]);
  const { species } = world.scene;
  world.setScene({ ...world.scene, species: { ...species, b: { ...species.b, level: 'air', mass: 'fixed' } } });
  for (const each of [restoreWorld(world.snapshot()), world]) {
    each.step();
    expect([each.get(a.id).x, each.get(b.id).x]).toEqual([-4, 6]);
  }
});

describe('level', () => {
  test.each([1, 100])('agents of two levels pass through each other at a stride of %s', (stride) => {
    const world = solidWorld({ bird: { level: 'air' }, cow: {}, post: { mass: 'fixed' } });
    const [bird, cow] = [launch(world, 'bird', 0, 0, stride), launch(world, 'cow', 30, 0)];
    launch(world, 'post', 60, 0);
    run(world, 100 / stride);
    expect([bird.x, cow.x]).toEqual([100, 30]);
  });

  test.each([
    ['ground', 1],
    ['air', 0],
  ])('only those that push each other touch from 2%% farther: %s', (level, count) => {
    const world = solidWorld({ a: {}, b: { level } });
    launch(world, 'a', 0, 0);
    launch(world, 'b', 10.1, 0);
    const touches = recordTouches(world, 'a', 'b');
    world.step();
    expect(touches).toHaveLength(count);
  });

  test.each([
    ['ground', 10, 12],
    ['air', 0, 2],
  ])('goTo an agent on the level %s ends from %s to %s away', (level, least, most) => {
    const world = solidWorld({ a: { speed: 60, steer: [goTo({ of: 'b' })] }, b: { level } }, ROOM);
    const [seeker, quarry] = [world.add('a', { x: 50, y: 100 }), launch(world, 'b', 150, 100)];
    run(world, 240);
    expect(gap(seeker, quarry)).toBeGreaterThanOrEqual(least);
    expect(gap(seeker, quarry)).toBeLessThan(most);
  });

  test('an escort that a wall draws in drops behind only a leader of its own level', () => {
    const behind = (level) => {
      const guard = { speed: 60, steer: [escort('leader', { slots: [{ x: 0, y: 40 }] })] };
      const world = solidWorld(
        { guard, leader: { level, mass: 'fixed' } },
        { ...ROOM, obstacles: [rect(0, 108, 600, 10)] },
      );
      const [agent, leader] = [world.add('guard', { x: 200, y: 90 }), launch(world, 'leader', 300, 100)];
      run(world, 400);
      return leader.x - agent.x;
    };
    expect(behind('ground')).toBeGreaterThan(30);
    expect(Math.abs(behind('air'))).toBeLessThan(3);
  });
});

// Situations that games are made of, in which keeping clear must not get in the way of getting there and resting.
import { mean } from 'd3-array';
import * as spatial from 'turnwise/3d';
import { createWorld, escort, follow, goTo } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { run } from '../world/stepping.ts';
import { crowd, distance, rect, send, times, UNIT, walk } from './support.ts';

const CORNER = { x: 500, y: 100 };
const PATH = [{ x: 40, y: 100 }, CORNER, { x: 500, y: 560 }];
const creep = (body) => ({ ...UNIT, steer: [follow(PATH)], ...body });
const CREEPS = {
  unit: creep({ speed: 60, radius: 8 }),
  fast: creep({ speed: 140 }),
  boss: creep({ speed: 35, radius: 16 }),
};
const WAVE = ['boss', 'unit', 'fast', 'unit', 'fast', 'unit', 'unit', 'fast'];

const everyone = (world) => Object.keys(world.scene.species).flatMap((name) => world.agents(name));

function expectRest(world) {
  const poses = () => everyone(world).map(({ x, y, heading }) => [x, y, heading].map((value) => value.toFixed(1)));
  const before = poses();
  run(world, 30);
  expect(poses()).toEqual(before);
}

test('creeps of mixed sizes and speeds flow round a corner, and rest at the end', () => {
  const world = crowd(CREEPS);
  const nearCorner = new Map();
  for (let step = 0; step < 4200; step++) {
    if (step % 30 === 0 && step < 720) world.add(WAVE[(step / 30) % WAVE.length], PATH[0]);
    world.step();
    for (const each of everyone(world))
      if (distance(each, CORNER) < 70) nearCorner.set(each, (nearCorner.get(each) ?? 0) + 1 / 60);
  }
  // Alone, the slowest takes 4 s.
  expect(nearCorner.size).toBe(24);
  expect(Math.max(...nearCorner.values())).toBeLessThan(7);
  expectRest(world);
});

test.each([
  ['a crate', { radius: 8 }],
  ['an idle unit', UNIT],
  ['a tower', { radius: 16, mass: 'fixed' }],
  ['a castle', { radius: 70, mass: 'fixed' }],
])('a follower passes a waypoint that %s stands on', (_, body) => {
  const world = crowd({ unit: creep(), other: { solid: true, ...body } });
  world.add('other', CORNER);
  const follower = world.add('unit', PATH[0]);
  run(world, 720);
  expect(distance(follower, PATH[2])).toBeLessThan(0.01);
});

test.each([1, 2, 3, 4, 5])('formations that are sent to one point come to rest (seed %s)', (seed) => {
  const start = { x: 150, y: 300, radius: 100 };
  const slots = [-20, 20].map((y) => ({ x: -30, y }));
  const unit = { ...UNIT, radius: 12, count: 3, start, steer: [goTo({ x: 550, y: 300 })] };
  const world = crowd(
    { unit, wing: { ...UNIT, speed: 150, count: 6, start, steer: [escort('unit', { slots })] } },
    { seed },
  );
  run(world, 2400);
  expectRest(world);
});

test.each([10, 40])('a squad that is sent to a building of radius %s arrives beside it', (radius) => {
  const world = crowd({ building: { radius, solid: true, mass: 'fixed' } });
  world.add('building', { x: 500, y: 300 });
  const units = times(20, (index) => send(world, [100 + 15 * (index % 4), 270 + 15 * (index >> 2)], [500, 300]));
  let stuck = 0;
  world.on('stuck', 'unit', () => stuck++);
  expect(walk(world, units, { watched: [] }).seconds).toBeLessThan(9);
  expect(stuck).toBe(0);
});

test.each([0, 26, 60])('a horde surrounds a hero, to within %s', (within) => {
  const start = { x: 120, y: 300, radius: 110 };
  const unit = { ...UNIT, radius: 10, count: 50, start, steer: [goTo({ of: 'hero', within })] };
  const world = crowd({ unit, hero: { radius: 10, solid: true, mass: 'fixed' } });
  const hero = world.add('hero', { x: 550, y: 300 });
  expect(walk(world, world.agents('unit'), { watched: [] }).seconds).toBeLessThan(20);
  expect(world.agents('unit').filter(({ x }) => x > hero.x).length).toBeGreaterThan(10);
});

describe.each([
  ['2D', createWorld],
  ['3D', spatial.createWorld],
])('in %s, one that arrives at a solid agent touches it', (_, create) => {
  test.each([{}, { acceleration: 200 }, { drift: 0.1 }, { radius: 2, speed: 300 }])('with %j', (body) => {
    const unit = { ...UNIT, steer: [goTo({ of: 'base' })], ...body };
    const world = create({ edges: 'wall', species: { unit, base: { radius: 26, solid: true, mass: 'fixed' } } });
    const z = 'depth' in world.scene ? { z: 100 } : {};
    world.add('base', { x: 600, y: 300, ...z });
    let touchedAt = -1;
    world.on('touch', 'unit', 'base', () => {
      touchedAt = world.steps;
    });
    const endings = times(20, (index) => {
      const walker = world.add('unit', { x: 500 + 1.37 * index, y: 210 + 9 * index, ...z });
      run(world, 240);
      const ending = [walker.journey, touchedAt === world.steps];
      world.remove(walker);
      return ending;
    });
    expect(endings).toEqual(times(20, () => ['arrived', true]));
  });
});

test.each([
  [26, 24],
  [60, 24],
  [60, 40],
])('round a building of radius %s, a horde of %s takes most of the places', (radius, count) => {
  const start = { x: 100, y: 300, radius: 80 };
  const unit = { ...UNIT, radius: 8, speed: 60, count, start, steer: [goTo({ of: 'base' })] };
  const reached = times(3, (seed) => {
    const world = crowd({ unit, base: { radius, solid: true, mass: 'fixed' } }, { seed });
    const base = world.add('base', { x: 550, y: 300 });
    expect(walk(world, world.agents('unit'), { watched: [] }).seconds).toBeLessThan(30);
    return world.within('unit', base, { range: radius + 10 }).length;
  });
  const places = Math.floor(Math.PI / Math.asin(8 / (radius + 8)));
  expect(mean(reached) / places).toBeGreaterThan(0.62);
});

test('one that is penned in by fixed agents, far from the solid agent that it goes to, is stuck', () => {
  const fixed = { solid: true, mass: 'fixed' };
  const unit = { ...UNIT, steer: [goTo({ of: 'base' })] };
  const world = crowd({ unit, base: { ...fixed, radius: 40 }, post: { ...fixed, radius: 10 } });
  world.add('base', { x: 700, y: 300 });
  for (const angle of times(18, (index) => (index * Math.PI) / 9))
    world.add('post', { x: 200 + 50 * Math.cos(angle), y: 300 + 50 * Math.sin(angle) });
  world.add('unit', { x: 200, y: 300 });
  let stuck = 0;
  world.on('stuck', 'unit', () => stuck++);
  run(world, 1800);
  expect(stuck).toBe(1);
});

test('two armies that go for each other settle into a fight', () => {
  const army = (x, of) => ({ ...UNIT, count: 12, start: { x, y: 300, radius: 70 }, steer: [goTo({ of, within: 16 })] });
  const world = crowd({ unit: army(200, 'foe'), foe: army(600, 'unit') });
  let arrivals = 0;
  for (const name of ['unit', 'foe']) world.on('arrived', name, () => arrivals++);
  run(world, 900);
  expectRest(world);
  expect(arrivals).toBeLessThan(72);
  expect(Math.max(...everyone(world).map((each) => distance(each, each.targetAgent)))).toBeLessThan(30);
});

// A free walk takes 4 s. One that is not fixed is slowed by shoving a full passage ahead of it.
test.each([
  [2000, 0, 10],
  ['fixed', 40, 5],
])('a hero of mass %s walks out of a dead end through those who followed it to within %s', (mass, within, most) => {
  const unit = { ...UNIT, count: 30, start: { x: 200, y: 300, radius: 80 }, steer: [goTo({ of: 'hero', within })] };
  const obstacles = [rect(600, 0, 200, 270), rect(600, 330, 200, 270)];
  const world = crowd({ unit, hero: { ...UNIT, radius: 10, mass } }, { obstacles });
  const hero = world.add('hero', { x: 780, y: 300 });
  run(world, 900);
  expect(world.agents('unit').filter(({ x }) => x > 600).length).toBe(30);

  hero.target = { x: 380, y: 300 };
  expect(walk(world, [hero], { watched: [] }).seconds).toBeLessThan(most);
});

import { angleDelta } from 'turnwise';
import { goTo, repel, restoreWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { run } from '../world/stepping.ts';
import { randomCrowd } from './random-crowds.ts';
import { crowd, send, UNIT } from './support.ts';

const avoidedBy = (world, agent, steps) => new Set(run(world, steps, () => world.explain(agent).avoids).flat());

test('names the one that comes the other way, and not one that only stands near', () => {
  const world = crowd();
  const [walker, other] = [send(world, [100, 300], [500, 300]), send(world, [500, 300], [100, 300])];
  world.add('unit', { x: 200, y: 200 });
  expect(world.explain(walker).avoids).toEqual([]);
  expect([...avoidedBy(world, walker, 130)]).toEqual([other]);
  run(world, 60);
  expect(world.explain(walker).avoids).toEqual([]);
});

test('names it in every step, though the agent senses others too', () => {
  const world = crowd({ unit: { ...UNIT, steer: [goTo(), repel('bee', { weight: 1e-6 })] }, bee: { count: 300 } });
  const [walker, other] = [send(world, [100, 300], [500, 300]), send(world, [500, 300], [100, 300])];
  run(world, 90);
  expect(run(world, 10, () => world.explain(walker).avoids)).toEqual(Array(10).fill([other]));
});

test('names the one that a stander makes way for, and the posts that a walker goes round', () => {
  const world = crowd({ post: { ...UNIT, mass: 'fixed' } });
  const stander = world.add('unit', { x: 200, y: 301 });
  const posts = [288, 300, 312].map((y) => world.add('post', { x: 500, y }));
  const walker = send(world, [50, 300], [700, 300]);
  expect([...avoidedBy(world, stander, 150)]).toEqual([walker]);
  expect([...avoidedBy(world, walker, 120)]).toEqual(expect.arrayContaining(posts));
});

test('gives the heading that each then takes, and changes nothing', () => {
  const [{ world, units }, twin] = [randomCrowd('obstacles', 5), randomCrowd('obstacles', 5)];
  let avoiding = 0;
  for (let step = 0; step < 200; step++) {
    const expected = units.map((unit) => {
      const { goal, limit, avoids } = world.explain(unit);
      avoiding += avoids.length;
      return unit.heading + Math.min(Math.max(angleDelta(unit.heading, goal), -limit), limit);
    });
    world.step();
    twin.world.step();
    const errors = units.map(({ heading }, index) => Math.abs(angleDelta(heading, expected[index])));
    expect(Math.max(...errors)).toBeLessThan(1e-3);
  }
  expect(avoiding).toBeGreaterThan(1000);
  expect(world.hash()).toBe(twin.world.hash());
});

test.each([1, 2, 3, 4])('a snapshot in the thick of it goes on with the same bits (seed %s)', (seed) => {
  const { world } = randomCrowd('tiles one body wide', seed);
  for (let round = 0; round < 8; round++) {
    const copy = restoreWorld(world.snapshot());
    for (const each of [world, copy]) run(each, 47);
    expect(copy.hash()).toBe(world.hash());
  }
});

import { goTo, restoreWorld } from 'turnwise/3d';
import { expect, test } from 'vitest';
import { run } from '../world/stepping.ts';
import { at, distance, fly, speedOf, travellers } from './travel.ts';

const UNIT = { radius: 5, solid: true, turnRate: '360deg' };
const GOAL = at(300, 0, 0);

function closest(agents) {
  return Math.min(...agents.flatMap((a, index) => agents.slice(index + 1).map((b) => distance(a, b))));
}

test.each([
  ['nimble', 300, {}],
  ['heavy', 100, { turnRate: 2, acceleration: 120 }],
  ['drifting', 100, { drift: 0.3 }],
  ['level', 100, { maxPitch: 0.5 }],
])('%s solid agents sent to one point pack round it, each arrives once, and all rest', (_, count, body) => {
  const start = { ...at(0, 0, 0), radius: 100 };
  const { world, events } = travellers({ ...UNIT, ...body, count, start, steer: [goTo(GOAL)] });
  run(world, 900);
  const agents = world.agents('a');
  expect(events).toEqual(Array(count).fill('arrived'));
  expect(Math.max(...agents.map(speedOf))).toBe(0);
  expect(closest(agents)).toBeGreaterThan(9.9);
  // A heap of balls fills 0.64 of its volume.
  expect(Math.max(...agents.map((agent) => distance(agent, GOAL)))).toBeLessThan(1.5 * 5 * Math.cbrt(count / 0.64));
});

test.each([15, 80])('a crowd with a `within` of %d gets inside it if there is room, and rests', (within) => {
  const start = { ...at(0, 0, 0), radius: 80 };
  const { world, events } = travellers({ ...UNIT, count: 100, start, steer: [goTo(GOAL, { within })] });
  run(world, 900);
  const agents = world.agents('a');
  expect(events).toEqual(Array(100).fill('arrived'));
  expect(Math.max(...agents.map(speedOf))).toBe(0);
  expect(Math.max(...agents.map((agent) => distance(agent, GOAL)))).toBeLessThan(Math.max(within + 0.01, 45));
});

test('crowds whose goals differ only in z gather each at its own', () => {
  const { world, events } = travellers({ ...UNIT, count: 60, start: { ...at(0, 0, 200), radius: 60 } });
  const agents = world.agents('a');
  for (const agent of agents) agent.target = at(0, 0, agent.id % 2 ? 0 : -150);
  run(world, 900);
  expect(events).toEqual(Array(60).fill('arrived'));
  expect(Math.max(...agents.map((agent) => distance(agent, agent.target)))).toBeLessThan(40);
});

test.each([at(150, 0, 0), at(0, 150, 0)])('two that meet head on along $x, $y, $z get past each other', (end) => {
  const { world, events } = travellers(UNIT);
  const other = at(-end.x, -end.y, -end.z);
  world.add('a', { ...end, direction: other, target: other });
  world.add('a', { ...other, direction: end, target: end });
  run(world, 210);
  expect(events).toEqual(['arrived', 'arrived']);
});

test('it gets round a body that nothing moves, and stops against one that is on its goal', () => {
  const { world, events } = travellers(UNIT, {
    species: { rock: { radius: 20, solid: true, mass: 'fixed', speed: 0 } },
  });
  for (const x of [100, 300]) world.add('rock', at(x, 0, 0));
  const agent = world.add('a', { ...at(0, 0, 0), target: GOAL });
  run(world, 300);
  expect(events).toEqual(['arrived']);
  expect(distance(agent, GOAL)).toBeCloseTo(25, 0);
});

test('it stops where it touches a solid quarry, and does not push it', () => {
  const hero = { radius: 8, solid: true, speed: 0 };
  const { world, events } = travellers({ ...UNIT, steer: [goTo({ of: 'hero' })] }, { species: { hero } });
  const quarry = world.add('hero', at(40, 50, 60));
  const agent = world.add('a', at(0, 0, 0));
  run(world, 120);
  expect(events).toEqual(['arrived']);
  expect(distance(quarry, at(40, 50, 60))).toBe(0);
  expect(distance(agent, quarry)).toBeCloseTo(13.13, 1);
});

test('a crowd that is saved while it packs goes on with the same bits', () => {
  const { world, events } = travellers({
    ...UNIT,
    count: 80,
    start: { ...at(150, 0, 0), radius: 60 },
    steer: [goTo(GOAL)],
  });
  fly(world, world.agents('a')[0], () => events.length > 0);
  expect(events.length).toBeLessThan(80);
  const copy = restoreWorld(world.snapshot());
  run(world, 100, () => world.explain(world.agents('a')[7]));
  run(copy, 100);
  expect(copy.hash()).toBe(world.hash());
});

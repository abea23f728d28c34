import { first, follow, goTo } from 'turnwise/world';
import { expect, test } from 'vitest';
import { gap, groundOf, partition, rect, reportsOf, seeds, travel, WALL_X } from './partitions.ts';
import { run, worldOf } from './support.ts';

const BODY = { speed: 150, turnRate: '720deg' };
const along = (...xs) => xs.map((x) => ({ x, y: 100 }));

function walk(ground, path, body = {}, options = {}) {
  const world = worldOf({ ...ground, species: { a: { ...BODY, steer: [follow(path, options)], ...body } } });
  return { world, agent: world.add('a', { ...path[0], heading: 0 }), reports: reportsOf(world, 'a') };
}

test.each(seeds(16))('each waypoint is reported once, in order and on its own side of a wall (%d)', (seed) => {
  const { pick, between, door, ground } = partition(seed);
  const path = seeds(5).map((place) => ({
    x: place % 2 ? pick(door.left - 1, between(40, 260)) : pick(door.right + 1, between(360, 560)),
    y: between(20, 380),
  }));
  const body = { radius: pick(0, 4, 12), acceleration: pick(300, 1e6), turnRate: pick('180deg', 'unlimited') };
  const { world, agent, reports } = walk(ground, path, body, { reach: 30 });
  world.on('waypoint', 'a', (_, index) => {
    expect(gap(agent, path[index])).toBeLessThan(30 + body.radius + 3);
    const isInDoor = [agent.y, path[index].y].some((y) => y > door.top - 15 && y < door.bottom + 15);
    if (!isInDoor) expect(agent.x < WALL_X).toBe(path[index].x < WALL_X);
  });
  travel(world, agent, 40, () => reports.includes('end'));
  run(world, 120);
  expect(reports).toEqual([0, 1, 2, 3, 4, 'end']);
  expect(gap(agent, path[4])).toBeLessThan(body.radius + 0.1);
});

test('waypoints that are repeated, or passed in one step, are all reported', () => {
  const { world, reports } = walk({ dt: 1 }, along(10, 20, 20, 30, 40, 400, 400), {}, { reach: 1 });
  run(world, 10);
  expect(reports).toEqual([0, 1, 2, 3, 4, 5, 6, 'end']);
});

test('a waypoint inside a wall is passed at the near side of it, and an end there is stopped at', () => {
  const ground = groundOf([rect(200, 40, 80, 200), rect(400, 20, 100, 200)], false);
  const { world, agent, reports } = walk(ground, along(100, 230, 480), { radius: 5 });
  run(world, 400);
  expect(reports).toEqual([0, 1, 2, 'end']);
  expect(gap(agent, { x: 395, y: 100 })).toBeLessThan(0.5);
});

test('a waypoint behind a sealed wall is not reported, however near it is', () => {
  const { world, reports } = walk(groundOf([rect(WALL_X, 0, 4, 400)], false), along(200, WALL_X + 6, 100));
  run(world, 300);
  expect(reports).toEqual([0]);
});

test('an agent that cannot stop arrives once, though it circles its end', () => {
  const { world, reports } = walk({}, along(100, 300), { minSpeed: 100 });
  run(world, 600);
  expect(reports).toEqual([0, 1, 'end']);
});

test('an agent arrives again after it is put back on its path', () => {
  const { world, agent, reports } = walk({}, along(100, 300));
  run(world, 120);
  agent.x = 200;
  run(world, 120);
  expect(reports).toEqual([0, 1, 'end', 1, 'end']);
});

test('each of a solid crowd arrives once, and none behind the wall from its end', () => {
  const crowd = { ...BODY, radius: 6, solid: true, count: 40, start: { x: 150, y: 100, radius: 70 } };
  const world = worldOf({
    ...groundOf([rect(WALL_X, 0, 10, 200)], false),
    species: { a: { ...crowd, steer: [follow(along(320))] } },
  });
  const sides = [];
  world.on('arrived', 'a', ({ x }) => sides.push(x > WALL_X));
  run(world, 900);
  expect(sides).toEqual(Array(40).fill(true));
});

test('a species that also has goTo arrives only by that', () => {
  const path = along(100, 300);
  const { world, reports } = walk({}, path, { steer: [first(follow(path), goTo())] });
  run(world, 200);
  expect(reports).toEqual([0, 1]);
});

test('a species with no path has no waypoints to listen for', () => {
  const world = worldOf({ species: { a: { steer: [goTo()] } } });
  expect(() => world.on('waypoint', 'a', () => {})).toThrow(/needs a follow rule/);
});

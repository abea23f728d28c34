import { restoreWorld } from 'turnwise/world';
import { describe, expect, onTestFinished, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { unpack } from '../snapshot/support.ts';
import { run, worldOf } from '../world/support.ts';
import { eventsOf, rect, walker } from './grounds.ts';

/** Pillars on every fourth tile, in rows that are staggered so that no long way is straight. */
function pillars(side) {
  const row = (y) =>
    Array.from({ length: side }, (_, x) => (y % 4 === 2 && (x + ((y * y) >> 2)) % 4 === 2 ? '#' : '.'));
  return { size: 16, rows: Array.from({ length: side }, (_, y) => row(y).join('')) };
}

const routesOf = (world) => unpack(world.snapshot()).header.routes;

describe('more searches than a step has room for', () => {
  function rush() {
    const world = worldOf({ edges: 'wall', tiles: pillars(40), species: { a: walker({ speed: 200 }) } });
    const random = seeded(1);
    const spot = (x) => ({ x, y: random(10, 620) });
    const agents = Array.from({ length: 300 }, () => world.add('a', { ...spot(10), target: spot(630) }));
    return { world, agents, waiting: () => agents.filter(({ distanceLeft }) => distanceLeft === undefined) };
  }

  test('are spread over steps, while those who wait keep moving', () => {
    const { world, agents, waiting } = rush();
    const { arrived, stuck } = eventsOf(world);
    world.step();
    expect(waiting().length).toBeGreaterThan(50);
    expect(waiting().filter(({ vx, vy, journey }) => !(Math.hypot(vx, vy) > 0 && journey === 'moving'))).toEqual([]);
    run(world, 20);
    expect(waiting().length).toBe(0);
    run(world, 400);
    expect([arrived.length, stuck.length]).toEqual([agents.length, 0]);
  });

  test('go on alike from a snapshot, whose world has cached nothing', () => {
    const { world, waiting } = rush();
    world.step();
    expect(waiting().length).toBeGreaterThan(0);
    for (let turn = 0; turn < 4; turn++) {
      world.addObstacle(rect(150 + 100 * turn, turn % 2 ? 0 : 200, 10, 440));
      const copy = restoreWorld(world.snapshot());
      onTestFinished(() => copy.dispose());
      expect(Buffer.compare(run(copy, 4).snapshot(), run(world, 4).snapshot())).toBe(0);
      expect(routesOf(world).rules[0].trips.some(({ need }) => need)).toBe(true);
    }
  });
});

describe('routes are kept', () => {
  function underWay() {
    const scene = { edges: 'wall', tiles: pillars(40), species: { a: walker({ count: 30 }, { x: 100, y: 100 }) } };
    return [scene, run(worldOf(scene), 5)];
  }

  test('when setScene changes only a speed', () => {
    const [scene, world] = underWay();
    const before = routesOf(world);
    world.setScene({ ...scene, species: { a: { ...scene.species.a, speed: 90 } } });
    expect(before.waypoints.length).toBeGreaterThan(30);
    expect(routesOf(world).waypoints).toEqual(before.waypoints);
    expect(routesOf(world).edits).toEqual([]);
  });

  test('through an edit that is in the way of none', () => {
    const [[, edited], [, left]] = [underWay(), underWay()];
    edited.setTile(39, 0, '#');
    expect(routesOf(run(edited, 2))).toEqual(routesOf(run(left, 2)));
  });
});

test('a unit crosses a map of 2,048 by 2,048 tiles', () => {
  const side = 2048;
  const wall = (gap) => `${'#'.repeat(gap)}..${'#'.repeat(side - gap - 2)}`;
  const rows = Array.from({ length: side }, (_, y) =>
    y % 512 === 256 ? wall(y % 1024 === 256 ? 2000 : 40) : '.'.repeat(side),
  );
  const world = worldOf({ edges: 'wall', tiles: { size: 16, rows }, species: { a: walker({ speed: 30_000 }) } });
  const unit = world.add('a', { x: 50, y: 50, target: { x: 32_000, y: 32_000 } });
  world.step();
  // Five legs, each across nearly the whole width.
  expect(unit.distanceLeft / (5 * 32_000)).toBeCloseTo(1, 1);
  run(world, 400);
  expect(unit.journey).toBe('arrived');
});

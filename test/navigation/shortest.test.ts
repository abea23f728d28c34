import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { worldOf } from '../world/support.ts';
import { EDGES, ROUNDS, randomGround, walker } from './grounds.ts';
import { distance, Oracle } from './oracle.ts';

describe.each(EDGES)('with edges that are %s', (edges) => {
  test.each([
    ['obstacles', { obstacles: 7 }],
    ['tiles', { size: 50, density: 0.25 }],
    ['both', { obstacles: 3, size: 50, density: 0.12 }],
  ])('a route among %s touches no wall, and is as short as brute force finds', (_, kind) => {
    let bends = 0;
    for (let round = 0; round < 3 * ROUNDS; round++) {
      const random = seeded(round);
      const radius = [1, 7, 16][round % 3];
      const ground = randomGround(random, edges, kind);
      const world = worldOf({ ...ground, species: { a: walker({ radius }) } });
      const oracle = new Oracle(ground, radius);
      const [from, ...goals] = Array.from({ length: 25 }, () => oracle.freePoint(random));
      oracle.costsFrom(from, goals).forEach((best, index) => {
        const route = world.route('a', from, goals[index]);
        const label = `round ${round}, goal ${index}`;
        // Brute force may miss the tightest gaps, so a route that it lacks need only be sound.
        expect(route?.length ?? Infinity, label).toBeLessThanOrEqual(best * 1.02 + 0.2 * radius);
        if (!route) return;
        expect([route.points[0], route.points.at(-1)], label).toEqual([from, goals[index]]);
        expect(oracle.lengthAlong(route.points), label).toBeCloseTo(route.length, 3);
        bends += route.points.length - 2;
      });
    }
    expect(bends).toBeGreaterThan(20);
  });
});

describe('on slow ground', () => {
  const legend = { m: { speed: 0.5 }, s: { speed: 0.2 } };

  /** The length that takes as long at full speed, from many short pieces. */
  function timeOver({ size, rows }, a, b) {
    const pieces = Math.ceil(distance(a, b) / 2);
    let time = 0;
    for (let piece = 0.5; piece < pieces; piece++) {
      const [x, y] = [a.x + ((b.x - a.x) * piece) / pieces, a.y + ((b.y - a.y) * piece) / pieces];
      time += distance(a, b) / pieces / (legend[rows[Math.floor(y / size)][Math.floor(x / size)]]?.speed ?? 1);
    }
    return time;
  }

  test('a route is about as quick as the best through a fine lattice, and takes that long to walk', () => {
    const ratios = [];
    for (let round = 0; round < 3 * ROUNDS; round++) {
      const random = seeded(round);
      const ground = randomGround(random, 'wall', { size: 50, density: 0.55, tiles: '#mmss', legend });
      const world = worldOf({ ...ground, species: { a: walker({ radius: 4, speed: 100 }) } });
      const oracle = new Oracle(ground, 4);
      const [from, ...goals] = Array.from({ length: 20 }, () => oracle.freePoint(random));
      const lattice = Array.from({ length: 32 * 24 }, (_, at) => ({
        x: (at % 32) * 12.5 + 6,
        y: (at >> 5) * 12.5 + 6,
      }));
      const costOf = (a, b) => (distance(a, b) > 60 ? Infinity : timeOver(ground.tiles, a, b));
      const best = oracle.costsFrom(from, goals, { through: lattice.filter((each) => oracle.isFree(each)), costOf });
      const agents = goals.map((target) => world.add('a', { ...from, target }));
      const took = new Map();
      world.on('arrived', 'a', (agent) => took.set(agent, (world.steps / 60) * 100));
      while (world.steps < 1500) world.step();
      goals.forEach((goal, index) => {
        if (best[index] === Infinity) return;
        const { points } = world.route('a', from, goal);
        const time = points.slice(1).reduce((sum, point, at) => sum + timeOver(ground.tiles, points[at], point), 0);
        expect(oracle.lengthAlong(points)).toBeLessThan(Infinity);
        expect(took.get(agents[index]), `round ${round}, goal ${index}`).toBeLessThan(time * 1.05 + 15);
        // It changes ground only at the corners of tiles and the middles of their sides.
        const halfSlowestTile = ground.tiles.size / 2 / legend.s.speed;
        expect(time, `round ${round}, goal ${index}`).toBeLessThan(best[index] * 1.02 + halfSlowestTile);
        ratios.push(time / best[index]);
      });
    }
    ratios.sort((a, b) => a - b);
    expect(ratios.length).toBeGreaterThan(30);
    expect(ratios[ratios.length >> 1]).toBeLessThan(1.02);
  });
});

test('along a long aisle, routes touch no wall and are the shortest, before and after edits', () => {
  const [columns, size, radius] = [240, 10, 4];
  const random = seeded(1);
  const rows = Array(8).fill('.'.repeat(columns));
  const scene = { width: columns * size, height: 8 * size, edges: 'wall', obstacles: [], tiles: { size, rows } };
  const world = worldOf({ ...scene, species: { a: walker({ radius }) } });
  for (let round = 0; round < 6 * ROUNDS; round++) {
    // The columns come in close pairs, so that one pillar can hide the corner that a long link leads to.
    for (const column of [17, 22, 97, 102, 177, 182]) {
      for (let row = 0; row < rows.length; row++) world.setTile(column, row, random(0, 1) < 0.3 ? '#' : '.');
    }
    const oracle = new Oracle(world.scene, radius);
    const [from, ...goals] = Array.from({ length: 13 }, (_, index) => ({
      x: index === 0 ? 20 : 2380,
      y: Math.floor(random(10, 70)),
    }));
    oracle.costsFrom(from, goals).forEach((best, index) => {
      const { points, length } = world.route('a', from, goals[index]);
      expect(oracle.lengthAlong(points)).toBeCloseTo(length, 3);
      expect(length).toBeLessThan(best + 0.2 * radius);
    });
  }
});

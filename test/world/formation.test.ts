import { expect, test } from 'vitest';
import { spaceOf } from '../../src/world/geometry/space.ts';
import { deal } from '../../src/world/rules/formation.ts';
import { PointTree } from '../../src/world/rules/point-tree.ts';
import { randomFrom } from './support.ts';

const SIZE = 1000;

test.each(['open', 'wall', 'wrap'])('the tree gives up its points in the order of a scan: %s', (edges) => {
  const random = randomFrom(3);
  // Whole coordinates on a coarse lattice make many ties.
  const pointIn = (size) => ({
    x: 50 * Math.floor((random() * size) / 50),
    y: 50 * Math.floor((random() * size) / 50),
  });
  const points = Array.from({ length: 500 }, () => pointIn(SIZE));
  const tree = new PointTree(spaceOf({ edges, width: SIZE, height: SIZE }), points);
  const gap = (a, b) => (edges === 'wrap' ? Math.min(Math.abs(a - b) % SIZE, SIZE - (Math.abs(a - b) % SIZE)) : a - b);
  const left = new Set(points.keys());
  while (left.size > 0) {
    const from = pointIn(1.5 * SIZE);
    const cost = (index) => gap(points[index].x, from.x) ** 2 + gap(points[index].y, from.y) ** 2;
    const [nearest] = [...left].sort((a, b) => cost(a) - cost(b) || a - b);
    expect([tree.isEmpty, tree.nearest(from)]).toEqual([false, nearest]);
    tree.remove(nearest);
    left.delete(nearest);
  }
  expect(tree.isEmpty).toBe(true);
});

/** Deals, and counts the offsets measured: each reads its axis's period. */
function measuresToDeal(leaderCount, slotCount, spread, away) {
  const random = randomFrom(5);
  const space = spaceOf({ edges: 'open', width: SIZE, height: SIZE });
  let measures = 0;
  const x = Object.defineProperty({ ...space.x }, 'period', { get: () => 0 * measures++ });
  const place = (size, shift) => ({ x: shift + random() * size, y: random() * size });
  const leader = (id) => ({ id, ...place(spread, 0), hx: 1, hy: 0, vx: 0, vy: 0, held: new Set() });
  const leaders = Array.from({ length: leaderCount }, (_, id) => leader(id));
  const newcomers = Array.from({ length: leaderCount * slotCount }, (_, id) => ({ id, row: id, ...place(SIZE, away) }));
  const slots = Array.from({ length: slotCount }, () => place(SIZE, 0));
  const seats = deal({ ...space, x }, newcomers, leaders, slots);
  expect(new Set([...seats.values()].map(({ leader, slot }) => `${leader.id} ${slot}`)).size).toBe(newcomers.length);
  return measures;
}

test.each([
  ['many leaders', (times) => measuresToDeal(100 * times, 4, SIZE, 0)],
  ['many leaders far off', (times) => measuresToDeal(100 * times, 4, SIZE, 20 * SIZE)],
  ['many leaders on one spot', (times) => measuresToDeal(100 * times, 4, 0, 0)],
  ['one large formation', (times) => measuresToDeal(1, 300 * times, SIZE, 0)],
])('ten times the escorts take under twenty times the work to seat, not a hundred: %s', (_, work) => {
  expect(work(10) / work(1)).toBeLessThan(20);
});

// Seeded worlds of 600 × 400 that a wall cuts in two, but for one door.

import { randomFrom } from './support.ts';

const TILE = 10;
export const WALL_X = 290;
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const rect = (x, y, width, height) => ({ shape: 'rect', x, y, width, height });
export const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** The same rects as obstacles, or as tiles. They must lie on the grid. */
export function groundOf(rects, isTiled, layer = 'wall') {
  const frame = { width: 600, height: 400, edges: 'wall' };
  if (!isTiled) return { ...frame, obstacles: rects.map((each) => ({ ...each, layer })) };
  const isWall = (x, y) => rects.some((r) => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height);
  const line = (row) => Array.from({ length: 60 }, (_, column) => (isWall(column * TILE, row * TILE) ? 'x' : '.'));
  const rows = Array.from({ length: 40 }, (_, row) => line(row).join(''));
  return { ...frame, tiles: { size: TILE, rows, legend: { x: { layer } } } };
}

/** Odd seeds are tiled. `pick` and `between` draw on from the seed. */
export function partition(seed, layer = 'wall') {
  const random = randomFrom(seed * 1009);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const between = (low, high) => low + (high - low) * random();
  const [top, thickness] = [pick(60, 120, 180, 280), pick(10, 20, 40)];
  const door = { left: WALL_X, right: WALL_X + thickness, top, bottom: top + 40 };
  const rects = [rect(WALL_X, 0, thickness, top), rect(WALL_X, door.bottom, thickness, 400 - door.bottom)];
  return { pick, between, door, ground: groundOf(rects, seed % 2 === 1, layer) };
}

/** The shortest way of a point through a door, by trying every whole height at each face of the wall. */
export function lengthThrough({ left, right, top, bottom }, a, b) {
  const [west, east] = a.x < b.x ? [a, b] : [b, a];
  let least = Infinity;
  for (let into = top; into <= bottom; into++) {
    for (let out = top; out <= bottom; out++) {
      const [entry, exit] = [
        { x: left, y: into },
        { x: right, y: out },
      ];
      least = Math.min(least, gap(west, entry) + gap(entry, exit) + gap(exit, east));
    }
  }
  return least;
}

/** Steps until `isDone`, or for `seconds`. Returns how far the agent went. */
export function travel(world, agent, seconds, isDone = () => false) {
  let length = 0;
  for (let step = 0; step < seconds / world.scene.dt && !isDone(); step++) {
    const before = { x: agent.x, y: agent.y };
    world.step();
    length += gap(before, agent);
  }
  return length;
}

/** The index of each waypoint that a species reports, and 'end' for each arrival. */
export function reportsOf(world, species, reports = []) {
  world.on('waypoint', species, (_, index) => reports.push(index));
  world.on('arrived', species, () => reports.push('end'));
  return reports;
}

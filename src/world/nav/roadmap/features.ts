// Reads the ground in a box: the walls that bound it, and the convex bends in them that routes wrap round.

import { type Box, type Image, type Outline, rectWalls, type Wall } from '../../geometry/outline.ts';
import type { Space } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';

/** The sine of a bend below which two sides count as one straight line. */
const STRAIGHT = 1e-9;

/** A convex bend round a point, over which the outward normal turns from one unit vector to another. */
export interface Arc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
}

/** The normals of the four quarters of a circle, in the order that headings grow. */
export const QUARTERS = [
  [1, 0, 0, 1],
  [0, 1, -1, 0],
  [-1, 0, 0, -1],
  [0, -1, 1, 0],
] as const;

export function quarter(x: number, y: number, radius: number, index: number): Arc {
  const [fromX, fromY, toX, toY] = QUARTERS[index];
  return { x, y, radius, fromX, fromY, toX, toY };
}

export function imagesIn(terrain: Terrain, { left, top, right, bottom }: Box): Image[] {
  if (terrain.outlines.length === 0) return [];
  return terrain.imagesNear((left + right) / 2, (top + bottom) / 2, Math.max(right - left, bottom - top) / 2);
}

export function bordersOf({ edges, x, y }: Space): Wall[] {
  return edges === 'wall' ? rectWalls(0, 0, x.size, y.size) : [];
}

/** The arcs of an outline that reach into a box. */
export function arcsOf({ walls }: Outline, box: Box): Arc[] {
  const arcs: Arc[] = [];
  walls.forEach(({ x, y, alongX, alongY, length, radius }, index) => {
    if (x + radius < box.left || x - radius > box.right || y + radius < box.top || y - radius > box.bottom) return;
    const last = walls[(index || walls.length) - 1];
    if (length === 0) arcs.push(...QUARTERS.map((_, each) => quarter(x, y, radius, each)));
    else if (last.alongX * alongY - last.alongY * alongX > STRAIGHT)
      arcs.push({ x, y, radius, fromX: last.alongY, fromY: -last.alongX, toX: alongY, toY: -alongX });
  });
  return arcs;
}

// Reads the ground in a box: the walls that bound it, and the convex bends in them that routes wrap round.

import { type Box, type Image, type Outline, outlineOf, type Wall } from '../../geometry/outline.ts';
import type { Space } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import type { TileMap } from '../../geometry/tile-map.ts';

/** The sine of a bend below which two sides count as one straight line. */
const STRAIGHT = 1e-9;
/** A link goes at most once round a wrapped world, and an agent may cut across a few of them. */
const MOST_LAPS = 8;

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

export function widen({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function meet(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

export function shifted({ left, top, right, bottom }: Box, dx: number, dy: number): Box {
  return { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy };
}

export function boxOfTiles({ size, columns, rows }: TileMap): Box {
  return { left: 0, top: 0, right: columns * size, bottom: rows * size };
}

/** The shifts by whole periods that make `moved` meet `fixed`. */
export function shiftsOnto({ x, y }: Space, moved: Box, fixed: Box): [dx: number, dy: number][] {
  if (x.period === 0) return meet(moved, fixed) ? [[0, 0]] : [];
  const shifts: [number, number][] = [];
  const [firstX, lastX] = [Math.ceil((fixed.left - moved.right) / x.period), (fixed.right - moved.left) / x.period];
  const [firstY, lastY] = [Math.ceil((fixed.top - moved.bottom) / y.period), (fixed.bottom - moved.top) / y.period];
  for (let across = firstX; across <= lastX; across++) {
    for (let down = firstY; down <= lastY; down++) shifts.push([across * x.period, down * y.period]);
  }
  return shifts;
}

/** Whether `shiftsOnto` would find any. It makes no list, which in a thin world can be a very long one. */
export function meetAnywhere({ x, y }: Space, moved: Box, fixed: Box): boolean {
  if (x.period === 0) return meet(moved, fixed);
  return (
    Math.ceil((fixed.left - moved.right) / x.period) <= (fixed.right - moved.left) / x.period &&
    Math.ceil((fixed.top - moved.bottom) / y.period) <= (fixed.bottom - moved.top) / y.period
  );
}

/** The middle two laps of a box in a wrapped world. They hold the nearest image of everything, however large it is. */
export function twoLapsOf({ x, y }: Space, box: Box): Box {
  if (x.period === 0) return box;
  const [middleX, middleY] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return {
    left: Math.max(box.left, middleX - x.period),
    top: Math.max(box.top, middleY - y.period),
    right: Math.min(box.right, middleX + x.period),
    bottom: Math.min(box.bottom, middleY + y.period),
  };
}

/** Whether a straight way winds round a wrapped world more often than a leg of any route needs to. */
export function isOverwound({ x, y }: Space, dx: number, dy: number): boolean {
  return x.period > 0 && (Math.abs(dx) > x.period * MOST_LAPS || Math.abs(dy) > y.period * MOST_LAPS);
}

export function imagesIn(terrain: Terrain, { left, top, right, bottom }: Box): Image[] {
  if (terrain.outlines.length === 0) return [];
  return terrain.imagesNear((left + right) / 2, (top + bottom) / 2, Math.max(right - left, bottom - top) / 2);
}

export function bordersOf({ edges, x, y }: Space): Wall[] {
  return edges === 'wall' ? outlineOf({ shape: 'rect', x: 0, y: 0, width: x.size, height: y.size }).walls : [];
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

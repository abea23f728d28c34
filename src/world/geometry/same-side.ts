// Keeps a body that must make way on its own side of the walls round it.

import type { Point } from '../../steer/index.ts';
import { isFree } from './fit.ts';
import { nearestSpot } from './free-spots.ts';
import type { NewWalls, Solids } from './solids.ts';
import { confine, lengthOf, shortWay } from './space.ts';

/** How much farther than the nearest spot it looks along straight lines, before it looks round corners. */
const STRAIGHT_REACH = 4;
/** The points that a flood visits. It starts again with wider steps if these do not get it out. */
const FLOOD_POINTS = 256;
const FLOOD_WIDENINGS = [1, 4, 16];
const NEIGHBOURS = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down]));

function isInView(solids: Solids, from: Point, to: Point, fresh: NewWalls): boolean {
  const { x, y } = solids.space;
  return !solids.cuts(from, shortWay(x, to.x - from.x), shortWay(y, to.y - from.y), fresh);
}

function spotInView(solids: Solids, from: Point, radius: number, within: number, fresh: NewWalls): Point | undefined {
  if (isFree(solids, from.x, from.y, radius)) return from;
  return nearestSpot(solids, from, radius, within, (spot) => isInView(solids, from, spot, fresh));
}

/** Breadth first over a lattice whose points are `pitch` apart. Null if it ran out of points, not of ground. */
function flood(solids: Solids, from: Point, radius: number, pitch: number, fresh: NewWalls): Point | undefined | null {
  const { space } = solids;
  const pointAt = (column: number, row: number): Point => ({
    x: Math.fround(confine(space.x, from.x + column * pitch)),
    y: Math.fround(confine(space.y, from.y + row * pitch)),
  });
  const queue = [[0, 0]];
  const seen = new Set([`${from.x} ${from.y}`]);
  for (let index = 0; index < queue.length; index++) {
    if (index === FLOOD_POINTS) return null;
    const [column, row] = queue[index];
    const point = pointAt(column, row);
    const spot = spotInView(solids, point, radius, pitch, fresh);
    if (spot) return spot;
    for (const [across, down] of NEIGHBOURS) {
      const next = pointAt(column + across, row + down);
      const key = `${next.x} ${next.y}`;
      if (seen.has(key) || !isInView(solids, point, next, fresh)) continue;
      seen.add(key);
      queue.push([column + across, row + down]);
    }
  }
  return undefined;
}

/**
 * `nearest`, unless a wall lies between: then the nearest spot on this side. A point inside an old wall has no side,
 * and one whose side has no room must leave it.
 */
export function onSameSide(solids: Solids, from: Point, nearest: Point, radius: number, fresh: NewWalls): Point {
  if (solids.buries(from, fresh) || isInView(solids, from, nearest, fresh)) return nearest;
  const { x, y } = solids.space;
  const distance = lengthOf(shortWay(x, nearest.x - from.x), shortWay(y, nearest.y - from.y));
  const straight = spotInView(solids, from, radius, distance * STRAIGHT_REACH, fresh);
  if (straight) return straight;
  const pitch = Math.min(Math.max(radius, distance / 2), solids.tiles?.size ?? Infinity);
  for (const widening of FLOOD_WIDENINGS) {
    const spot = flood(solids, from, radius, pitch * widening, fresh);
    if (spot !== null) return spot ?? nearest;
  }
  return nearest;
}

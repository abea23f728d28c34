// Keeps a body that must make way on its own side of the walls round it.

import { confine, lengthOf, type Position, positionOf, type Space, shortWay } from './space.ts';

/** How much farther than the nearest spot it looks along straight lines, before it looks round corners. */
const STRAIGHT_REACH = 4;
/** The points that a flood visits. It starts again with wider steps if these do not get it out. */
const FLOOD_POINTS = 256;
const FLOOD_WIDENINGS = [1, 4, 16];
const STEPS = [-1, 0, 1];

/** The ground as one body meets it. Walls that have just been put on top of it neither bury it nor cut its view. */
export interface Vicinity {
  readonly space: Space;
  readonly radius: number;
  /** A flood's first steps are no longer than this. */
  readonly longestStep: number;
  buries(point: Position): boolean;
  /** Whether the line from a point over an offset meets a wall. */
  cuts(from: Position, offset: Position): boolean;
  /** The point itself if the body is free there, or else the nearest spot that `accepts` takes. It looks at least as far as `within`. */
  nearestSpot(from: Position, within: number, accepts: (spot: Position) => boolean): Position | undefined;
}

function offsetTo({ space }: Vicinity, from: Position, to: Position): Required<Position> {
  return {
    x: shortWay(space.x, to.x - from.x),
    y: shortWay(space.y, to.y - from.y),
    z: shortWay(space.z, (to.z ?? 0) - (from.z ?? 0)),
  };
}

function isInView(ground: Vicinity, from: Position, to: Position): boolean {
  return !ground.cuts(from, offsetTo(ground, from, to));
}

function spotInView(ground: Vicinity, from: Position, within: number): Position | undefined {
  return ground.nearestSpot(from, within, (spot) => isInView(ground, from, spot));
}

/** Breadth first over a lattice whose points are `pitch` apart. Null if it ran out of points, not of ground. */
function flood(ground: Vicinity, from: Position, pitch: number): Position | undefined | null {
  const { space } = ground;
  const layers = space.isSpatial ? STEPS : [0];
  const neighbours = STEPS.flatMap((across) => STEPS.flatMap((down) => layers.map((deep) => [across, down, deep])));
  const pointAt = ([column, row, layer]: readonly number[]): Position =>
    positionOf(
      space,
      Math.fround(confine(space.x, from.x + column * pitch)),
      Math.fround(confine(space.y, from.y + row * pitch)),
      Math.fround(confine(space.z, (from.z ?? 0) + layer * pitch)),
    );
  const keyOf = ({ x, y, z }: Position): string => `${x} ${y} ${z}`;
  // In a wrapped world the lattice has no end, but past this many points it only goes over the same ground again.
  const cells = space.axes.reduce((all, axis) => all * (Math.ceil((space[axis].period || Infinity) / pitch) + 1), 1);
  const queue = [[0, 0, 0]];
  const seen = new Set([keyOf(from)]);
  for (let index = 0; index < queue.length; index++) {
    if (index === Math.min(FLOOD_POINTS, cells)) return null;
    const point = pointAt(queue[index]);
    const spot = spotInView(ground, point, pitch);
    if (spot) return spot;
    for (const step of neighbours) {
      const node = queue[index].map((count, axis) => count + step[axis]);
      const next = pointAt(node);
      if (seen.has(keyOf(next)) || !isInView(ground, point, next)) continue;
      seen.add(keyOf(next));
      queue.push(node);
    }
  }
  return undefined;
}

/**
 * `nearest`, unless a wall lies between: then the nearest spot on this side. A point inside an old wall has no side,
 * and one whose side has no room must leave it.
 */
export function onSameSide(ground: Vicinity, from: Position, nearest: Position): Position {
  if (ground.buries(from) || isInView(ground, from, nearest)) return nearest;
  const { x, y, z } = offsetTo(ground, from, nearest);
  const distance = lengthOf(x, y, z);
  const straight = spotInView(ground, from, distance * STRAIGHT_REACH);
  if (straight) return straight;
  const pitch = Math.min(Math.max(ground.radius, distance / 2), ground.longestStep);
  for (const widening of FLOOD_WIDENINGS) {
    const spot = flood(ground, from, pitch * widening);
    if (spot !== null) return spot ?? nearest;
  }
  return nearest;
}

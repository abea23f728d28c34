// Boxes, and their images in a wrapped world.

import type { Box } from '../../geometry/outline.ts';
import type { Axis, Space } from '../../geometry/space.ts';

/** A link goes at most once round a wrapped world, and an agent may cut across a few of them. */
const MOST_LAPS = 8;

export function holds(outer: Box, inner: Box): boolean {
  return (
    inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right && inner.bottom <= outer.bottom
  );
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

/** Unlike `confine`, it does not round. */
export function inFirstLap({ period }: Axis, coordinate: number): number {
  return period === 0 ? coordinate : coordinate - Math.floor(coordinate / period) * period;
}

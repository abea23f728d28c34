// The search for a free spot among many curves of inflated outlines. To cross each with every other would take
// minutes and gigabytes, so it divides the plane into squares, nearest first, and skips those that one obstacle covers.

import FlatQueue from 'flatqueue';
import type { Point } from '../../steer/index.ts';
import { spotsOn } from './inflated-outline.ts';
import { depthIn, distanceTo, type Image, overlaps, type Wall } from './outline.ts';
import { lengthOf } from './space.ts';

/** A square with no more curves than this is not divided. */
const FEW_CURVES = 12;
/** Curves that lie on each other are never parted. After this many tests for each, squares keep only their outermost. */
const TESTS_PER_CURVE = 200;
/** In half sides: a little over √2, so that rounding loses no spot on a square's edge. */
const TO_CORNER = 1.415;

interface Square extends Point {
  readonly half: number;
  /** Those of its parent. */
  readonly curves: readonly Wall[];
  readonly images: readonly Image[];
}

/** The images that block a part of the square for a body of this radius; undefined if one blocks all of it. */
function blockersOf({ x, y, half, images }: Square, radius: number): Image[] | undefined {
  const blockers = [];
  for (const image of images) {
    const [outline, dx, dy] = image;
    const depth = depthIn(outline, x - dx, y - dy) + radius;
    if (depth > half * TO_CORNER) return undefined;
    if (depth > -half * TO_CORNER) blockers.push(image);
  }
  return blockers;
}

/** As `spotsOn`, without most of the spots that `images` block. */
export function* spotsAmong(
  curves: readonly Wall[],
  images: readonly Image[],
  from: Point,
  reach: number,
  radius: number,
): Generator<Point> {
  const waiting = new FlatQueue<Square | Point>();
  const offer = (item: Square | Point, half: number): void => {
    const along = (axis: 'x' | 'y'): number => Math.max(Math.abs(item[axis] - from[axis]) - half, 0);
    const distance = lengthOf(along('x'), along('y'));
    if (distance <= reach) waiting.push(item, distance);
  };

  let testsLeft = curves.length * TESTS_PER_CURVE;
  offer({ ...from, half: reach, curves, images }, reach);
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    if (!('half' in item)) {
      yield item;
      continue;
    }
    const blockers = blockersOf(item, radius);
    if (!blockers) continue;
    const { x, y } = item;
    const around = item.half * TO_CORNER;
    const near = item.curves.filter((curve) => Math.abs(distanceTo(curve, x, y)) <= around);
    testsLeft -= item.curves.length;
    if (near.length > FEW_CURVES && testsLeft > 0) {
      const half = item.half / 2;
      for (const dx of [-half, half]) {
        for (const dy of [-half, half]) offer({ x: x + dx, y: y + dy, half, curves: near, images: blockers }, half);
      }
      continue;
    }
    if (near.length > FEW_CURVES) near.sort((a, b) => distanceTo(a, x, y) - distanceTo(b, x, y)).length = FEW_CURVES;
    for (const spot of spotsOn(near, from.x, from.y, reach)) {
      if (lengthOf(spot.x - x, spot.y - y) > around) continue;
      if (!blockers.some(([outline, dx, dy]) => overlaps(outline, spot.x - dx, spot.y - dy, radius))) offer(spot, 0);
    }
  }
}

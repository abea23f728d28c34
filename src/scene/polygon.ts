// Checks that an outline is a simple polygon: one with an inside, whose sides meet only at their shared corners.
import { errorAt, refuseAt } from './errors.ts';
import { MAX_POLYGON_POINTS } from './limits.ts';
import { readPoints } from './read-points.ts';
import type { Point } from './value-types.ts';

const MIN_POINTS = 3;
/** The sine below which three points lie on one line. It absorbs the rounding of decimals such as 0.1. */
const STRAIGHT = 1e-12;

function same(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Which side of the line from `a` to `b` the point is on: 1, -1, or 0 when on it. */
function sideOf(a: Point, b: Point, point: Point): number {
  const left = (b.x - a.x) * (point.y - a.y);
  const right = (b.y - a.y) * (point.x - a.x);
  return Math.abs(left - right) <= STRAIGHT * (Math.abs(left) + Math.abs(right)) ? 0 : Math.sign(left - right);
}

function spansOverlap(a: number, b: number, c: number, d: number): boolean {
  return Math.min(a, b) <= Math.max(c, d) && Math.min(c, d) <= Math.max(a, b);
}

/** For two sides whose spans along x overlap. */
function meeting(a: Point, b: Point, c: Point, d: Point): 'crosses' | 'touches' | undefined {
  if (!spansOverlap(a.y, b.y, c.y, d.y)) return undefined;
  const first = sideOf(a, b, c) * sideOf(a, b, d);
  const second = sideOf(c, d, a) * sideOf(c, d, b);
  if (first > 0 || second > 0) return undefined;
  return first < 0 && second < 0 ? 'crosses' : 'touches';
}

/** What is wrong with the outline, if anything, as the end of a sentence. */
function faultOf(points: readonly Point[]): string | undefined {
  const { length } = points;
  const at = (index: number): Point => points[index % length];
  const name = (index: number): string => `point ${index % length} (${at(index).x}, ${at(index).y})`;
  const side = (index: number): string => `the side from ${name(index)} to ${name(index + 1)}`;

  const twice = points.findIndex((point, index) => same(point, at(index + 1)));
  if (twice >= 0) return `${name(twice + 1)} repeats point ${twice}`;
  if (points.every((point) => sideOf(at(0), at(1), point) === 0))
    return 'it has no area, as all its points lie on one line';
  for (let index = 0; index < length; index++) {
    const [before, tip, after] = [at(index), at(index + 1), at(index + 2)];
    const doublesBack = (before.x - tip.x) * (after.x - tip.x) + (before.y - tip.y) * (after.y - tip.y) > 0;
    if (doublesBack && sideOf(tip, before, after) === 0) return `it doubles back in a spike at ${name(index + 1)}`;
  }
  const lefts = Float64Array.from(points, ({ x }, index) => Math.min(x, at(index + 1).x));
  const rights = Float64Array.from(points, ({ x }, index) => Math.max(x, at(index + 1).x));
  for (let one = 0; one < length; one++) {
    const end = one === 0 ? length - 1 : length;
    const [from, to] = [at(one), at(one + 1)];
    for (let other = one + 2; other < end; other++) {
      // Most sides lie wholly to one side, and this loop runs half a million times for the largest polygon.
      if (lefts[other] > rights[one] || rights[other] < lefts[one]) continue;
      const verb = meeting(from, to, at(other), at(other + 1));
      if (verb) return `${side(one)} ${verb} ${side(other)}`;
    }
  }
  return undefined;
}

/** Returns the corners in their order, without a closing point. */
export function readPolygon(inputs: readonly unknown[], path: string): Point[] {
  const allowed = `a list of ${MIN_POINTS} to ${MAX_POLYGON_POINTS} points, not counting a repeat of the first at the end`;
  if (inputs.length > MAX_POLYGON_POINTS + 1) refuseAt(path, inputs, allowed);
  const points = readPoints(inputs, path);
  if (points.length > 1 && same(points[0], points[points.length - 1])) points.pop();
  if (points.length < MIN_POINTS || points.length > MAX_POLYGON_POINTS) refuseAt(path, inputs, allowed);
  const fault = faultOf(points);
  if (fault)
    throw errorAt(
      path,
      `${path} must be an outline that encloses an area and does not cross or touch itself; ${fault}.`,
    );
  return points;
}

// Spheres and boxes as one kind of shape: all that lies within a radius of a box.

import {
  AXES,
  along,
  dot,
  type Extent,
  minus,
  nearestIn,
  norm,
  over,
  plus,
  type Triple,
  triple,
  withPart,
} from '../../../math/spatial/triple.ts';
import type { ResolvedObstacle } from '../../../scene/spatial/index.ts';
import type { Axis, Space } from '../space.ts';
import type { HalfSpace } from './half-spaces.ts';

/** The kernel's Solid. A box has no radius, and a sphere's `low` and `high` are both its centre. */
export interface Solid extends Extent {
  readonly radius: number;
  /** A border has none. */
  readonly obstacle?: ResolvedObstacle;
}

export function axesOf({ x, y, z }: Space): readonly Axis[] {
  return [x, y, z];
}

export function movedBy({ low, high, radius, obstacle }: Solid, shift: Triple): Solid {
  return { low: plus(low, shift, 1), high: plus(high, shift, 1), radius, obstacle };
}

/** In a wrapped world, the image whose low corner or centre is inside it. */
export function solidOf(obstacle: ResolvedObstacle, space: Space): Solid {
  const given: Triple = [obstacle.x, obstacle.y, obstacle.z];
  const low = triple((axis) => {
    const { period } = axesOf(space)[axis];
    return given[axis] - (period && Math.floor(given[axis] / period) * period);
  });
  if (obstacle.shape === 'sphere') return { low, high: low, radius: obstacle.radius, obstacle };
  return { low, high: plus(low, [obstacle.width, obstacle.height, obstacle.depth], 1), radius: 0, obstacle };
}

/** What lies beyond each face of a walled world. */
export function bordersOf(space: Space): Solid[] {
  if (space.edges !== 'wall') return [];
  const [least, most] = [triple(() => -Infinity), triple(() => Infinity)];
  return AXES.flatMap((axis) => [
    { low: least, high: withPart(most, axis, 0), radius: 0 },
    { low: withPart(least, axis, axesOf(space)[axis].size), high: most, radius: 0 },
  ]);
}

/** The outward normal of the surface nearest to a point, and how far outside it the point is: negative inside. */
function surfaceAt(solid: Solid, point: Triple): { normal: Triple; distance: number } {
  const away = minus(point, nearestIn(solid, point));
  const length = norm(away);
  if (length > 0) return { normal: over(away, length), distance: length - solid.radius };
  let [normal, depth] = [away, Infinity];
  for (const axis of AXES) {
    const [below, above] = [point[axis] - solid.low[axis], solid.high[axis] - point[axis]];
    if (Math.min(below, above) < depth) [normal, depth] = [along(axis, below < above ? -1 : 1), Math.min(below, above)];
  }
  return { normal, distance: -depth - solid.radius };
}

export function distanceTo(solid: Solid, point: Triple): number {
  return surfaceAt(solid, point).distance;
}

/** A solid is convex, so all of this half-space is `gap` or more from it. It is given from `point` as the origin. */
export function clearOf(solid: Solid, point: Triple, gap: number): HalfSpace {
  const { normal, distance } = surfaceAt(solid, point);
  return { normal, least: gap - distance };
}

/** Whether the line from a point over an offset meets it. */
export function isCut({ low, high, radius }: Solid, from: Triple, offset: Triple): boolean {
  if (radius > 0) {
    const toCentre = minus(low, from);
    const share = Math.min(Math.max(dot(toCentre, offset) / dot(offset, offset) || 0, 0), 1);
    return norm(plus(toCentre, offset, -share)) < radius;
  }
  let [enters, leaves] = [0, 1];
  for (const axis of AXES) {
    if (offset[axis] === 0) {
      if (from[axis] < low[axis] || from[axis] > high[axis]) return false;
      continue;
    }
    const [a, b] = [(low[axis] - from[axis]) / offset[axis], (high[axis] - from[axis]) / offset[axis]];
    [enters, leaves] = [Math.max(enters, Math.min(a, b)), Math.min(leaves, Math.max(a, b))];
  }
  return enters <= leaves;
}

// Points in a world whose edges may wrap. An image of a point is the point moved by whole worlds.
import { offset, type Point, type Wrap } from 'turnwise';
import type { ResolvedScene } from 'turnwise/world';

export type Space = Pick<ResolvedScene, 'width' | 'height' | 'edges'>;

export function wrapOf({ width, height, edges }: Space): Wrap | undefined {
  return edges === 'wrap' ? { width, height } : undefined;
}

/** By the shortest way, across the edges too. */
export function distanceIn(space: Space, from: Point, to: Point): number {
  const { x, y } = offset(from, to, wrapOf(space));
  return Math.hypot(x, y);
}

/** The move, by whole worlds, that brings a point nearest to another. */
export function shiftToward({ width, height, edges }: Space, point: Point, near: Point): Point {
  if (edges !== 'wrap') return { x: 0, y: 0 };
  return { x: Math.round((near.x - point.x) / width) * width, y: Math.round((near.y - point.y) / height) * height };
}

export function imageNear(space: Space, point: Point, near: Point): Point {
  const shift = shiftToward(space, point, near);
  return { x: point.x + shift.x, y: point.y + shift.y };
}

export const middleOf = ({ width, height }: Space): Point => ({ x: width / 2, y: height / 2 });

/** Every move, by whole worlds, that leaves a point within `reach` of `near` along both axes. */
export function shiftsWithin(space: Space, point: Point, near: Point, reach: Point): Point[] {
  if (space.edges !== 'wrap') return [{ x: 0, y: 0 }];
  function along(axis: 'x' | 'y', period: number): number[] {
    const gap = near[axis] - point[axis];
    const first = Math.ceil((gap - reach[axis]) / period);
    const last = Math.floor((gap + reach[axis]) / period);
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * period);
  }
  return along('x', space.width).flatMap((x) => along('y', space.height).map((y) => ({ x, y })));
}

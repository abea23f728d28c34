// The outlines of obstacles, as a scene writes them or as a world gives them back.
import { extent, max, mean, min } from 'd3-array';
import { polygonContains } from 'd3-polygon';
import type { Point } from 'turnwise';
import type { Obstacle } from 'turnwise/world';
import type { Ink, Pen } from './pen.ts';
import { type Space, shiftsWithin } from './wrap.ts';

type Disc = Point & { radius: number };

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function cornersOf(obstacle: Exclude<Obstacle, { shape: 'circle' }>): Point[] {
  if (obstacle.shape === 'rect') {
    const { x, y, width, height } = obstacle;
    return [
      { x, y },
      { x: x + width, y },
      { x: x + width, y: y + height },
      { x, y: y + height },
    ];
  }
  const points = obstacle.points.map((point) => ('x' in point ? point : { x: point[0], y: point[1] }));
  return distance(points[0], points[points.length - 1]) === 0 ? points.slice(0, -1) : points;
}

/** A disc that holds all of the points. */
export function discAround(points: readonly Point[]): Disc {
  const [x, y] = (['x', 'y'] as const).map((axis) => mean(extent(points, (point) => point[axis])) as number);
  return { x, y, radius: max(points, (point) => distance(point, { x, y })) as number };
}

export function discOf(obstacle: Obstacle): Disc {
  return obstacle.shape === 'circle' ? obstacle : discAround(cornersOf(obstacle));
}

function distanceToSide(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}

/** 0 inside it. */
function distanceTo(obstacle: Obstacle, point: Point): number {
  if (obstacle.shape === 'circle') return Math.max(distance(obstacle, point) - obstacle.radius, 0);
  const corners = cornersOf(obstacle);
  const pairs = corners.map(({ x, y }): [number, number] => [x, y]);
  if (polygonContains(pairs, [point.x, point.y])) return 0;
  return min(corners, (corner, index) => distanceToSide(point, corners.at(index - 1) as Point, corner)) as number;
}

/**
 * The index of the topmost obstacle that a point is on, or else of the nearest within `reach`, or -1.
 * A part that lies across a wrapped edge counts where it shows.
 */
export function obstacleAt(space: Space, obstacles: readonly Obstacle[], point: Point, reach: number): number {
  const gaps = obstacles.map((obstacle) => {
    const disc = discOf(obstacle);
    const far = disc.radius + reach;
    const shifts = shiftsWithin(space, point, disc, { x: far, y: far });
    return min(shifts, ({ x, y }) => distanceTo(obstacle, { x: point.x + x, y: point.y + y })) ?? Infinity;
  });
  const least = min(gaps) ?? Infinity;
  return least <= reach ? gaps.lastIndexOf(least) : -1;
}

export function drawObstacle(pen: Pen, obstacle: Obstacle, ink: Ink): void {
  const disc = discOf(obstacle);
  pen.acrossEdges(disc, disc.radius, () => {
    if (obstacle.shape === 'circle') pen.circle(obstacle, obstacle.radius, ink);
    else pen.polygon(cornersOf(obstacle), ink);
  });
}

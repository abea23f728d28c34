// The outlines of obstacles, as a scene writes them or as a world gives them back.
import { polygonContains } from 'd3-polygon';
import type { Point } from 'turnwise';
import type { Obstacle } from 'turnwise/world';
import type { Ink, Pen } from './pen.ts';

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

export function encloses(obstacle: Obstacle, { x, y }: Point): boolean {
  if (obstacle.shape === 'circle') return distance(obstacle, { x, y }) <= obstacle.radius;
  const corners = cornersOf(obstacle).map((corner): [number, number] => [corner.x, corner.y]);
  return polygonContains(corners, [x, y]);
}

export function drawObstacle(pen: Pen, obstacle: Obstacle, ink: Ink): void {
  if (obstacle.shape === 'circle') pen.circle(obstacle, obstacle.radius, ink);
  else pen.polygon(cornersOf(obstacle), ink);
}

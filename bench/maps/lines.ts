import type { Point } from 'turnwise';

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function lengthOf(points: Point[]): number {
  return points.slice(1).reduce((sum, point, index) => sum + distance(points[index], point), 0);
}

/** `count` points, `spacing` units apart along a route from its start. Any that are left over lie on its end. */
export function pointsAlong(points: Point[], spacing: number, count: number): Point[] {
  const places: Point[] = [];
  let ahead = 0;
  for (let index = 1; index < points.length; index++) {
    const length = distance(points[index - 1], points[index]);
    for (; ahead < length && places.length < count; ahead += spacing) {
      places.push(between(points[index - 1], points[index], ahead / length));
    }
    ahead -= length;
  }
  return Array.from({ length: count }, (_, index) => places[index] ?? points[points.length - 1]);
}

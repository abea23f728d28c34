// An obstacle as the sides and circles that bound it.

import type { ResolvedObstacle } from '../../scene/index.ts';
import type { Point } from '../../steer/index.ts';
import { lengthOf } from './space.ts';

/** The kernel's Wall: a side with the solid where headings grow toward from its direction, or a circle. */
export interface Wall extends Point {
  alongX: number;
  alongY: number;
  length: number;
  radius: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Outline extends Box {
  /** In order round the obstacle. */
  walls: Wall[];
}

/** An outline, and how far one of its images is moved. */
export type Image = [outline: Outline, shiftX: number, shiftY: number];

export function boxAround(boxes: readonly Box[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of boxes) {
    box.left = Math.min(box.left, left);
    box.top = Math.min(box.top, top);
    box.right = Math.max(box.right, right);
    box.bottom = Math.max(box.bottom, bottom);
  }
  return box;
}

export function boxOf({ x, y, alongX, alongY, length, radius }: Wall): Box {
  return {
    left: x + Math.min(alongX * length, 0) - radius,
    top: y + Math.min(alongY * length, 0) - radius,
    right: x + Math.max(alongX * length, 0) + radius,
    bottom: y + Math.max(alongY * length, 0) + radius,
  };
}

function sidesOf(points: readonly Point[]): Wall[] {
  const [origin] = points;
  const after = (list: readonly Point[], index: number): Point => list[(index + 1) % list.length];
  const area = points.reduce((sum, { x, y }, index) => {
    const next = after(points, index);
    return sum + (x - origin.x) * (next.y - origin.y) - (y - origin.y) * (next.x - origin.x);
  }, 0);
  return (area > 0 ? points : points.toReversed()).map(({ x, y }, index, ordered) => {
    const dx = after(ordered, index).x - x;
    const dy = after(ordered, index).y - y;
    const length = lengthOf(dx, dy);
    return { x, y, alongX: dx / length, alongY: dy / length, length, radius: 0 };
  });
}

export function rectWalls(left: number, top: number, right: number, bottom: number): Wall[] {
  return sidesOf([
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ]);
}

function wallsOf(obstacle: ResolvedObstacle): Wall[] {
  if (obstacle.shape === 'polygon') return sidesOf(obstacle.points);
  const { x, y } = obstacle;
  if (obstacle.shape === 'circle') return [{ x, y, alongX: 0, alongY: 0, length: 0, radius: obstacle.radius }];
  return rectWalls(x, y, x + obstacle.width, y + obstacle.height);
}

const outlines = new WeakMap<ResolvedObstacle, Outline>();

/** The same object each time, so that caches can know an obstacle by it. */
export function outlineOf(obstacle: ResolvedObstacle): Outline {
  const known = outlines.get(obstacle);
  if (known) return known;
  const walls = wallsOf(obstacle);
  const outline = { walls, ...boxAround(walls.map(boxOf)) };
  outlines.set(obstacle, outline);
  return outline;
}

/** The direction to a point from the nearest part of a wall. */
export function normalAt(wall: Wall, x: number, y: number): Point {
  const along = Math.min(Math.max((x - wall.x) * wall.alongX + (y - wall.y) * wall.alongY, 0), wall.length);
  const [dx, dy] = [x - wall.x - along * wall.alongX, y - wall.y - along * wall.alongY];
  const distance = lengthOf(dx, dy);
  return distance > 0 ? { x: dx / distance, y: dy / distance } : { x: wall.alongY, y: -wall.alongX };
}

/** Whether the line from a point over an offset passes through a side or a circle. */
export function crosses(wall: Wall, x: number, y: number, dx: number, dy: number): boolean {
  const [fromX, fromY] = [x - wall.x, y - wall.y];
  if (wall.length === 0) {
    const share = Math.min(Math.max(-(fromX * dx + fromY * dy) / (dx * dx + dy * dy), 0), 1);
    return lengthOf(fromX + dx * share, fromY + dy * share) < wall.radius;
  }
  const share = (fromX * wall.alongY - fromY * wall.alongX) / (dy * wall.alongX - dx * wall.alongY);
  const along = (fromX + dx * share) * wall.alongX + (fromY + dy * share) * wall.alongY;
  return share > 0 && share <= 1 && along >= 0 && along <= wall.length;
}

/** From a point to a side, or to a circle's rim: negative inside the circle. */
export function distanceTo(wall: Wall, x: number, y: number): number {
  const along = Math.min(Math.max((x - wall.x) * wall.alongX + (y - wall.y) * wall.alongY, 0), wall.length);
  return lengthOf(x - wall.x - along * wall.alongX, y - wall.y - along * wall.alongY) - wall.radius;
}

/** Whether a disc overlaps the obstacle, or lies inside it. */
export function overlaps({ walls }: Outline, x: number, y: number, radius: number): boolean {
  let inside = false;
  for (let index = 0; index < walls.length; index++) {
    const wall = walls[index];
    if (distanceTo(wall, x, y) < radius) return true;
    // A ray toward +x crosses the outline an odd number of times from inside.
    const spans = wall.y > y !== walls[(index + 1) % walls.length].y > y;
    if (spans && x < wall.x + ((y - wall.y) * wall.alongX) / wall.alongY) inside = !inside;
  }
  return inside;
}

/** How far a point is inside the obstacle: negative outside it. */
export function depthIn(outline: Outline, x: number, y: number): number {
  let nearest = Infinity;
  for (const wall of outline.walls) nearest = Math.min(nearest, Math.abs(distanceTo(wall, x, y)));
  return overlaps(outline, x, y, 0) ? nearest : -nearest;
}

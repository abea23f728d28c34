// The nearest free spot lies on the rim of the blocked region: at the foot of the point on one rim, or where two cross.

import type { Point } from '../../steer/index.ts';
import { lengthOf } from '../space.ts';
import { distanceTo, type Wall } from './outline.ts';

/** A side moved out by `gap`, and the circle round its start. Rims have the form of walls, so they measure alike. */
export function rimsOf(wall: Wall, gap: number): Wall[] {
  const corner = { x: wall.x, y: wall.y, alongX: 0, alongY: 0, length: 0, radius: wall.radius + gap };
  if (wall.length === 0) return [corner];
  return [corner, { ...wall, x: wall.x + wall.alongY * gap, y: wall.y - wall.alongX * gap }];
}

function pointAlong(line: Wall, along: number): Point {
  return { x: line.x + line.alongX * along, y: line.y + line.alongY * along };
}

function footOn(rim: Wall, x: number, y: number): Point {
  const dx = x - rim.x;
  const dy = y - rim.y;
  if (rim.length > 0) return pointAlong(rim, Math.min(Math.max(dx * rim.alongX + dy * rim.alongY, 0), rim.length));
  const distance = lengthOf(dx, dy);
  if (distance === 0) return { x: rim.x + rim.radius, y: rim.y };
  return { x: rim.x + (dx / distance) * rim.radius, y: rim.y + (dy / distance) * rim.radius };
}

/** How far along an endless line it crosses a rim. Rims that do not meet give NaN. */
function crossingsAlong(line: Wall, rim: Wall): number[] {
  const dx = rim.x - line.x;
  const dy = rim.y - line.y;
  if (rim.length > 0)
    return [(dx * rim.alongY - dy * rim.alongX) / (line.alongX * rim.alongY - line.alongY * rim.alongX)];
  const aside = dx * line.alongY - dy * line.alongX;
  const half = Math.sqrt(rim.radius * rim.radius - aside * aside);
  return [-half, half].map((change) => dx * line.alongX + dy * line.alongY + change);
}

function crossings(a: Wall, b: Wall): Point[] {
  if (a.length === 0 && b.length > 0) return crossings(b, a);
  if (a.length > 0) {
    const onLine = crossingsAlong(a, b).filter((along) => along >= 0 && along <= a.length);
    return onLine.map((along) => pointAlong(a, along));
  }
  // Two circles cross on a line square to the one between their centres.
  const apart = lengthOf(b.x - a.x, b.y - a.y);
  if (!(apart > 0 && apart <= a.radius + b.radius)) return [];
  const between = { ...a, alongX: (b.x - a.x) / apart, alongY: (b.y - a.y) / apart };
  const middle = pointAlong(between, (apart * apart + a.radius * a.radius - b.radius * b.radius) / (2 * apart));
  const chord = { ...a, ...middle, alongX: -between.alongY, alongY: between.alongX };
  return crossingsAlong(chord, a).map((along) => pointAlong(chord, along));
}

/** The places within `reach` where the nearest free spot could be, nearest first. */
export function spotsOn(rims: readonly Wall[], x: number, y: number, reach: number): Point[] {
  const near = rims.filter((rim) => Math.abs(distanceTo(rim, x, y)) <= reach);
  const spots = near.flatMap((rim, index) => [
    footOn(rim, x, y),
    ...near.slice(0, index).flatMap((other) => crossings(rim, other)),
  ]);
  return spots
    .map((spot) => ({ x: spot.x, y: spot.y, distance: lengthOf(spot.x - x, spot.y - y) }))
    .filter(({ distance }) => distance <= reach)
    .sort((a, b) => a.distance - b.distance);
}

// An obstacle's outline, inflated by a body's radius, is made of curves: lines and circles. The nearest free spot lies
// on them: at the foot of the point on one curve, or where two cross.

import type { Point } from '../../steer/index.ts';
import { distanceTo, type Wall } from './outline.ts';
import { lengthOf } from './space.ts';

/** A side moved out by `gap`, and the circle round its start. Curves have the form of walls, so they measure alike. */
export function inflate(wall: Wall, gap: number): Wall[] {
  const corner = { x: wall.x, y: wall.y, alongX: 0, alongY: 0, length: 0, radius: wall.radius + gap };
  if (wall.length === 0) return [corner];
  return [corner, { ...wall, x: wall.x + wall.alongY * gap, y: wall.y - wall.alongX * gap }];
}

function pointAlong(line: Wall, along: number): Point {
  return { x: line.x + line.alongX * along, y: line.y + line.alongY * along };
}

function footOn(curve: Wall, x: number, y: number): Point {
  const dx = x - curve.x;
  const dy = y - curve.y;
  if (curve.length > 0)
    return pointAlong(curve, Math.min(Math.max(dx * curve.alongX + dy * curve.alongY, 0), curve.length));
  const distance = lengthOf(dx, dy);
  if (distance === 0) return { x: curve.x + curve.radius, y: curve.y };
  return { x: curve.x + (dx / distance) * curve.radius, y: curve.y + (dy / distance) * curve.radius };
}

/** How far along an endless line it crosses a curve. Curves that do not meet give NaN. */
function crossingsAlong(line: Wall, curve: Wall): number[] {
  const dx = curve.x - line.x;
  const dy = curve.y - line.y;
  if (curve.length > 0)
    return [(dx * curve.alongY - dy * curve.alongX) / (line.alongX * curve.alongY - line.alongY * curve.alongX)];
  const aside = dx * line.alongY - dy * line.alongX;
  const half = Math.sqrt(curve.radius * curve.radius - aside * aside);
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
export function spotsOn(curves: readonly Wall[], x: number, y: number, reach: number): Point[] {
  const near = curves.filter((curve) => Math.abs(distanceTo(curve, x, y)) <= reach);
  const spots = near.flatMap((curve, index) => [
    footOn(curve, x, y),
    ...near.slice(0, index).flatMap((other) => crossings(curve, other)),
  ]);
  return spots
    .map((spot) => ({ x: spot.x, y: spot.y, distance: lengthOf(spot.x - x, spot.y - y) }))
    .filter(({ distance }) => distance <= reach)
    .sort((a, b) => a.distance - b.distance);
}

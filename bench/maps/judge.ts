// Measures a route against the tiles. It shares no code with the library, so that a fault there cannot hide itself.

import type { Point } from 'turnwise';
import { between, distance } from './lines.ts';
import { type Grid, isOpen, TILE } from './map.ts';

/** The error in units that is put down to rounding. */
export const ROUNDING = 0.01;

export function joins(points: Point[], from: Point, to: Point, slack = ROUNDING): boolean {
  return points.length > 0 && distance(points[0], from) <= slack && distance(points[points.length - 1], to) <= slack;
}

function pointToSegment(point: Point, a: Point, b: Point): number {
  const along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  return distance(point, along <= 0 ? a : between(a, b, Math.min(along / distance(a, b) ** 2, 1)));
}

function segmentToTile(a: Point, b: Point, column: number, row: number): number {
  const [left, top, right, bottom] = [column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE];
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => ({ x, y })));
  const sides = corners.map(({ x, y }) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
  const meetsAcross = Math.max(a.x, b.x) >= left && Math.min(a.x, b.x) <= right;
  const meetsDown = Math.max(a.y, b.y) >= top && Math.min(a.y, b.y) <= bottom;
  if (meetsAcross && meetsDown && Math.min(...sides) <= 0 && Math.max(...sides) >= 0) return 0;
  const ends = [a, b].map(({ x, y }) => Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)));
  return Math.min(...ends, ...corners.map((corner) => pointToSegment(corner, a, b)));
}

function depthOfPiece(grid: Grid, a: Point, b: Point, radius: number): number {
  const first = (p: number, q: number): number => Math.floor((Math.min(p, q) - radius) / TILE);
  const last = (p: number, q: number): number => Math.floor((Math.max(p, q) + radius) / TILE);
  let depth = 0;
  for (let row = first(a.y, b.y); row <= last(a.y, b.y); row++) {
    for (let column = first(a.x, b.x); column <= last(a.x, b.x); column++) {
      if (!isOpen(grid, column, row)) depth = Math.max(depth, radius - segmentToTile(a, b, column, row));
    }
  }
  return depth;
}

/** How far a disc that follows the points reaches into a wall or over the border: from 0, up to its radius. */
export function depthInWalls(grid: Grid, points: Point[], radius: number): number {
  let depth = 0;
  for (const [index, b] of points.entries()) {
    if (!Number.isFinite(b.x + b.y)) return radius;
    const a = points[Math.max(index - 1, 0)];
    // Short pieces have few tiles round them.
    const pieces = Math.max(Math.ceil(distance(a, b) / TILE), 1);
    for (let piece = 0; piece < pieces; piece++) {
      const [start, end] = [between(a, b, piece / pieces), between(a, b, (piece + 1) / pieces)];
      depth = Math.max(depth, depthOfPiece(grid, start, end, radius));
    }
  }
  return depth;
}

// The search for a free spot among many curves of inflated outlines. To cross each with every other would take
// minutes and gigabytes, so it divides the plane into squares, nearest first, and skips those that one obstacle covers.
// Tiles give their curves only to squares of about their own size, so a search never lists the faces of a whole map.

import FlatQueue from 'flatqueue';
import type { Point } from '../../steer/index.ts';
import { inflate, spotsOn } from './inflated-outline.ts';
import { depthIn, distanceTo, type Image, overlaps, type Wall } from './outline.ts';
import type { SolidTiles } from './solid-tiles.ts';
import { lengthOf, type Space } from './space.ts';

/** A square with no more curves than this is not divided. */
const FEW_CURVES = 12;
/** Curves that lie on each other are never parted. After this many tests for each, squares keep only their outermost. */
const TESTS_PER_CURVE = 200;
/** Fewer, since each face is handed to several squares. */
const TESTS_PER_FACE = 40;
/** As a share of the gap. A body far larger than the tiles would otherwise line its whole rim with their squares. */
const LEAST_TILE_SQUARE = 1 / 32;
/** In half sides: a little over √2, so that rounding loses no spot on a square's edge. */
const TO_CORNER = 1.415;

/** What is in the way. */
export interface Surroundings {
  readonly space: Space;
  /** Those of the obstacles and the borders. */
  readonly curves: readonly Wall[];
  readonly images: readonly Image[];
  readonly tiles: SolidTiles | undefined;
  /** How far the faces of the tiles are to be moved out. */
  readonly gap: number;
}

interface Square extends Point {
  readonly half: number;
  /** Those of its parent. */
  readonly curves: readonly Wall[];
  readonly images: readonly Image[];
  /** Those whose curves are not yet among `curves`. */
  readonly tiles: SolidTiles | undefined;
}

/** The images that block a part of the square for a body of this radius; undefined if one blocks all of it. */
function blockersOf({ x, y, half, images }: Square, radius: number): Image[] | undefined {
  const blockers = [];
  for (const image of images) {
    const [outline, dx, dy] = image;
    const depth = depthIn(outline, x - dx, y - dy) + radius;
    if (depth > half * TO_CORNER) return undefined;
    if (depth > -half * TO_CORNER) blockers.push(image);
  }
  return blockers;
}

function isCoveredByTiles({ x, y, half, tiles }: Square, radius: number): boolean {
  const reach = radius - half * TO_CORNER;
  return !!tiles && (tiles.covers(x, y, half) || (reach > 0 && tiles.overlaps(x, y, reach)));
}

/** Whether it is so far round a wrapped world that a nearer square holds the same tiles. */
function isLapAway({ x, y, half, tiles }: Square, space: Space, from: Point): boolean {
  if (!tiles || space.edges !== 'wrap') return false;
  return Math.abs(x - from.x) - half > space.x.period || Math.abs(y - from.y) - half > space.y.period;
}

function isOutside({ x, y, half }: Square, space: Space): boolean {
  return space.edges === 'wall' && Math.min(x, y, space.x.size - x, space.y.size - y) < -half;
}

/** As `spotsOn`, without most of the spots where a body of this radius is blocked. */
export function* spotsAmong(
  { space, curves, images, tiles, gap }: Surroundings,
  from: Point,
  reach: number,
  radius: number,
): Generator<Point> {
  const waiting = new FlatQueue<Square | Point>();
  const offer = (item: Square | Point, half: number): void => {
    const along = (axis: 'x' | 'y'): number => Math.max(Math.abs(item[axis] - from[axis]) - half, 0);
    const distance = lengthOf(along('x'), along('y'));
    if (distance <= reach) waiting.push(item, distance);
  };

  // Where rounding is coarser than the tiles, no smaller square could be told to be covered.
  const tileHalf = Math.max(tiles?.size ?? 0, gap - radius, gap * LEAST_TILE_SQUARE);
  let testsLeft = curves.length * TESTS_PER_CURVE;
  offer({ ...from, half: reach, curves, images, tiles }, reach);
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    if (!('half' in item)) {
      yield item;
      continue;
    }
    const blockers = blockersOf(item, radius);
    if (!blockers || isOutside(item, space) || isLapAway(item, space, from) || isCoveredByTiles(item, radius)) continue;
    const { x, y } = item;
    const around = item.half * TO_CORNER;
    const isNearTiles = item.tiles?.isNear(x, y, around + gap) ?? false;
    const tilesLeft = isNearTiles && item.half > tileHalf ? item.tiles : undefined;
    const faces = isNearTiles && !tilesLeft ? (item.tiles?.facesNear(x, y, around + gap) ?? []) : [];
    const all = faces.length > 0 ? [...item.curves, ...faces.flatMap((face) => inflate(face, gap))] : item.curves;
    // Round a body far larger than the tiles, nearly all of the curves lie just inside the circle of some corner.
    if (all.some((curve) => curve.length === 0 && distanceTo(curve, x, y) < radius - gap - around)) continue;
    const near = all.filter((curve) => Math.abs(distanceTo(curve, x, y)) <= around);
    if (!tilesLeft) testsLeft += faces.length * TESTS_PER_FACE - item.curves.length;
    if (tilesLeft || (near.length > FEW_CURVES && testsLeft > 0)) {
      const half = item.half / 2;
      for (const dx of [-half, half]) {
        for (const dy of [-half, half])
          offer({ x: x + dx, y: y + dy, half, curves: near, images: blockers, tiles: tilesLeft }, half);
      }
      continue;
    }
    if (near.length > FEW_CURVES) near.sort((a, b) => distanceTo(a, x, y) - distanceTo(b, x, y)).length = FEW_CURVES;
    for (const spot of spotsOn(near, from.x, from.y, reach)) {
      if (lengthOf(spot.x - x, spot.y - y) > around) continue;
      if (!blockers.some(([outline, dx, dy]) => overlaps(outline, spot.x - dx, spot.y - dy, radius))) offer(spot, 0);
    }
  }
}

// The wall that a search has found so far, and the tests of faces and corners that improve on it.

import { lengthOf } from './plane';

/** Motion this close to parallel with a wall, in radians, slides along it. */
const GRAZING: f64 = 1e-9;
/** The cosine above which two walls face the same way. */
const SAME_FACING: f64 = 0.95;

/** The id of a border. An obstacle's is above it, and a tile's is the complement of its index. */
// @shared
export const BORDER: i32 = 0;

/** A share of the way for a cast, and a distance for a clearance. */
export let best: f64 = 0;
/** Outward. */
export let normalX: f64 = 0;
export let normalY: f64 = 0;
export let wallId: i32 = 0;

export function startSearch(limit: f64): void {
  best = limit;
}

export function found(value: f64, x: f64, y: f64, id: i32): void {
  best = value;
  normalX = x;
  normalY = y;
  wallId = id;
}

/** A move that closes on a wall by no more than this does not meet it. */
export function leastClosing(dx: f64, dy: f64): f64 {
  return GRAZING * (abs(dx) + abs(dy));
}

/** The share of the way at which a disc `gap` in front of a line, closing on it by `closing`, touches it. */
export function touchesAt(gap: f64, closing: f64): f64 {
  return max(gap, 0) / closing;
}

/** Casts a point at (x, y) from a corner, which it must stay `reach` away from. */
// @inline
export function castCorner(x: f64, y: f64, dx: f64, dy: f64, reach: f64, least: f64, id: i32): void {
  const toward = -(x * dx + y * dy);
  if (toward <= 0) return;
  const across = x * dy - y * dx;
  const room = (dx * dx + dy * dy) * reach * reach - across * across;
  if (room <= 0 || toward <= least * reach) return;
  const share = touchesAt(x * x + y * y - reach * reach, toward + sqrt(room));
  if (share >= best) return;
  const hitX = x + dx * share;
  const hitY = y + dy * share;
  const distance = lengthOf(hitX, hitY);
  found(share, hitX / distance, hitY / distance, id);
}

/** Takes a wall at a distance, with the normal (x, y), unless it faces along (skipX, skipY). */
export function offer(distance: f64, x: f64, y: f64, skipX: f64, skipY: f64, id: i32): void {
  if (distance < best && x * skipX + y * skipY < SAME_FACING) found(distance, x, y, id);
}

/** The share of the way at which a coordinate reaches the near end of a span that it is heading for. */
export function entersAt(from: f64, change: f64, low: f64, high: f64): f64 {
  return change === 0 ? -Infinity : min((low - from) / change, (high - from) / change);
}

/** In a wrapped world, one period each way holds the nearest image of every wall. */
export function searchReach(reach: f64, period: f32): f64 {
  return period > 0 ? min(reach, f64(period)) : reach;
}

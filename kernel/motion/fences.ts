// Keeps pushes out of fixed agents. A contact yields to enough pressure, so a crowd would squeeze its front row
// between two of them. A fence is the tangent to one, and yields to nothing but a wall.

import { idOf, read, readLanes } from '../core/context';
import { findRuns, runCount, runEnd, runStart } from '../core/grid';
import { Field, LANES, Species } from '../core/layout';
import { dot, lengthOf, offsetsX, offsetsY, vectorOf, xOf, yOf } from '../core/plane';
import { partingDirection } from '../core/random';
import { bodyOf, fenceOf, LONGEST_PUSH, MOST_FENCES, Plane, wallOf } from './body';

/** Only a heap of fixed agents has more within reach, and then any of them will do. */
const MOST_CANDIDATES: i32 = 1024;
/** In sums of radii: two that are nearer than this are on one spot. */
const ONE_SPOT: f32 = 1e-6;
/** The sine below which two planes are parallel. */
const PARALLEL: f32 = 1e-3;

/** The place for a fence with this gap, or -1 if all are taken by closer ones. */
function placeFor(species: Species, row: i32, gap: f32): i32 {
  const body = bodyOf(species, row);
  if (i32(body.fenceCount) < MOST_FENCES) return body.fenceCount++;
  let widest = gap;
  let loosest = -1;
  for (let index = 0; index < MOST_FENCES; index++) {
    if (fenceOf(species, row, index).gap <= widest) continue;
    widest = fenceOf(species, row, index).gap;
    loosest = index;
  }
  return loosest;
}

function addFence(species: Species, row: i32, others: Species, otherRow: i32, dx: f32, dy: f32): void {
  const touch = species.radius + others.radius;
  const distance = lengthOf(dx, dy);
  const index = placeFor(species, row, distance - touch);
  if (index < 0) return;
  const toward =
    distance > touch * ONE_SPOT
      ? vectorOf(dx / distance, dy / distance)
      : partingDirection(idOf(species, row), idOf(others, otherRow));
  const fence = fenceOf(species, row, index);
  fence.x = -xOf(toward);
  fence.y = -yOf(toward);
  fence.gap = distance - touch;
}

/** Notes the closest agents of a fixed species that a push could bring a sorted row against. */
export function addFences(species: Species, row: i32, others: Species): void {
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const reach = others.radius + species.radius * (1 + LONGEST_PUSH);
  let found = 0;
  findRuns(others, x, y, reach, reach);
  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run), end = runEnd(run); first < end && found < MOST_CANDIDATES; first += LANES) {
      const dx = offsetsX(readLanes(others, Field.X, first), x);
      const dy = offsetsY(readLanes(others, Field.Y, first), y);
      const near = bitsOf(dot(dx, dy, dx, dy) < splat(reach * reach)) & firstLanes(end - first);
      found += popcnt(near);
      for (let lanes = near; lanes; lanes &= lanes - 1) {
        addFence(species, row, others, first + ctz(lanes), laneOf(dx, ctz(lanes)), laneOf(dy, ctz(lanes)));
      }
    }
  }
}

/** Its fences, and then its walls. */
function planeOf(species: Species, row: i32, index: i32): Plane {
  const body = bodyOf(species, row);
  const fences = i32(body.fenceCount);
  return index < fences ? fenceOf(species, row, index) : wallOf(body, index - fences);
}

/**
 * The push nearest to the wanted one that respects every fence and wall. Each plane that the answer so far breaks
 * must hold the new answer, so only a stretch of that line is searched. Where planes conflict, it takes the middle.
 */
export function keepOut(species: Species, row: i32, wantedX: f32, wantedY: f32): v128 {
  const body = bodyOf(species, row);
  const fences = i32(body.fenceCount);
  let x = wantedX;
  let y = wantedY;
  for (let index = 0; index < fences + i32(body.wallCount); index++) {
    const plane = planeOf(species, row, index);
    if (x * plane.x + y * plane.y + plane.gap >= 0) continue;
    let least: f32 = -Infinity;
    let most: f32 = Infinity;
    let out = -plane.gap;
    for (let earlier = 0; earlier < index; earlier++) {
      const other = planeOf(species, row, earlier);
      const slope = plane.x * other.y - plane.y * other.x;
      const room = other.gap - plane.gap * (plane.x * other.x + plane.y * other.y);
      if (slope > PARALLEL) least = max(least, -room / slope);
      else if (slope < -PARALLEL) most = min(most, -room / slope);
      else if (index < fences) out = min(out, room / 2 - plane.gap);
    }
    const along = least > most ? (least + most) / 2 : min(max(plane.x * wantedY - plane.y * wantedX, least), most);
    x = plane.x * out - plane.y * along;
    y = plane.y * out + plane.x * along;
  }
  const longest = species.radius * LONGEST_PUSH;
  const scale = longest / max(lengthOf(x, y), longest);
  return vectorOf(x * scale, y * scale);
}

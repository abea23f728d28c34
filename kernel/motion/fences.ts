// Keeps pushes out of fixed agents. A contact yields to enough pressure, so a crowd would squeeze its front row
// between two of them. A fence is the tangent to one, and yields to nothing but a wall.

import { idOf, read, readLanes, readLanesZ, readZ } from '../core/context';
import { findRuns, runCount, runEnd, runStart } from '../core/grid';
import { Field, LANES, Species } from '../core/layout';
import { partingDirection } from '../core/random';
import { dot, lengthOfVector, offsetsX, offsetsY, offsetsZ, vectorOf, xOf, yOf } from '../core/space';
import { nearestBehindLines } from '../planar/fences';
import { nearestBehindPlanes } from '../spatial/fences';
import { bodyOf, fenceOf, LONGEST_PUSH, MOST_FENCES, setPlane } from './body';

/** Only a heap of fixed agents has more within reach, and then any of them will do. */
const MOST_CANDIDATES: i32 = 1024;
/** In sums of radii: two that are nearer than this are on one spot. */
const ONE_SPOT: f32 = 1e-6;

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

function addFence(species: Species, row: i32, others: Species, otherRow: i32, offset: v128): void {
  const touch = species.radius + others.radius;
  const distance = lengthOfVector(offset);
  const index = placeFor(species, row, distance - touch);
  if (index < 0) return;
  const toward =
    distance > touch * ONE_SPOT
      ? offset / splat(distance)
      : partingDirection(idOf(species, row), idOf(others, otherRow));
  setPlane(fenceOf(species, row, index), -toward, distance - touch);
}

/** Notes the closest agents of a fixed species that a push could bring a sorted row against. */
export function addFences(species: Species, row: i32, others: Species): void {
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const z = readZ(species, Field.Z, row);
  const reach = others.radius + species.radius * (1 + LONGEST_PUSH);
  let found = 0;
  findRuns(others, x, y, z, reach);
  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run), end = runEnd(run); first < end && found < MOST_CANDIDATES; first += LANES) {
      const dx = offsetsX(readLanes(others, Field.X, first), x);
      const dy = offsetsY(readLanes(others, Field.Y, first), y);
      const dz = offsetsZ(readLanesZ(others, Field.Z, first), z);
      const near = bitsOf(dot(dx, dy, dz, dx, dy, dz) < splat(reach * reach)) & firstLanes(end - first);
      found += popcnt(near);
      for (let lanes = near; lanes; lanes &= lanes - 1) {
        const lane = ctz(lanes);
        addFence(species, row, others, first + lane, vectorOf(laneOf(dx, lane), laneOf(dy, lane), laneOf(dz, lane)));
      }
    }
  }
}

/** The push nearest to the wanted one that respects every fence and wall, and is not too long. */
export function keepOut(species: Species, row: i32, wanted: v128): v128 {
  const push = SPATIAL
    ? nearestBehindPlanes(species, row, wanted)
    : nearestBehindLines(species, row, xOf(wanted), yOf(wanted));
  const longest = species.radius * LONGEST_PUSH;
  return push * splat(longest / max(lengthOfVector(push), longest));
}

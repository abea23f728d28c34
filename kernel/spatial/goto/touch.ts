// Whom a solid agent on a journey touches. In the plane that is found while it looks ahead, which in space it does not.

import { idOf, read, readLanes, write } from '../../core/context';
import { findRuns, runCount, runEnd, runStart } from '../../core/grid';
import { Group } from '../../core/group';
import { Field, LANES, Species } from '../../core/layout';
import { Purpose, uniformFor } from '../../core/random';
import { solidSpecies } from '../../core/solids';
import { dot, dotOfVectors, lengthOfVector, offsetsX, offsetsY, offsetsZ, vectorOf } from '../../core/space';
import { Journey, JourneyField, journeyOf, Touch } from '../../steer/rules/goto/journey';
import { upOf } from '../attitude';
import { crossOfVectors } from '../directions';

/** In its own radii: the widest gap that counts as touching. */
const TOUCHING: f32 = 0.15;
/** In sums of radii: one that is this near the end of its way is on it. */
const ON_THE_END: f32 = 1.1;
/** In a crush, it looks at about this many others. */
const MOST_CANDIDATES: i32 = 192;
/** The cosine from its way within which a stranger is squarely ahead, so that pushing on would not get it past. */
const SQUARELY: f32 = 0.8;
/** The sine within which that one is dead ahead, and so on no side. */
const DEAD_AHEAD: f32 = 1e-3;

let touch = Touch.Nobody;
/** The direction of the stranger that is most squarely ahead, and its cosine from the way. */
let blocker = splat(0);
let blocking: f32 = 0;

function goalAt(species: Species, row: i32): v128 {
  return vectorOf(
    journeyOf(species, JourneyField.GoalX, row),
    journeyOf(species, JourneyField.GoalY, row),
    journeyOf(species, JourneyField.GoalZ, row),
  );
}

function meet(species: Species, row: i32, others: Species, otherRow: i32, offset: v128, way: v128, left: f32): void {
  const journey = i32(journeyOf(others, JourneyField.Journey, otherRow));
  const isFellow = journey !== Journey.None && !anyOf(goalAt(others, otherRow) !== goalAt(species, row));
  if (isFellow && journey >= Journey.Sealed) touch = Touch.Settled;
  else if (touch === Touch.Nobody) touch = Touch.Somebody;
  if (isFellow) return;

  const isStaying = journey === Journey.None || journey >= Journey.Sealed;
  if (isStaying && lengthOfVector(offset - way * splat(left)) < (species.radius + others.radius) * ON_THE_END) {
    if (touch !== Touch.Settled) touch = Touch.Occupant;
    return;
  }
  const direction = offset / splat(lengthOfVector(offset));
  // One on the same spot has no direction, and fails this.
  if (dotOfVectors(direction, way) > blocking) {
    blocker = direction;
    blocking = dotOfVectors(direction, way);
  }
}

function meetAll(species: Species, row: i32, others: Species, way: v128, left: f32): void {
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const z = read(species, Field.Z, row);
  const reach = species.radius * (1 + TOUCHING) + others.radius;
  const stride = LANES * (1 + findRuns(others, x, y, z, reach) / MOST_CANDIDATES);
  const skip = stride > LANES ? i32(uniformFor(idOf(species, row), Purpose.Sampling) * f32(stride)) : 0;
  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run) + skip, end = runEnd(run); first < end; first += stride) {
      const dx = offsetsX(readLanes(others, Field.X, first), x);
      const dy = offsetsY(readLanes(others, Field.Y, first), y);
      const dz = offsetsZ(readLanes(others, Field.Z, first), z);
      const near = bitsOf(dot(dx, dy, dz, dx, dy, dz) < splat(reach * reach)) & firstLanes(end - first);
      for (let lanes = near; lanes; lanes &= lanes - 1) {
        const lane = ctz(lanes);
        if (others === species && first + lane === row) continue;
        const offset = vectorOf(laneOf(dx, lane), laneOf(dy, lane), laneOf(dz, lane));
        meet(species, row, others, first + lane, offset, way, left);
      }
    }
  }
}

/** Two that meet head on get opposite sides from this. */
function sideOf(species: Species, way: v128): v128 {
  const level = crossOfVectors(way, upOf(species));
  if (lengthOfVector(level) > DEAD_AHEAD) return level;
  const acrossX = crossOfVectors(way, vectorOf(1, 0, 0));
  return lengthOfVector(acrossX) > 0.5 ? acrossX : crossOfVectors(way, vectorOf(0, 1, 0));
}

/**
 * Notes whom the agent in a lane touches, which is to stop `left` along the unit vector `way`. Returns that way, or one
 * that sidles past a stranger who is in it.
 */
export function wayAmongBodies(group: Group, lane: i32, way: v128, left: f32): v128 {
  const species = group.species;
  const row = group.first + lane;
  touch = Touch.Nobody;
  blocking = SQUARELY;
  for (let index = 0; index < species.solidCount; index++)
    meetAll(species, row, solidSpecies(species, index), way, left);
  if (group.stepping) write(species, species.journey + JourneyField.Touch, row, f32(touch));
  if (blocking === SQUARELY) return way;

  let side = way * splat(blocking) - blocker;
  if (lengthOfVector(side) <= DEAD_AHEAD) side = sideOf(species, way);
  const sidling = way + side / splat(lengthOfVector(side));
  return sidling / splat(lengthOfVector(sidling));
}

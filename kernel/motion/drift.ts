// Species with `drift`: the velocity v follows u, the heading times the speed, as dv/dt = (u − v) / drift.
//
// A step solves that exactly for a constant u, so paths are the same at any dt. v has columns of its own, which pushes
// and contacts do not write to. src/world/geometry/drift.ts says how rules allow for it.

import { live, world, write, writeVector, writeZ, written, writtenZ } from '../core/context';
import { Group, readGroup, readGroupZ, writeGroup, writeVectors } from '../core/group';
import { Field, OnWall, Species } from '../core/layout';
import { dot, isZero, largestSize, lengthOf } from '../core/space';
import { Meeting, Slide } from './slide/result';

/** A stride below this share of a coordinate is lost in rounding. */
const ROUNDING: f32 = 1.2e-7;
/** Units a second: the least creep, which keeps a fading velocity from becoming a slow, subnormal number. */
const LEAST_CREEP: f32 = 1e-15;

/**
 * Brings the group's velocities a step nearer to u, and leaves their means over the step in the live velocities.
 * Creeping covers the same distance as coasting would, only sooner.
 */
export function drift(group: Group, ux: v128, uy: v128, uz: v128): void {
  const species = group.species;
  const behindX = readGroup(group, Field.DriftX) - ux;
  const behindY = readGroup(group, Field.DriftY) - uy;
  const behindZ = readGroupZ(group, Field.DriftZ) - uz;
  const rounding = largestSize(group.x, group.y, group.z) * splat(ROUNDING / world.dt);
  const creep = maxEach(group.speed * splat(species.driftCreep), rounding + splat(LEAST_CREEP));
  const isIdle = largestSize(ux, uy, uz) === splat(0);
  const steps = splat(species.drift / world.dt);
  // The share of the gap between v and u that this step closes.
  const usual = splat(species.driftClosing);
  const closing = choose(isIdle, clamp(creep / (lengthOf(behindX, behindY, behindZ) * steps), usual, splat(1)), usual);
  const lagging = closing * steps;
  writeVectors(group, Field.Vx, behindX * lagging + ux, behindY * lagging + uy, behindZ * lagging + uz);
  writeGroup(group, Field.DriftX, behindX - behindX * closing + ux);
  writeGroup(group, Field.DriftY, behindY - behindY * closing + uy);
  if (SPATIAL) writeGroup(group, Field.DriftZ, behindZ - behindZ * closing + uz);
}

/** Adds to a vector, if it points into the wall that a move met, so many times its part along the normal. */
function turnFromWall(species: Species, field: i32, row: i32, slid: Slide, times: f64): void {
  const x = f64(written(species, field, row));
  const y = f64(written(species, field + 1, row));
  const z = f64(writtenZ(species, field + 2, row));
  const into = min(dot(x, y, z, slid.metNormalX, slid.metNormalY, slid.metNormalZ), 0) * times;
  write(species, field, row, f32(x - into * slid.metNormalX));
  write(species, field + 1, row, f32(y - into * slid.metNormalY));
  writeZ(species, field + 2, row, f32(z - into * slid.metNormalZ));
}

function setVelocity(species: Species, row: i32, x: f64, y: f64, z: f64): void {
  writeVector(species, Field.DriftX, row, f32(x), f32(y), f32(z));
}

/** Leaves of the velocity only its part along the crease that a move followed. */
function keepToCrease(species: Species, row: i32, slid: Slide): void {
  const length = lengthOf(slid.creaseX, slid.creaseY, slid.creaseZ);
  const x = slid.creaseX / length;
  const y = slid.creaseY / length;
  const z = slid.creaseZ / length;
  const vx = written(species, Field.DriftX, row);
  const along = dot<f64>(vx, written(species, Field.DriftY, row), written(species, Field.DriftZ, row), x, y, z);
  setVelocity(species, row, x * along, y * along, z * along);
}

/** What a wall does to a drifting body, besides changing its move. */
export function driftOffWall(species: Species, row: i32, slid: Slide, onWall: OnWall): void {
  if (slid.meeting === Meeting.None) return;
  if (onWall === OnWall.Stop) {
    setVelocity(species, row, 0, 0, 0);
    if (live(species, Field.Pace)) write(species, Field.Pace, row, 0);
  } else if (onWall === OnWall.Bounce) {
    const speed = lengthOf<f64>(
      written(species, Field.DriftX, row),
      written(species, Field.DriftY, row),
      writtenZ(species, Field.DriftZ, row),
    );
    const scale = speed / lengthOf(slid.wantedX, slid.wantedY, slid.wantedZ);
    setVelocity(species, row, slid.wantedX * scale, slid.wantedY * scale, slid.wantedZ * scale);
    turnFromWall(species, Field.Hx, row, slid, 2);
  } else {
    // A move notes only one wall, and in a corner both take their part.
    if (slid.stalled) setVelocity(species, row, slid.dx / world.dt, slid.dy / world.dt, slid.dz / world.dt);
    else if (SPATIAL && !isZero(slid.creaseX, slid.creaseY, slid.creaseZ)) keepToCrease(species, row, slid);
    turnFromWall(species, Field.DriftX, row, slid, 1);
  }
}

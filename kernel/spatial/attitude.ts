// How a species in space stands to the scene's `up`.

import { Scratch, scratch, world } from '../core/context';
import { Group, readGroup, writeGroup, writtenGroup } from '../core/group';
import { Field, Species } from '../core/layout';
import { angleOf } from '../core/math';
import { dot, vectorOf } from '../core/space';
import { copyWhere, normalize, partAlong, setAnyAcross, setCross, Vectors } from './vectors';

/** The sine below which a direction is straight up or down, and so has no side of its own. */
const AT_POLE: f32 = 1e-5;
/** Radians. A smaller roll is 0, so that it never decays into a slow, subnormal number. */
const LEAST_ROLL: f32 = 1e-9;

// @shared
export class Attitude {
  /** A unit vector. */
  upX: f32;
  upY: f32;
  upZ: f32;
  /** The sine of its steepest climb or dive; 1 for no limit. */
  steepest: f32;
  /** Seconds: the tangent of its roll over its rate of turn about `up`. */
  bank: f32;
  /** The share of the way to that roll that one step goes. */
  rollClosing: f32;
}

export function attitudeOf(species: Species): Attitude {
  return changetype<Attitude>(species.attitude);
}

export function upOf(species: Species): v128 {
  const attitude = attitudeOf(species);
  return vectorOf(attitude.upX, attitude.upY, attitude.upZ);
}

// @inline
export function partUp(attitude: Attitude, vectors: Vectors): v128 {
  return partAlong(vectors, splat(attitude.upX), splat(attitude.upY), splat(attitude.upZ));
}

/** Sets `out` to the level unit vectors across some directions: up × direction, or any where that is nothing. */
export function setSide(out: Vectors, attitude: Attitude, directions: Vectors): void {
  const upX = splat(attitude.upX);
  const upY = splat(attitude.upY);
  const upZ = splat(attitude.upZ);
  setCross(out, directions, -upX, -upY, -upZ);
  const isAtPole = normalize(out) <= splat(AT_POLE);
  if (!anyOf(isAtPole)) return;
  const across = scratch<Vectors>(Scratch.Axis);
  setAnyAcross(across, upX, upY, upZ);
  copyWhere(isAtPole, across, out);
}

/** Eases the group's roll toward that of the turn which the step has written. */
export function bank(group: Group): void {
  const attitude = attitudeOf(group.species);
  const yaw = dot(
    writtenGroup(group, Field.TurnX),
    writtenGroup(group, Field.TurnY),
    writtenGroup(group, Field.TurnZ),
    splat(attitude.upX),
    splat(attitude.upY),
    splat(attitude.upZ),
  );
  // A roll about the direction is negative when it tips the top toward the inside of a positive turn.
  const wanted = angleOf(splat(1), yaw * splat(-attitude.bank / world.dt));
  const last = readGroup(group, Field.Roll);
  const eased = (wanted - last) * splat(attitude.rollClosing) + last;
  const roll = eased & (absEach(eased) >= splat(LEAST_ROLL));
  writeGroup(group, Field.Roll, roll);
  writeGroup(group, Field.Rolled, roll - last);
}

// Randomness with no state: each draw is a hash of the seed, the step, its purpose and a key such as an agent's id.
// So neither the order of the rows nor the thread that does the work can change it.

import { world } from './context';
import { cosine, logarithm, PI, sine } from './math';
import { vectorOf } from './space';

/** What a draw is for. A purpose that needs two numbers also uses the one after it. */
// @shared
export enum Purpose {
  /** In space, the third number of a place and the second of a heading. */
  StartDepth = -2,
  StartClimb = -1,
  StartPlace = 0,
  StartHeading = 2,
  Noise = 3,
  Sampling = 5,
  Parting = 6,
  /** This and all after it. */
  Wander = 8,
}

// Multipliers of Chris Wellons' public-domain "lowbias32" integer hash.
// @shared
export const FIRST_MULTIPLIER: i32 = 0x7feb352d;
// @shared
export const SECOND_MULTIPLIER: i32 = 0x846ca68b;
/** 2³² divided by the golden ratio: keeps small inputs away from the hash's fixed point at 0. */
// @shared
export const GOLDEN: i32 = 0x9e3779b9;
/** An f32 holds 24 bits of a fraction exactly. */
const FRACTION_BITS: i32 = 24;

export function mix(value: u32): u32 {
  let bits = value + GOLDEN;
  bits = (bits ^ (bits >> 16)) * FIRST_MULTIPLIER;
  bits = (bits ^ (bits >> 15)) * SECOND_MULTIPLIER;
  return bits ^ (bits >> 16);
}

function mixLanes(value: v128): v128 {
  let bits = i32x4.add(value, i32x4.splat(GOLDEN));
  bits = i32x4.mul(bits ^ i32x4.shr_u(bits, 16), i32x4.splat(FIRST_MULTIPLIER));
  bits = i32x4.mul(bits ^ i32x4.shr_u(bits, 15), i32x4.splat(SECOND_MULTIPLIER));
  return bits ^ i32x4.shr_u(bits, 16);
}

/** For each key, a number in [0, 1). */
export function uniform(keys: v128, purpose: i32): v128 {
  const occasion = mix(mix(mix(world.seedLow ^ mix(purpose)) + world.seedHigh) + world.steps);
  const bits = mixLanes(mixLanes(keys) ^ i32x4.splat(occasion));
  return f32x4.convert_i32x4_s(i32x4.shr_u(bits, 32 - FRACTION_BITS)) * splat(1.0 / f32(1 << FRACTION_BITS));
}

export function uniformFor(key: u32, purpose: i32): f32 {
  return scalar(uniform(i32x4.splat(key), purpose));
}

/** For each key, an angle in [-π, π). */
export function anyAngle(keys: v128, purpose: i32): v128 {
  return (uniform(keys, purpose) - splat(0.5)) * splat(2 * PI);
}

/** For each key, the length of a pair of normal numbers, as in the Box-Muller transform. */
export function rayleigh(keys: v128, purpose: i32): v128 {
  const aboveZero = splat(1) - uniform(keys, purpose);
  return sqrtEach(absEach(splat(2) * logarithm(aboveZero)));
}

/** For each key, a normal number of mean 0 and deviation 1. */
export function normal(keys: v128, purpose: i32): v128 {
  return rayleigh(keys, purpose) * cosine(anyAngle(keys, purpose + 1));
}

/** For each key, the z of a unit vector that is as likely to point one way as any other. 0 in the plane. */
export function anyClimb(keys: v128, purpose: i32): v128 {
  return SPATIAL ? uniform(keys, purpose) * splat(2) - splat(1) : splat(0);
}

/** The length that a unit vector with this z has in x and y. */
export function levelLength(climb: v128): v128 {
  return SPATIAL ? sqrtEach(splat(1) - climb * climb) : splat(1);
}

/** Draws a unit vector to stand for the direction between two agents on one spot. Swapping them reverses it. */
export function partingDirection(id: u32, otherId: u32): v128 {
  const keys = i32x4.splat(mix(min(id, otherId)) + max(id, otherId));
  const angle = anyAngle(keys, Purpose.Parting);
  const climb = anyClimb(keys, Purpose.Parting + 1);
  const side: f32 = id < otherId ? 1 : -1;
  const level = side * scalar(levelLength(climb));
  return vectorOf(level * scalar(cosine(angle)), level * scalar(sine(angle)), side * scalar(climb));
}

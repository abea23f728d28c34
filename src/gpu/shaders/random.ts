// kernel/core/random.ts and src/emit/random.ts, in WGSL: the same hashes of the seed, the step, a purpose and a key.

import { FIRST_MULTIPLIER, GOLDEN, Purpose, SECOND_MULTIPLIER } from '../../world/kernel/generated.ts';
import { constantsOf } from './kernel.ts';

export const RANDOM = /* wgsl */ `
${constantsOf('Purpose', Purpose)}

fn hashed(word: u32) -> u32 {
  var bits = word + ${GOLDEN >>> 0}u;
  bits = (bits ^ (bits >> 16)) * ${FIRST_MULTIPLIER >>> 0}u;
  bits = (bits ^ (bits >> 15)) * ${SECOND_MULTIPLIER >>> 0}u;
  return bits ^ (bits >> 16);
}

// In [0, 1). An f32 holds 24 bits of a fraction exactly.
fn shareOfBits(bits: u32) -> f32 { return f32(bits >> 8) * 0x1p-24f; }

fn drawShare(key: u32, purpose: i32) -> f32 {
  let occasion = hashed(hashed(hashed(world.seedLow ^ hashed(u32(purpose))) + world.seedHigh) + job.steps);
  return shareOfBits(hashed(hashed(key) ^ occasion));
}

fn drawAngle(key: u32, purpose: i32) -> f32 { return (drawShare(key, purpose) - 0.5) * (2 * PI); }

// The length of a pair of normal numbers, as in the Box-Muller transform. WGSL's log is too rough near 1.
fn rayleighOf(share: f32) -> f32 {
  let nearOne = share * (1 + share * (1.0 / 2 + share * (1.0 / 3 + share * (1.0 / 4 + share / 5))));
  return sqrt(2 * select(abs(log(1 - share)), nearOne, share < 0.04));
}

fn drawNormal(key: u32, purpose: i32) -> f32 {
  return rayleighOf(drawShare(key, purpose)) * cosine(drawAngle(key, purpose + 1));
}

// A unit vector that is as likely to point one way as any other.
fn drawDirection(key: u32, bearingPurpose: i32, climbPurpose: i32) -> Vector {
  let bearing = drawAngle(key, bearingPurpose);
  let climb = select(0, drawShare(key, climbPurpose) * 2 - 1, SPATIAL);
  var direction = Vector(climb);
  direction.x = cosine(bearing) * sqrt(1 - climb * climb);
  direction.y = sine(bearing) * sqrt(1 - climb * climb);
  return direction;
}

fn formulaBits(formula: u32, id: u32, ordinal: u32) -> u32 {
  let occasion = hashed(hashed(hashed(world.seedLow) ^ world.seedHigh) ^ job.steps);
  return hashed(hashed(hashed(occasion ^ formula) ^ id) ^ ordinal);
}

fn normalOfBits(bits: u32) -> f32 {
  return rayleighOf(shareOfBits(bits)) * cosine(wrapAngle(shareOfBits(hashed(bits)) * (2 * PI)));
}`;

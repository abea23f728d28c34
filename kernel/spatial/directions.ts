// Arithmetic on one vector in space, as `vectorOf` gives it. vectors.ts works on four at once.

import { cosine, sine } from '../core/math';
import { dotOfVectors, lengthOf, lengthOfVector, xOf, yOf, zOf } from '../core/space';

/** A vector shorter than this, which was worked out from unit vectors, is lost in their rounding. */
const LEAST_LENGTH: f32 = 1e-3;

/** Its length, where the squares can neither overflow nor vanish. */
export function lengthInF64(vector: v128): f64 {
  return lengthOf<f64>(xOf(vector), yOf(vector), zOf(vector));
}

/** At length 1, or `otherwise` if it is too short to have a direction. */
export function unitOr(vector: v128, otherwise: v128): v128 {
  const size = lengthOfVector(vector);
  return size > LEAST_LENGTH ? vector / splat(size) : otherwise;
}

export function crossOfVectors(a: v128, b: v128): v128 {
  const rolled = a * f32x4.shuffle(b, b, 1, 2, 0, 3) - f32x4.shuffle(a, a, 1, 2, 0, 3) * b;
  return f32x4.shuffle(rolled, rolled, 1, 2, 0, 3);
}

/** The part of a vector that is square to a direction. */
export function partAcross(vector: v128, direction: v128): v128 {
  return vector - direction * splat(dotOfVectors(vector, direction));
}

/** A direction turned by an angle of up to π toward a `side` that is square to it. */
export function swung(direction: v128, side: v128, angle: f32): v128 {
  return direction * cosine(splat(angle)) + side * sine(splat(angle));
}

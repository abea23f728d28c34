// The directions of one pursuer in space. Each v128 here is one vector, as `vectorOf` gives it.

import { Scratch, scratch } from '../core/context';
import { Species } from '../core/layout';
import { dotOfVectors, vectorOf, xOf, yOf, zOf } from '../core/space';
import { attitudeOf, setSide, upOf } from './attitude';
import { crossOfVectors, lengthInF64 } from './directions';
import { hasPitchLimit } from './pitch';
import { setVectors, Vectors } from './vectors';

/** A vector this close to straight ahead or behind, as a sine, lies to no side. */
const IN_LINE: f64 = 2e-6;

export function setEachLane(out: Vectors, vector: v128): void {
  setVectors(out, splat(xOf(vector)), splat(yOf(vector)), splat(zOf(vector)));
}

export function firstOf(vectors: Vectors): v128 {
  return vectorOf(scalar(vectors.x), scalar(vectors.y), scalar(vectors.z));
}

/** The unit vector across a heading on whose side a vector lies, or `otherwise` if it is straight ahead or behind. */
export function sideOf(heading: v128, vector: v128, otherwise: v128): v128 {
  const aside = crossOfVectors(crossOfVectors(heading, vector), heading);
  const size = lengthInF64(aside);
  return size > lengthInF64(vector) * IN_LINE ? aside / splat(f32(size)) : otherwise;
}

/** The side to which a turn toward a goal goes. */
export function sideOfTurn(species: Species, heading: v128, goal: v128): v128 {
  const level = scratch<Vectors>(Scratch.Side);
  setEachLane(level, heading);
  setSide(level, attitudeOf(species), level);
  return sideOf(heading, goal, firstOf(level));
}

/**
 * The goal of a pursuer that makes room for a turn toward its aim. With `maxPitch` it could not win back height that
 * it gave away, so it only reverses its bearing, and goes on climbing or diving toward the aim.
 */
export function awayFrom(species: Species, toward: v128): v128 {
  if (!hasPitchLimit(species)) return -toward;
  const up = upOf(species);
  return up * splat(dotOfVectors(toward, up) * 2) - toward;
}

// An upright box as one vector, whose lanes are left, top, right and bottom. In space it goes with a slab: its
// span along z, laid out as a box with that span on both axes. So the functions on corners and sizes serve both.

import { world } from './context';
import { World } from './layout';

/** A few units in the last place of an f32: boxes grow by this share of the coordinates, to cover rounding. */
export const ROUNDING: f32 = 1.0 / f32(1 << 21);

/** Two f32s that lie side by side, as the lanes x, y, x, y. */
// @inline
export function loadPair<Record>(record: Record, offset: usize): v128 {
  return v128.load64_splat(changetype<usize>(record) + offset);
}

// @inline
function periods(): v128 {
  return loadPair(world, offsetof<World>('periodX'));
}

/** The box round four points. */
// @inline
export function boxRound(x: v128, y: v128): v128 {
  const front = f32x4.shuffle(x, y, 0, 4, 1, 5);
  const back = f32x4.shuffle(x, y, 2, 6, 3, 7);
  const low = minEach(front, back);
  const high = maxEach(front, back);
  const firsts = f32x4.shuffle(low, high, 0, 1, 4, 5);
  const seconds = f32x4.shuffle(low, high, 2, 3, 6, 7);
  return f32x4.shuffle(minEach(firsts, seconds), maxEach(firsts, seconds), 0, 1, 6, 7);
}

/** The slab round four points. */
// @inline
export function slabRound(z: v128): v128 {
  return SPATIAL ? boxRound(z, z) : splat(0);
}

// @inline
function lowCorner(box: v128): v128 {
  return f32x4.shuffle(box, box, 0, 1, 0, 1);
}

// @inline
export function highCorner(box: v128): v128 {
  return f32x4.shuffle(box, box, 2, 3, 2, 3);
}

/** Its width and height, twice over. */
// @inline
export function sizeOfBox(box: v128): v128 {
  return highCorner(box) - lowCorner(box);
}

// @inline
export function centreOf(box: v128): v128 {
  return (lowCorner(box) + highCorner(box)) * splat(0.5);
}

// @inline
function grownWithin(box: v128, reach: v128, periods: v128): v128 {
  const margin = (absEach(box) + reach + periods) * splat(ROUNDING) + reach;
  return f32x4.shuffle(box - margin, box + margin, 0, 1, 6, 7);
}

/** Grown by `reach`, which has a lane for each side, and by a hair for rounding. */
// @inline
export function grown(box: v128, reach: v128): v128 {
  return grownWithin(box, reach, periods());
}

// @inline
export function grownSlab(slab: v128, reach: f32): v128 {
  return SPATIAL ? grownWithin(slab, splat(reach), splat(world.periodZ)) : splat(0);
}

/** The axes along which something reaches across a wrapped edge, as bits. */
export enum Crossing {
  None = 0,
  X = 1,
  Y = 2,
  Z = 4,
}

// @inline
export function crossingOf(box: v128, slab: v128): Crossing {
  if (world.periodX === 0) return Crossing.None;
  const sides = bitsOf((box <= splat(0)) | (box >= periods()));
  const crossesZ = SPATIAL && anyOf((slab <= splat(0)) | (slab >= splat(world.periodZ)));
  return ((sides | (sides >> 2)) & (Crossing.X | Crossing.Y)) | (i32(crossesZ) * Crossing.Z);
}

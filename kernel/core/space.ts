// Vectors, and offsets and positions in a world whose edges may wrap.
//
// Code that serves both dimensions names a z throughout. In the plane these functions pass over it, and the compiler
// then drops all that led to it. So a z must reach a result only through one of them, or under `if (SPATIAL)`.

import { world } from './context';
import { Edges, Species } from './layout';

/** This and the next are for f32s, f64s or lanes. */
// @inline
export function dot<T>(ax: T, ay: T, az: T, bx: T, by: T, bz: T): T {
  return SPATIAL ? ax * bx + ay * by + az * bz : ax * bx + ay * by;
}

// @inline
export function lengthOf<T>(x: T, y: T, z: T): T {
  return isVector<T>() ? sqrtEach(dot<T>(x, y, z, x, y, z)) : sqrt<T>(dot<T>(x, y, z, x, y, z));
}

/** The length of the cross product, for f32s or f64s. */
// @inline
export function crossLength<T>(ax: T, ay: T, az: T, bx: T, by: T, bz: T): T {
  return SPATIAL ? lengthOf<T>(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx) : abs<T>(ax * by - ay * bx);
}

/** The largest of |x|, |y| and |z|: a length that cannot overflow or underflow. */
// @inline
export function largestSize(x: v128, y: v128, z: v128): v128 {
  const planar = maxEach(absEach(x), absEach(y));
  return SPATIAL ? maxEach(planar, absEach(z)) : planar;
}

/** Their sum: a length that is never too short, and needs no root. */
// @inline
export function summedSize(x: f64, y: f64, z: f64): f64 {
  return SPATIAL ? abs(x) + abs(y) + abs(z) : abs(x) + abs(y);
}

// @inline
export function isZero<T>(x: T, y: T, z: T): bool {
  return x === 0 && y === 0 && (!SPATIAL || z === 0);
}

/** One vector in lanes 0 to 2, so that a function can return it. */
// @inline
export function vectorOf(x: f32, y: f32, z: f32): v128 {
  return f32x4(x, y, SPATIAL ? z : 0, 0);
}

export function xOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 0);
}

export function yOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 1);
}

export function zOf(vector: v128): f32 {
  return SPATIAL ? f32x4.extract_lane(vector, 2) : 0;
}

/** Of two that `vectorOf` gave. */
// @inline
export function dotOfVectors(a: v128, b: v128): f32 {
  return dot(xOf(a), yOf(a), zOf(a), xOf(b), yOf(b), zOf(b));
}

// @inline
export function lengthOfVector(vector: v128): f32 {
  return sqrt(dotOfVectors(vector, vector));
}

/** The whole periods in an offset: take them away to go the short way. A world that does not wrap gives 0. */
export function lapsX(offset: v128): v128 {
  return splat(world.periodX) * roundEach(offset * splat(world.inversePeriodX));
}

export function lapsY(offset: v128): v128 {
  return splat(world.periodY) * roundEach(offset * splat(world.inversePeriodY));
}

export function lapsZ(offset: v128): v128 {
  return splat(world.periodZ) * roundEach(offset * splat(world.inversePeriodZ));
}

/** The short way to one coordinate from another, rounded as the pair loop rounds it. */
export function offsetX(to: f32, from: f32): f32 {
  return to - world.periodX * nearest<f32>((to - from) * world.inversePeriodX) - from;
}

export function offsetY(to: f32, from: f32): f32 {
  return to - world.periodY * nearest<f32>((to - from) * world.inversePeriodY) - from;
}

export function offsetZ(to: f32, from: f32): f32 {
  return SPATIAL ? to - world.periodZ * nearest<f32>((to - from) * world.inversePeriodZ) - from : 0;
}

/** The same to four coordinates. */
export function offsetsX(to: v128, from: f32): v128 {
  return to - lapsX(to - splat(from)) - splat(from);
}

export function offsetsY(to: v128, from: f32): v128 {
  return to - lapsY(to - splat(from)) - splat(from);
}

export function offsetsZ(to: v128, from: f32): v128 {
  return SPATIAL ? to - lapsZ(to - splat(from)) - splat(from) : splat(0);
}

/** Brings a coordinate into the world: round the other side if it wraps, else to the nearest end. */
export function confine(coordinate: v128, period: f32, least: f32, most: f32): v128 {
  if (world.edges !== Edges.Wrap) return clamp(coordinate, splat(least), splat(most));
  const wrapped = coordinate - splat(period) * floorEach(coordinate / splat(period));
  // Rounding can land a hair outside either end, and both ends are the same place as 0.
  return wrapped & (wrapped >= splat(least)) & (wrapped <= splat(most));
}

export function confineX(species: Species, x: v128): v128 {
  return confine(x, world.periodX, species.minX, species.maxX);
}

export function confineY(species: Species, y: v128): v128 {
  return confine(y, world.periodY, species.minY, species.maxY);
}

export function confineZ(species: Species, z: v128): v128 {
  return SPATIAL ? confine(z, world.periodZ, species.minZ, species.maxZ) : splat(0);
}

/** 0 unless the world wraps. */
export function shortestPeriod(): f32 {
  const planar = min(world.periodX, world.periodY);
  return SPATIAL ? min(planar, world.periodZ) : planar;
}

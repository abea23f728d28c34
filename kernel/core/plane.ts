// Vectors of the plane, and offsets and positions in a world whose edges may wrap.

import { world } from './context';
import { Edges, Species } from './layout';

export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return ax * bx + ay * by;
}

/** Positive when b lies on the side of a that headings grow toward. */
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return ax * by - ay * bx;
}

/** The larger of |x| and |y|: a length that cannot overflow or underflow. */
export function largerSize(x: v128, y: v128): v128 {
  return maxEach(absEach(x), absEach(y));
}

/** For f32s, f64s or lanes. */
export function lengthOf<T>(x: T, y: T): T {
  return isVector<T>() ? sqrtEach(x * x + y * y) : sqrt<T>(x * x + y * y);
}

/** One vector in lanes 0 and 1, so that a function can return it. */
export function vectorOf(x: f32, y: f32): v128 {
  return f32x4(x, y, 0, 0);
}

export function xOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 0);
}

export function yOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 1);
}

/** The whole periods in an offset: take them away to go the short way. A world that does not wrap gives 0. */
export function lapsX(offset: v128): v128 {
  return splat(world.periodX) * roundEach(offset * splat(world.inversePeriodX));
}

export function lapsY(offset: v128): v128 {
  return splat(world.periodY) * roundEach(offset * splat(world.inversePeriodY));
}

/** The short way to one coordinate from another, rounded as the pair loop rounds it. */
export function offsetX(to: f32, from: f32): f32 {
  return to - world.periodX * nearest<f32>((to - from) * world.inversePeriodX) - from;
}

export function offsetY(to: f32, from: f32): f32 {
  return to - world.periodY * nearest<f32>((to - from) * world.inversePeriodY) - from;
}

/** The same to four coordinates. */
export function offsetsX(to: v128, from: f32): v128 {
  return to - lapsX(to - splat(from)) - splat(from);
}

export function offsetsY(to: v128, from: f32): v128 {
  return to - lapsY(to - splat(from)) - splat(from);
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

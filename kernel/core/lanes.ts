// Small helpers on vectors of four f32 lanes. A mask is a vector whose lanes are all ones or all zeros.

// @inline
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

// @inline
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by));
}

/** Positive when b lies on the side of a that headings grow toward. */
// @inline
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f32x4.sub(f32x4.mul(ax, by), f32x4.mul(ay, bx));
}

/** a * b + c, rounded twice: a fused form would differ between processors. */
// @inline
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

// @inline
export function choose(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

// @inline
export function clamp(value: v128, low: v128, high: v128): v128 {
  return f32x4.pmin(f32x4.pmax(value, low), high);
}

// @inline
export function clampSize(value: v128, most: v128): v128 {
  return clamp(value, f32x4.neg(most), most);
}

/** The larger of |x| and |y|: a length that cannot overflow or underflow. */
// @inline
export function largerSize(x: v128, y: v128): v128 {
  return f32x4.pmax(f32x4.abs(x), f32x4.abs(y));
}

/** The whole periods in an offset: take them away to go the short way. A period of 0 gives 0. */
// @inline
export function laps(offset: v128, period: v128, inversePeriod: v128): v128 {
  return f32x4.mul(period, f32x4.nearest(f32x4.mul(offset, inversePeriod)));
}

/** The short way from one coordinate to another, rounded as the pair loop rounds it. */
// @inline
export function offsetTo(to: v128, from: v128, period: f32, inversePeriod: f32): v128 {
  return f32x4.sub(f32x4.sub(to, laps(f32x4.sub(to, from), splat(period), splat(inversePeriod))), from);
}

// @inline
export function shortOffset(to: f32, from: f32, period: f32, inversePeriod: f32): f32 {
  return to - period * nearest<f32>((to - from) * inversePeriod) - from;
}

// @inline
export function laneNumbers(): v128 {
  return i32x4(0, 1, 2, 3);
}

/** The mask of the lanes whose bit is set. */
// @inline
export function maskOf(bits: i32): v128 {
  const each = i32x4(1, 2, 4, 8);
  return i32x4.eq(v128.and(i32x4.splat(bits), each), each);
}

/** One bit for each of the first `count` lanes. */
// @inline
export function firstLanes(count: i32): i32 {
  return (1 << min(count, 4)) - 1;
}

// @inline
export function lowest(value: v128): f32 {
  const pairs = f32x4.pmin(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

// @inline
export function highest(value: v128): f32 {
  const pairs = f32x4.pmax(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

// @inline
export function total(value: v128): f32 {
  const pairs = f32x4.add(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

// @inline
export function laneOf(vector: v128, lane: i32): f32 {
  return lowest(choose(maskOf(1 << lane), vector, splat(Infinity)));
}

// @inline
export function withLane(vector: v128, lane: i32, value: f32): v128 {
  return choose(maskOf(1 << lane), splat(value), vector);
}

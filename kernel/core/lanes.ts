// Small helpers on vectors of four f32 lanes. A mask is a vector whose lanes are all ones or all zeros.
// They stand in for the intrinsics, and like those they need no import.
//
// The build gives a v128 the operators + - * / < <= > >= === !== & | ^. Each is one instruction, so `a * b + c` is
// rounded twice on every processor. A comparison gives a mask: `value & mask` zeroes the other lanes, and `anyOf`
// tests it. Lanes that hold integers need the i32x4 functions instead.

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** The value in lane 0, for a function on lanes that was given one number. */
export function scalar(value: v128): f32 {
  return f32x4.extract_lane(value, 0);
}

export function minEach(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function maxEach(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function absEach(value: v128): v128 {
  return f32x4.abs(value);
}

export function sqrtEach(value: v128): v128 {
  return f32x4.sqrt(value);
}

export function floorEach(value: v128): v128 {
  return f32x4.floor(value);
}

export function roundEach(value: v128): v128 {
  return f32x4.nearest(value);
}

export function choose(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

export function clamp(value: v128, low: v128, high: v128): v128 {
  return minEach(maxEach(value, low), high);
}

export function clampSize(value: v128, most: v128): v128 {
  return clamp(value, -most, most);
}

export function laneNumbers(): v128 {
  return i32x4(0, 1, 2, 3);
}

/** The mask of the lanes whose bit is set. */
export function maskOf(bits: i32): v128 {
  const each = i32x4(1, 2, 4, 8);
  return i32x4.eq(i32x4.splat(bits) & each, each);
}

/** A bit for each lane that a mask has set. */
export function bitsOf(mask: v128): i32 {
  return i32x4.bitmask(mask);
}

export function anyOf(mask: v128): bool {
  return v128.any_true(mask);
}

export function allLanes(): v128 {
  return i32x4.splat(-1);
}

/** The value, with 0 in the lanes of the mask. */
export function except(value: v128, mask: v128): v128 {
  return v128.andnot(value, mask);
}

/** One bit for each of the first `count` lanes. */
export function firstLanes(count: i32): i32 {
  return (1 << min(count, 4)) - 1;
}

export function lowest(value: v128): f32 {
  const pairs = minEach(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return scalar(minEach(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)));
}

export function highest(value: v128): f32 {
  const pairs = maxEach(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return scalar(maxEach(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)));
}

export function total(value: v128): f32 {
  const pairs = value + f32x4.shuffle(value, value, 2, 3, 0, 1);
  return scalar(pairs + f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

export function laneOf(vector: v128, lane: i32): f32 {
  // The swizzle takes the lane's four bytes by their numbers.
  return scalar(v128.swizzle(vector, i32x4.splat(0x03020100 + 0x04040404 * lane)));
}

export function withLane(vector: v128, lane: i32, value: f32): v128 {
  return choose(maskOf(1 << lane), splat(value), vector);
}

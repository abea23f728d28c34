// Trigonometry, logarithms and powers from plain arithmetic, which gives the same bits on every engine.
// Each is a truncated series on a reduced range, good to about one unit in the last place of an f32.

import { choose, clampSize, mulAdd, splat } from './lanes';

export const PI: f32 = f32(Math.PI);
const HALF_PI: f32 = PI / 2;
const TAN_EIGHTH_PI: f32 = f32(0.41421356237309503);
const ROOT_TWO: f32 = f32(Math.SQRT2);
const LN_TWO: f32 = f32(Math.LN2);
/** ln 2 in two parts. The first is short, so that its whole multiples are exact. */
const LN_TWO_HIGH: f32 = 355.0 / 512;
const LN_TWO_LOW: f32 = f32(Math.LN2 - 355.0 / 512);
const MANTISSA_BITS: i32 = 23;
const EXPONENT_BIAS: i32 = 127;

/** One step of Horner's scheme. */
// @inline
function term(coefficient: f32, power: v128, rest: v128): v128 {
  return mulAdd(power, rest, splat(coefficient));
}

/** For angles within a quarter turn of 0. */
// @inline
function sineNearZero(angle: v128): v128 {
  const square = f32x4.mul(angle, angle);
  let series = term(-1.0 / 39916800, square, splat(1.0 / 6227020800.0));
  series = term(1.0 / 362880, square, series);
  series = term(-1.0 / 5040, square, series);
  series = term(1.0 / 120, square, series);
  series = term(-1.0 / 6, square, series);
  return mulAdd(f32x4.mul(angle, square), series, angle);
}

/** For angles in [-π, π]. */
// @inline
export function sine(angle: v128): v128 {
  const mirrored = f32x4.pmin(angle, f32x4.sub(splat(PI), angle));
  return sineNearZero(f32x4.pmax(mirrored, f32x4.sub(splat(-PI), angle)));
}

/** For angles in [-π, π]. The half-angle form is exact at 0, where most turns are. */
// @inline
export function cosine(angle: v128): v128 {
  const half = sineNearZero(f32x4.mul(angle, splat(0.5)));
  return mulAdd(f32x4.mul(half, half), splat(-2), splat(1));
}

/** The angle of (x, y), in [-π, π]. The zero vector gives 0. */
// @inline
export function angleOf(x: v128, y: v128): v128 {
  const sizeX = f32x4.abs(x);
  const sizeY = f32x4.abs(y);
  const small = f32x4.pmin(sizeX, sizeY);
  const large = f32x4.pmax(sizeX, sizeY);

  // Past π/8 the series is slow, so measure from the diagonal instead.
  const fromDiagonal = f32x4.gt(small, f32x4.mul(large, splat(TAN_EIGHTH_PI)));
  const rise = f32x4.sub(small, v128.and(fromDiagonal, large));
  const run = f32x4.add(large, v128.and(fromDiagonal, small));
  const slope = v128.and(f32x4.div(rise, run), f32x4.gt(run, splat(0)));

  const square = f32x4.mul(slope, slope);
  let series = term(1.0 / 13, square, splat(-1.0 / 15));
  series = term(-1.0 / 11, square, series);
  series = term(1.0 / 9, square, series);
  series = term(-1.0 / 7, square, series);
  series = term(1.0 / 5, square, series);
  series = term(-1.0 / 3, square, series);

  let angle = f32x4.add(mulAdd(f32x4.mul(slope, square), series, slope), v128.and(fromDiagonal, splat(PI / 4)));
  angle = choose(f32x4.gt(sizeY, sizeX), f32x4.sub(splat(HALF_PI), angle), angle);
  angle = choose(f32x4.lt(x, splat(0)), f32x4.sub(splat(PI), angle), angle);
  return choose(f32x4.lt(y, splat(0)), f32x4.neg(angle), angle);
}

/** The same direction, in [-π, π]. */
// @inline
export function wrapAngle(angle: v128): v128 {
  const turns = f32x4.nearest(f32x4.mul(angle, splat(0.5 / PI)));
  return clampSize(mulAdd(turns, splat(-2 * PI), angle), splat(PI));
}

/** The natural logarithm of a positive, normal number. */
export function logarithm(value: v128): v128 {
  // Split off a power of two that leaves a number between 1/√2 and √2.
  const exponent = i32x4.sub(i32x4.shr_u(f32x4.mul(value, splat(ROOT_TWO)), MANTISSA_BITS), i32x4.splat(EXPONENT_BIAS));
  const rest = i32x4.sub(value, i32x4.shl(exponent, MANTISSA_BITS));

  const ratio = f32x4.div(f32x4.sub(rest, splat(1)), f32x4.add(rest, splat(1)));
  const square = f32x4.mul(ratio, ratio);
  let series = term(2.0 / 7, square, splat(2.0 / 9));
  series = term(2.0 / 5, square, series);
  series = term(2.0 / 3, square, series);
  series = term(2, square, series);
  return mulAdd(f32x4.convert_i32x4_s(exponent), splat(LN_TWO), f32x4.mul(ratio, series));
}

/** e to a power of at most 0. A result too small to be a normal number is 0. */
export function exponential(power: v128): v128 {
  // Split off a power of two that leaves a power within ln 2 / 2 of 0.
  const twos = f32x4.nearest(f32x4.mul(power, splat(1 / LN_TWO)));
  const rest = mulAdd(twos, splat(-LN_TWO_LOW), mulAdd(twos, splat(-LN_TWO_HIGH), power));
  let series = term(1.0 / 720, rest, splat(1.0 / 5040));
  series = term(1.0 / 120, rest, series);
  series = term(1.0 / 24, rest, series);
  series = term(1.0 / 6, rest, series);
  series = term(1.0 / 2, rest, series);
  series = term(1, rest, term(1, rest, series));
  const scaled = i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(twos), MANTISSA_BITS));
  return v128.and(scaled, f32x4.gt(twos, splat(1 - f32(EXPONENT_BIAS))));
}

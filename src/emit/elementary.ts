// The functions that WebAssembly lacks, from plain arithmetic, which gives the same bits on every engine. Each is a
// truncated series on a reduced range. Unlike the kernel's own, they take any f32 and pass NaN on.

import { bitsOf, type Graph, type Node } from './graph.ts';

const MANTISSA_BITS = 23;
const SIGN_BIT = 31;
const EXPONENT_BIAS = 127;
const LEAST_NORMAL = 1.1754943508222875e-38;
/** Adding this rounds a small number to a whole one, which then lies in the low bits of the sum. */
const ROUNDER = 3 << 22;
/** In parts, of which all but the last are short, so that their whole multiples are exact. */
const LN_TWO = [355 / 512, Math.LN2 - 355 / 512];
const HALF_PI = [201 / 128, 2029 / 4194304, Math.PI / 2 - 201 / 128 - 2029 / 4194304];
const TAN_EIGHTH_PI = Math.SQRT2 - 1;
/** Whole powers up to this are multiplied out. */
export const MOST_FACTORS = 16;

/**
 * By Horner's scheme in x², which halves its chain of instructions. Higher powers of a small x would be subnormal, and
 * so slow. Coefficients are from the lowest power up.
 */
function polynomial(g: Graph, x: Node, coefficients: readonly number[]): Node {
  const pairs = Array.from({ length: Math.ceil(coefficients.length / 2) }, (_, index) => {
    const [low, high] = coefficients.slice(2 * index);
    return high === undefined ? g.of(low) : g.add(low, g.multiply(x, high));
  });
  return pairs.reduceRight((rest, pair) => g.add(pair, g.multiply(rest, g.multiply(x, x))));
}

function atEndOfChain(node: Node): Node {
  node.endsLongChain = true;
  return node;
}

function lessMultiple(g: Graph, value: Node, times: Node, parts: readonly number[]): Node {
  return parts.reduce((rest, part) => g.subtract(rest, g.multiply(times, part)), value);
}

/** A result too small to be a normal number is 0, since those are slow. */
export function exp(g: Graph, power: Node): Node {
  // At these ends the power of two has the bits of 0 and of infinity.
  const held = g.clamp(power, -88, 89);
  const biased = g.add(g.multiply(held, Math.LOG2E), ROUNDER + EXPONENT_BIAS);
  const rest = lessMultiple(g, held, g.subtract(biased, ROUNDER + EXPONENT_BIAS), LN_TWO);
  const series = polynomial(g, rest, [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720, 1 / 5040]);
  return atEndOfChain(g.multiply(series, g.shift('shiftLeft', biased, MANTISSA_BITS)));
}

export function log(g: Graph, value: Node): Node {
  // Split off a power of two that leaves a number between 1/√2 and √2.
  const twos = g.shift('shiftSigned', g.op('subtractIntegers', value, g.word(bitsOf(Math.SQRT1_2))), MANTISSA_BITS);
  const rest = g.op('subtractIntegers', value, g.shift('shiftLeft', twos, MANTISSA_BITS));
  const ratio = g.divide(g.subtract(rest, 1), g.add(rest, 1));
  const series = polynomial(g, g.multiply(ratio, ratio), [2, 2 / 3, 2 / 5, 2 / 7, 2 / 9]);
  const usual = g.add(g.multiply(g.op('toFloat', twos), Math.LN2), g.multiply(ratio, series));
  const extreme = g.choose(g.less(value, LEAST_NORMAL), -Infinity, g.choose(g.less(value, Infinity), usual, value));
  // A mask that is set has the bits of a NaN.
  return atEndOfChain(g.op('or', extreme, g.less(value, 0)));
}

function wholePower(g: Graph, base: Node, power: number): Node {
  if (power < 0) return g.divide(1, wholePower(g, base, -power));
  if (power === 0) return g.of(1);
  const half = wholePower(g, base, power >> 1);
  return g.multiply(g.multiply(half, half), power & 1 ? base : 1);
}

export function pow(g: Graph, base: Node, power: Node): Node {
  const { literal = Number.NaN } = power;
  if (Number.isInteger(literal) && Math.abs(literal) <= MOST_FACTORS) return wholePower(g, base, literal);
  if (literal === 0.5) return g.op('sqrt', base);
  const isWhole = (value: Node): Node => g.op('equal', g.op('round', value), value);
  const size = exp(g, g.multiply(power, log(g, g.op('abs', base))));
  // What a negative base does to the bits: nothing, a change of sign, or NaN.
  const oddSign = g.op('except', g.word(1 << SIGN_BIT), isWhole(g.multiply(power, 0.5)));
  const ofNegative = g.op('or', oddSign, g.op('not', isWhole(power)));
  return g.choose(g.op('equal', power, 0), 1, g.op('or', size, g.and(ofNegative, g.less(base, 0))));
}

/** The sine of an angle that is first turned by so many quarters. */
function sineAfter(g: Graph, angle: Node, quarters: number): Node {
  const biased = g.add(g.multiply(angle, 2 / Math.PI), ROUNDER);
  // An angle too large to reduce still gives a value from -1 to 1.
  const rest = g.clamp(lessMultiple(g, angle, g.subtract(biased, ROUNDER), HALF_PI), -1, 1);
  const square = g.multiply(rest, rest);
  const sine = g.multiply(rest, polynomial(g, square, [1, -1 / 6, 1 / 120, -1 / 5040, 1 / 362880]));
  const cosine = polynomial(g, square, [1, -1 / 2, 1 / 24, -1 / 720, 1 / 40320]);
  const quadrant = g.op('addIntegers', biased, g.word(quarters));
  const isOdd = g.shift('shiftSigned', g.shift('shiftLeft', quadrant, SIGN_BIT), SIGN_BIT);
  const sign = g.shift('shiftLeft', g.shift('shiftRight', quadrant, 1), SIGN_BIT);
  return atEndOfChain(g.op('xor', g.choose(isOdd, cosine, sine), sign));
}

export function sin(g: Graph, angle: Node): Node {
  return sineAfter(g, angle, 0);
}

export function cos(g: Graph, angle: Node): Node {
  return sineAfter(g, angle, 1);
}

/** The zero vector gives 0. */
export function atan2(g: Graph, y: Node, x: Node): Node {
  const [sizeX, sizeY] = [g.op('abs', x), g.op('abs', y)];
  const isSteep = g.less(sizeX, sizeY);
  const [small, large] = [g.choose(isSteep, sizeX, sizeY), g.choose(isSteep, sizeY, sizeX)];
  // Past π/8 the series is slow, so measure from the diagonal instead.
  const fromDiagonal = g.less(g.multiply(large, TAN_EIGHTH_PI), small);
  const run = g.add(large, g.and(small, fromDiagonal));
  const slope = g.divide(g.subtract(small, g.and(large, fromDiagonal)), g.choose(g.op('equal', run, 0), 1, run));
  const series = polynomial(g, g.multiply(slope, slope), [1, -1 / 3, 1 / 5, -1 / 7, 1 / 9, -1 / 11, 1 / 13, -1 / 15]);
  const inOctant = g.add(g.multiply(slope, series), g.and(Math.PI / 4, fromDiagonal));
  const inQuadrant = g.choose(isSteep, g.subtract(Math.PI / 2, inOctant), inOctant);
  const inHalf = g.choose(g.less(x, 0), g.subtract(Math.PI, inQuadrant), inQuadrant);
  return atEndOfChain(g.choose(g.less(y, 0), g.op('negate', inHalf), inHalf));
}

// Reads lists of points, which can be long. Each function returns a copy.

import { refuseAt } from './errors.ts';
import { MAX_MAGNITUDE } from './limits.ts';
import { readValue } from './read.ts';
import type { Totals } from './totals.ts';
import type { Point } from './value-types.ts';
import { type direction, signed } from './values.ts';

export function readNumber(schema: typeof signed | typeof direction, input: unknown, path: string): number {
  // A field can hold a million of these, and both kinds of number take this range as it is.
  if (typeof input === 'number' && Math.abs(input) <= MAX_MAGNITUDE) return input;
  return readValue(schema, input, path);
}

/** Other fields are passed over, so a sprite or another library's vector is a point. */
export function readPoint(input: unknown, path: string, allowed = 'a point, [x, y] or { x, y }'): Point {
  if (Array.isArray(input) && input.length === 2) {
    return { x: readNumber(signed, input[0], `${path}[0]`), y: readNumber(signed, input[1], `${path}[1]`) };
  }
  if (typeof input !== 'object' || input === null || Array.isArray(input)) refuseAt(path, input, allowed);
  const { x, y } = input as Partial<Point>;
  return { x: readNumber(signed, x, `${path}.x`), y: readNumber(signed, y, `${path}.y`) };
}

export function readPoints(inputs: readonly unknown[], path: string): Point[] {
  return Array.from(inputs, (input, index) => readPoint(input, `${path}[${index}]`));
}

/** Counts them first toward the limit on the data in a scene's rules. */
export function readRulePoints(inputs: readonly unknown[], path: string, totals: Totals): readonly Point[] {
  totals.add('data', inputs.length, path);
  return readPoints(inputs, path);
}

// Measures of the user's own.

import { refuse } from '../steer/check.ts';
import { readColumn, type SpaceOptions } from './columns.ts';
import type { Crowd } from './crowd.ts';
import { MEASURE_NAMES } from './measures.ts';

/** What a measure of your own is given: copies of a frame's columns, with `count` rows and headings of length 1. */
export interface CustomFrame {
  readonly count: number;
  readonly id?: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z?: Float64Array;
  readonly hx: Float64Array;
  readonly hy: Float64Array;
  readonly hz?: Float64Array;
  readonly vx?: Float64Array;
  readonly vy?: Float64Array;
  readonly vz?: Float64Array;
  readonly traits: Readonly<Record<string, Float64Array>>;
}

/** A number for one frame that has agents. Null, NaN or an infinity says that it has no meaning there. */
export type CustomMeasure = (frame: CustomFrame, space: SpaceOptions) => number | null;

export function checkCustom(field: string, custom: unknown): asserts custom is Record<string, CustomMeasure> {
  if (Object.prototype.toString.call(custom) !== '[object Object]') {
    refuse(field, custom, 'an object of functions, by name');
  }
  for (const [name, measure] of Object.entries(custom as object)) {
    if ((MEASURE_NAMES as readonly string[]).includes(name))
      refuse(`a name in ${field}`, name, "no built-in measure's");
    if (typeof measure !== 'function') refuse(`${field}.${name}`, measure, 'a function');
  }
}

/** Each measure gets its own, so one that sorts a column spoils no other. */
function copyFrame({ frame, count, positions, headings, velocities }: Crowd): CustomFrame {
  const traits = Object.entries(frame.traits ?? {}).map(([name, column]) => [
    name,
    Float64Array.from(column).subarray(0, count),
  ]);
  return {
    count,
    id: frame.id && readColumn(frame, 'id', 'x'),
    x: positions.x.slice(),
    y: positions.y.slice(),
    z: positions.z?.slice(),
    hx: headings.x.slice(),
    hy: headings.y.slice(),
    hz: headings.z?.slice(),
    vx: velocities?.x.slice(),
    vy: velocities?.y.slice(),
    vz: velocities?.z?.slice(),
    traits: Object.fromEntries(traits),
  };
}

export function takeCustom(name: string, measure: CustomMeasure, crowd: Crowd): number | null {
  if (crowd.count === 0) return null;
  const frame = copyFrame(crowd);
  let value: unknown;
  try {
    value = measure(frame, { wrap: crowd.wrap && { ...crowd.wrap } });
  } catch (cause) {
    throw new Error(`The measure "${name}" threw: ${cause instanceof Error ? cause.message : String(cause)}`, {
      cause,
    });
  }
  if (value !== null && typeof value !== 'number')
    refuse(`The result of the measure "${name}"`, value, 'a number or null');
  return Number.isFinite(value) ? value : null;
}

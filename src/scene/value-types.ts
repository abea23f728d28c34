// The types of the values that fields hold. values.ts has their checkers.

import type { Point } from '../steer/types.ts';

export type { Point };

/** A number with its unit, such as `"90deg"`. */
type Degrees = `${number}${'' | ' '}${'deg' | 'degrees' | '°'}`;
/** Radians, or degrees written as `"270deg"` or `"270°"`. */
export type Angle = number | Degrees;
/** An angle a second. Degrees may say so: `"270°/s"`. */
export type TurnRate = Angle | `${Degrees}/s`;
/** An angle a second². Degrees may say so: `"720°/s²"`. */
export type TurnAcceleration = Angle | `${Degrees}/s²`;

/** `x` and `y` are the centre. */
export interface Disc {
  x: number;
  y: number;
  radius: number;
}

/** `[x, y]` or `{ x, y }`. The pair is typed as a list so that one held in a variable fits. */
export type PointLike = Point | readonly number[];

/** `x` and `y` are the low corner. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** A value that survives being saved as JSON. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** One species, or several sensed as one crowd. */
export type Subject<Names extends string> = Names | readonly Names[];

/**
 * Pure functions that steer objects which you store and move yourself.
 * @module turnwise
 */

export { angleDelta, deg, turnToward, wrapAngle } from './angle.ts';
export { type DecideOptions, decide, type Item } from './decide.ts';
export { type Interception, intercept } from './intercept.ts';
export { type SeekOptions, seek } from './seek.ts';
export { bearing, offset } from './space.ts';
export type { Point, Pose, Wrap } from './types.ts';

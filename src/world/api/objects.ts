// Reads users' objects: plain points, and the sprites, vectors and bodies of game engines.

import { TAU } from '../../math/trig.ts';
import { refuse } from '../../scene/errors.ts';
import type { Point } from '../../steer/index.ts';
import { insteadOfPoint } from '../../steer/lookalikes.ts';
import { checkAngle, checkSigned, warnOnce } from '../checks.ts';
import type { Position, Space } from '../geometry/space.ts';

/** What tells whether one of Pixi's or Phaser's objects has been destroyed. */
interface Destroyable {
  readonly destroyed?: unknown;
  readonly destroy?: unknown;
  readonly active?: unknown;
  readonly scene?: unknown;
}

/** A body of Phaser's Arcade physics. Its x and y are its top left corner, and its rotation is in degrees. */
interface ArcadeBody extends Point {
  readonly physicsType: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly gameObject?: object;
}

const RADIANS_PER_DEGREE = TAU / 360;

function isArcadeBody(object: object): object is ArcadeBody {
  const { physicsType, halfWidth } = object as Partial<ArcadeBody>;
  return typeof physicsType === 'number' && typeof halfWidth === 'number';
}

function isReadable(object: object): boolean {
  try {
    void (object as Point).x;
    return true;
  } catch {
    return false;
  }
}

/**
 * Pixi sets `destroyed`, and takes the position away. The flag alone could be a game's own, for a wreck that is drawn.
 * Phaser takes the scene away. `active` alone is false for a sprite that waits in a pool.
 */
export function isDestroyed(object: unknown): boolean {
  if (typeof object !== 'object' || object === null) return false;
  const given = object as Destroyable;
  if (given.destroyed === true && !isReadable(object)) return true;
  if (given.active === false && given.scene === undefined)
    return 'scene' in given && typeof given.destroy === 'function';
  return isArcadeBody(object) && isDestroyed(object.gameObject);
}

/** Returns a copy, so that getters are read once. */
export function readPoint(field: string, value: unknown): Point {
  if (typeof value !== 'object' || value === null) refuse(field, value, 'a point, { x, y }');
  if (isDestroyed(value) && !isReadable(value)) refuse(field, value, 'an object that has not been destroyed');
  const { x, y } = value as Point;
  const [centreX, centreY] = isArcadeBody(value) ? [x + value.halfWidth, y + value.halfHeight] : [x, y];
  return { x: checkSigned(`${field}.x`, centreX), y: checkSigned(`${field}.y`, centreY) };
}

/** `readPoint`, for a world of either dimension. */
export function readPosition({ isSpatial }: Space, field: string, value: unknown): Position {
  if (!isSpatial) return readPoint(field, value);
  if (typeof value !== 'object' || value === null) refuse(field, value, 'a point, { x, y, z }');
  const wanted = insteadOfPoint(value);
  if (wanted) refuse(field, value, wanted);
  return { ...readPoint(field, value), z: checkSigned(`${field}.z`, (value as Position).z) };
}

/** The way that something faces, if it says. Its heading wins over its rotation, unless it is a vector's method. */
export function readFacing(field: string, value: object): number | undefined {
  const { heading, rotation } = value as { heading?: unknown; rotation?: unknown };
  if (heading !== undefined && typeof heading !== 'function') return checkAngle(`${field}.heading`, heading);
  if (rotation === undefined) return undefined;
  return checkAngle(`${field}.rotation`, rotation) * (isArcadeBody(value) ? RADIANS_PER_DEGREE : 1);
}

/** As p5's is: its class has a method `heading`, which gives its direction from the origin and is no way to face. */
export function isVector(value: unknown): boolean {
  return typeof (value as { heading?: unknown })?.heading === 'function' && !Object.hasOwn(value as object, 'heading');
}

/** A warning and no error, since a game's loop would not survive one. */
export function warnOfBody(call: 'attach' | 'drive', object: object): void {
  if (!isArcadeBody(object)) return;
  const advice = `Turnwise's ${call}() was given an Arcade body. Pass the sprite, and not its body:`;
  if (call === 'attach') warnOnce(call, `${advice} a body's x and y are its corner, and its rotation is in degrees.`);
  else if (object.gameObject) warnOnce(call, `${advice} a body follows its sprite only when the physics steps.`);
}

/** Its place is in `position`, and it has a `rotation` and an `up` of other meanings. */
export function refuseObject3D(call: 'attach' | 'drive', object: unknown): void {
  if ((object as { isObject3D?: unknown } | null)?.isObject3D)
    throw new Error(`world.${call}() cannot use this object. For an Object3D, use ${call}() of turnwise/three.`);
}

// Checks on what callers pass to a running world. Scenes have their own, in src/scene.

import { wrapAngle } from '../math/trig.ts';
import { refuse, refuseUnknown } from '../scene/errors.ts';
import { NO_TURN_RATE } from '../scene/force.ts';
import type { AnySpecies } from '../scene/index.ts';
import { MAX_MAGNITUDE, MAX_NAME_LENGTH } from '../scene/limits.ts';

const MAX_THREADS = 256;

const warned = new Set<string>();

/** For what is no reason to stop a program. Each `topic` is spoken of once. */
export function warnOnce(topic: string, message: string): void {
  // A bare engine has no console.
  if (!warned.has(topic)) globalThis.console?.warn(message);
  warned.add(topic);
}

export function checkBetween(field: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  return refuse(field, value, `a number from ${least} to ${most}`);
}

export function checkSigned(field: string, value: unknown): number {
  return checkBetween(field, value, -MAX_MAGNITUDE, MAX_MAGNITUDE);
}

export function checkSize(field: string, value: unknown): number {
  return checkBetween(field, value, 0, MAX_MAGNITUDE);
}

export function checkAngle(field: string, value: unknown): number {
  return Number.isFinite(value) ? (value as number) : refuse(field, value, 'a finite number of radians');
}

export function checkOwnTurnRate({ settings }: { settings: AnySpecies }, value: unknown): number {
  if (typeof value !== 'number' || !(value >= 0))
    refuse('turnRate', value, 'a number of radians a second, 0 or more (Infinity for no limit)');
  return settings.motion === 'force' && value < Infinity ? refuse('turnRate', value, NO_TURN_RATE) : value;
}

export function checkMode(field: string, value: unknown): string {
  if (typeof value === 'string' && value.length <= MAX_NAME_LENGTH) return value;
  return refuse(field, value, `text of at most ${MAX_NAME_LENGTH} characters ("" for none)`);
}

export function checkThreads(value: unknown): number {
  if (Number.isInteger(value) && (value as number) >= 1 && (value as number) <= MAX_THREADS) return value as number;
  return refuse('options.threads', value, `a whole number from 1 to ${MAX_THREADS}`);
}

export function checkSeconds(field: string, value: unknown): number {
  if (Number.isFinite(value) && (value as number) >= 0) return value as number;
  return refuse(field, value, 'a finite number of seconds, 0 or more');
}

export function checkOffset(options: { rotationOffset?: number }): number {
  checkFields('options', options, ['rotationOffset']);
  const { rotationOffset = 0 } = options;
  return wrapAngle(checkAngle('rotationOffset', rotationOffset));
}

/** For a call that is often given an argument out of habit from other libraries. */
export function checkNoMore(call: string, extra: readonly unknown[], hint: string): void {
  if (extra.length > 0) refuse(`The next argument of ${call}()`, extra[0], `left out: ${hint}`);
}

/** By its tag, so that one from another realm or of the user's own class passes, and a list or a Map does not. */
export function checkObject(field: string, value: unknown, allowed: string): asserts value is object {
  if (Object.prototype.toString.call(value) !== '[object Object]') refuse(field, value, allowed);
}

export function checkFields(what: string, value: unknown, known: readonly string[]): void {
  checkObject(what, value, 'an object');
  for (const name of Object.keys(value)) if (!known.includes(name)) refuseUnknown('field', name, known, what);
}

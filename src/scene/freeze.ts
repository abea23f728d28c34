// Scenes as a world hands them out.

import type { AnyScene } from './any.ts';

const isNegativeZero = (value: unknown): boolean => Object.is(value, -0);

/**
 * Freezes a value and all that it holds, and returns it. -0 becomes 0, since links carry scenes as JSON and `setScene`
 * compares them so, and the sign would reach the hash.
 */
export function freeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  const parts = Object.values(value);
  if (parts.some(isNegativeZero))
    for (const [key, part] of Object.entries(value)) if (isNegativeZero(part)) Reflect.set(value, key, 0);
  parts.forEach(freeze);
  return Object.freeze(value);
}

function spellLimits(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value === Infinity ? 'unlimited' : value;
  if (Array.isArray(value)) return value.map(spellLimits);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, spellLimits(item)]));
}

/** A frozen copy that JSON.stringify turns into a scene file. It would otherwise write null for Infinity. */
export function withJson<Scene extends AnyScene>(scene: Scene): Scene {
  return Object.freeze(Object.defineProperty({ ...scene }, 'toJSON', { value: () => spellLimits(scene) }));
}

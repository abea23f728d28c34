// What a species' `solid`, `level` and `mass` come to.

import type { AnySpecies, Dimensions } from './any.ts';

const USUAL_LEVEL = 'ground';
/** Solid agents are pushed apart, so they count as touching up to this share of their radii beyond that. */
export const TOUCH_SLACK = 0.02;

/** Whether agents of two species push and avoid each other. */
export function areSolidTo(a: AnySpecies, b: AnySpecies): boolean {
  return a.solid && b.solid && (a.level ?? USUAL_LEVEL) === (b.level ?? USUAL_LEVEL);
}

/** Infinite if it is fixed. By default it is the area of its disc, or the volume of its ball. */
export function massOf({ mass, radius }: AnySpecies, dimensions: Dimensions): number {
  const area = Math.PI * radius * radius;
  return mass === 'fixed' ? Infinity : (mass ?? (dimensions === 2 ? area : (4 / 3) * area * radius));
}

// What a species' `solid`, `level` and `mass` come to.

import type { ResolvedSpecies } from './resolved.ts';

const USUAL_LEVEL = 'ground';

/** Whether agents of two species push and avoid each other. */
export function areSolidTo(a: ResolvedSpecies, b: ResolvedSpecies): boolean {
  return a.solid && b.solid && (a.level ?? USUAL_LEVEL) === (b.level ?? USUAL_LEVEL);
}

/** Infinite if it is fixed. */
export function massOf({ mass, radius }: ResolvedSpecies): number {
  return mass === 'fixed' ? Infinity : (mass ?? Math.PI * radius * radius);
}

// From what rules sense to the passes over pairs of agents that serve them.

import { cosine, TAU } from '../math/trig.ts';
import type { ResolvedSpecies } from '../scene/index.ts';
import type { Senses } from '../scene/rules/description.ts';
import type { Pass, PlannedRule, PlannedSight, Sums } from './types.ts';

/** Widens a cone by the rounding of an f32, so that a thing exactly on its edge is seen. */
const CONE_ROUNDING = 2e-7;
/** Below any cosine: the kernel's `ALL_ROUND`. */
const ALL_ROUND = -2;

/** The least cosine of the angle off the heading at which a thing is seen. */
export function coneOf(fov: number): number {
  return fov >= TAU ? ALL_ROUND : cosine(fov / 2) - CONE_ROUNDING;
}

/** A sight's numbers, with the species' where the rule leaves them out. `key` is equal for two that see alike. */
export function describeSight(
  senses: Senses,
  species: ResolvedSpecies,
): { sight: Omit<PlannedSight, 'index' | 'traces'>; key: string } {
  const { of, minRange = 0, range = species.range, fov = species.fov, sample = 0, nearest = 0 } = senses;
  const { occlusion = species.occlusion, memory = species.memory, fade = species.fade } = senses;
  const slope = senses.falloff === 'linear' ? 1 / range : 0;
  const fadeEdge = cosine(fov / 2);
  const fadeSpan = cosine(((1 - fade) * fov) / 2) - fadeEdge;
  // A band that is lost in rounding is a hard edge.
  const fadeScale = fadeSpan > CONE_ROUNDING ? 1 / fadeSpan : 0;
  return {
    sight: { of, minRange, range, fov, slope, fadeEdge, fadeScale, occlusion, sample, nearest, memory },
    key: [JSON.stringify(of), minRange, range, fov, slope, sample, nearest, occlusion, memory, fade].join(),
  };
}

/** A sight with a memory is always listed, whatever its rules would like. */
function sumsOf(sights: readonly PlannedSight[], rules: readonly PlannedRule[]): Sums[] {
  const sums = new Map(sights.map((sight) => [sight, { sight, toward: false, along: false }]));
  for (const { sight, needs } of rules) {
    const own = sight?.memory === 0 && sums.get(sight);
    if (own && needs.senses?.sum) own[needs.senses.sum] = true;
  }
  return [...sums.values()].filter(({ toward, along }) => toward || along);
}

/** Whether the kernel can take `inner`'s sum in the same pass over the pairs as `outer`'s. */
function fitsInside({ sight: inner, along }: Sums, { sight: outer }: Sums): boolean {
  const isSameCrowd = inner.of.length === outer.of.length && inner.of.every((name, at) => name === outer.of[at]);
  const isAlike = isSameCrowd && inner.sample === outer.sample && inner.occlusion === outer.occlusion;
  const isPlain = [inner, outer].every(({ fadeScale, minRange }) => fadeScale === 0 && minRange === 0);
  return isAlike && isPlain && !along && inner.range <= outer.range && outer.slope === 0;
}

/** Gives each sight that needs sums a pass, or a place in the pass of a longer one. */
export function planPasses(sights: readonly PlannedSight[], rules: readonly PlannedRule[]): Pass[] {
  const waiting = sumsOf(sights, rules).sort(
    // Ranges may be infinite, so they cannot be subtracted.
    ({ sight: a }, { sight: b }) => Number(a.range > b.range) - Number(a.range < b.range) || b.slope - a.slope,
  );
  const passes: Pass[] = [];
  for (let outer = waiting.pop(); outer; outer = waiting.pop()) {
    const fit = waiting.findIndex((inner) => fitsInside(inner, outer));
    passes.unshift({ outer, inner: fit < 0 ? undefined : waiting.splice(fit, 1)[0] });
  }
  return passes;
}

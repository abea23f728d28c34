import type { PlannedRule, SpeciesPlan } from './types.ts';

function rangesOf({ needs, sight, parts }: PlannedRule, names: readonly string[]): number[] {
  const sensed = needs.neighbours ?? sight;
  if (!sensed) return parts.flatMap((part) => rangesOf(part, names));
  return sensed.of.some((name) => names.includes(name)) ? [sensed.range] : [];
}

/** The longest finite range at which any of these species senses any of them, or 0. */
export function neighbourRangeIn(plans: readonly SpeciesPlan[], names: readonly string[]): number {
  const ranges = plans.flatMap(({ name, steer }) => (names.includes(name) ? rangesOf(steer, names) : []));
  return Math.max(0, ...ranges.filter(Number.isFinite));
}

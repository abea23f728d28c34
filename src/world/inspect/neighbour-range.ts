import { type PlannedRule, planScene } from '../../plan/index.ts';
import type { ResolvedScene } from '../../scene/index.ts';

function rangesOf({ needs, sight, parts }: PlannedRule, names: readonly string[]): number[] {
  const sensed = needs.neighbours ?? sight;
  if (!sensed) return parts.flatMap((part) => rangesOf(part, names));
  return sensed.of.some((name) => names.includes(name)) ? [sensed.range] : [];
}

/** The longest finite range at which any of these species senses any of them, or 0. */
export function neighbourRange(scene: ResolvedScene, names: readonly string[]): number {
  const ranges = planScene(scene).flatMap(({ name, steer }) => (names.includes(name) ? rangesOf(steer, names) : []));
  return Math.max(0, ...ranges.filter(Number.isFinite));
}

// Flattens a species' tree of rules into what each one adds to an agent's goal.

import type { PlannedRule } from '../../plan/index.ts';
import type { Point } from '../../steer/index.ts';
import { lengthOf } from '../geometry/space.ts';
import type { Preview } from '../step/preview.ts';

/** Pulls that agree to this share are the same but for f32 rounding. */
const ROUNDING = 1e-5;

/** What each part's pull is multiplied by on its way into the pull of the rule that holds it. */
function sharesOf(rule: PlannedRule, pullOf: Preview['pullOf']): number[] {
  const { weight } = rule.source;
  const whole = pullOf(rule);
  const size = lengthOf(whole.x, whole.y);
  const parts = rule.parts.map(pullOf);
  if (rule.needs.kind === 'first') {
    const chosen = parts.findIndex(
      ({ x, y }) => lengthOf(x * weight - whole.x, y * weight - whole.y) <= ROUNDING * size,
    );
    return parts.map((_, index) => (index === chosen && size > 0 ? weight : 0));
  }
  if (rule.needs.kind !== 'unit') return parts.map(() => weight);
  const sum = parts.reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }), { x: 0, y: 0 });
  const length = lengthOf(sum.x, sum.y);
  return parts.map(() => (length > 0 ? (Math.sign(weight) * size) / length : 0));
}

/** The rules in `rule` that hold no others, each with every weight above it applied. */
export function leafPulls(rule: PlannedRule, pullOf: Preview['pullOf'], share = 1): (Point & { rule: PlannedRule })[] {
  if (rule.parts.length > 0) {
    const shares = sharesOf(rule, pullOf);
    return rule.parts.flatMap((part, index) => leafPulls(part, pullOf, share * shares[index]));
  }
  const { x, y } = pullOf(rule);
  // Adding 0 turns -0 into 0.
  return [{ rule, x: x * share + 0, y: y * share + 0 }];
}

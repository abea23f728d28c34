import { cosine, sine } from '../../math/trig.ts';
import { Pick } from '../kernel/generated.ts';
import type { Encoded, Plan } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

const PICKS = { all: Pick.All, nearest: Pick.Nearest, goalLine: Pick.GoalLine };

/** Less than this changes no f32 weight. */
const LEAST_KAPPA = 1e-9;

/** The sharpness at which the way between two equal targets turns unstable when they are `focus` apart. */
function kappaOf(focus = Math.PI): number {
  const kappa = cosine(focus / 2) / (sine(focus / 2) * sine(focus / 2));
  return kappa < LEAST_KAPPA ? 0 : kappa;
}

export function encodeCrowd(rule: RuleNamed<'attract' | 'repel' | 'align'>, plan: Plan): Encoded {
  const aligns = rule.rule === 'align';
  const repels = rule.rule === 'repel';
  const sum = aligns ? 'along' : 'toward';
  const kappa = kappaOf(rule.focus);
  const isSummed = rule.pick === 'all' && kappa === 0 && rule.nearest === undefined;
  return {
    kind: 'social',
    weight: repels ? -rule.weight : rule.weight,
    sight: plan.sight(rule, isSummed ? sum : undefined),
    settings: { aligns, repels, pick: PICKS[rule.pick], kappa, mean: rule.combine === 'mean' },
  };
}

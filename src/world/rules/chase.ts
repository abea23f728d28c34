import type { Encoded, Plan } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

export function encodeChase(rule: RuleNamed<'chase'>, plan: Plan): Encoded {
  for (const prey of rule.of) plan.leads.add(prey);
  return {
    kind: 'chase',
    sight: plan.sight({ ...rule, tracks: true, fade: 0 }),
    tracks: true,
    settings: { reach: rule.reach ?? 0 },
    state: plan.state({ tracked: 'u32' }),
  };
}

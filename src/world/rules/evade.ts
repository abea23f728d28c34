import type { Encoded, Plan } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

export function encodeEvade(rule: RuleNamed<'evade'>, plan: Plan): Encoded {
  for (const threat of rule.of) plan.leads.add(threat);
  return {
    kind: 'evade',
    sight: plan.sight({ ...rule, tracks: true, fade: 0 }),
    tracks: true,
    state: plan.state({ tracked: 'u32' }),
  };
}

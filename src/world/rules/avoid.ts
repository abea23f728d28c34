import type { Encoded, Plan } from '../store/records.ts';
import { SIGNED_SHARE } from '../store/state.ts';
import type { RuleNamed } from './named.ts';

export function encodeAvoid(rule: RuleNamed<'avoid'>, plan: Plan): Encoded {
  return { kind: 'avoid', settings: { lookAhead: rule.lookAhead }, state: plan.state({ side: SIGNED_SHARE }) };
}

import { Kind } from '../kernel/generated.ts';
import type { Encoded, Plan } from '../plan.ts';
import { SIGNED_SHARE } from '../state.ts';
import type { RuleNamed } from './named.ts';

export function encodeAvoid(rule: RuleNamed<'avoid'>, plan: Plan): Encoded {
  return { kind: Kind.Avoid, seconds: rule.lookAhead, state: plan.state({ side: SIGNED_SHARE }) };
}

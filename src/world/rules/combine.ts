import type { Encoded } from '../plan.ts';
import type { RuleNamed } from './named.ts';

export function encodeCombination(rule: RuleNamed<'sum' | 'unit' | 'first'>): Encoded {
  return { kind: rule.rule, parts: rule.rules };
}

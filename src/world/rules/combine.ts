import type { Encoded } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

export function encodeCombination(rule: RuleNamed<'sum' | 'unit' | 'first'>): Encoded {
  return { kind: rule.rule, parts: rule.rules };
}

import type { ResolvedCustomRule, ResolvedRule } from '../../scene/index.ts';
import type { HostRule, RuleContext } from './context.ts';
import { Custom } from './custom.ts';
import { Escort } from './escort.ts';
import { startFlow } from './flow.ts';
import { Follow } from './follow.ts';

/** For a rule whose description gives the kind 'host'. */
export function startHostRule(rule: ResolvedRule, context: RuleContext): HostRule {
  switch (rule.rule) {
    case 'follow':
      return new Follow(rule, context);
    case 'escort':
      return new Escort(rule, context);
    case 'flow':
      return startFlow(rule, context);
    default:
      return new Custom(rule as ResolvedCustomRule, context);
  }
}

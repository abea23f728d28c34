// sum, unit and first: the rules that hold others.

import { described, ruleList } from '../values.ts';
import { COMMON_FIELDS, describeRule } from './describe.ts';
import type { AnyRule, RuleDescription, RuleOptions } from './description.ts';

/** What `sum`, `unit` and `first` build. */
export interface GroupRule<Name extends string, Parts> extends RuleOptions {
  rule: Name;
  rules: Parts;
}

type Group = AnyRule & { readonly rules: readonly AnyRule[] };

function describeGroup(summary: string): RuleDescription<Group, keyof Group> {
  return describeRule({
    summary,
    fields: { ...COMMON_FIELDS, rules: described('The rules that it combines.', ruleList) },
    resolve: ({ rule, weight, rules }, reader): Group => ({
      rule,
      weight,
      rules: reader.parts(rules, rule === 'unit' ? undefined : weight),
    }),
    needs: ({ rule, rules }) => ({ kind: rule, parts: rules }),
  });
}

export const SUM = describeGroup('The sum of the pulls of its rules.');
export const UNIT = describeGroup('The sum of the pulls of its rules, scaled to length 1.');
export const FIRST = describeGroup('The pull of the first of its rules that senses anything.');

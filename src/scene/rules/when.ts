import * as v from 'valibot';
import { MAX_MODES, MAX_NAME_LENGTH } from '../limits.ts';
import { described, modeName, ruleList, withKeywords } from '../values.ts';
import { COMMON_FIELDS, describeRule } from './describe.ts';
import type { AnyRule, RuleDescription } from './description.ts';
import type { GroupRule } from './groups.ts';

/** What `when` builds. */
export interface WhenRule<Parts> extends GroupRule<'when', Parts> {
  /** The mode, or the modes, in which its rules count. An agent that has been given none is in the mode `''`. */
  mode: string | readonly string[];
}

type When = AnyRule & { readonly mode: string | readonly string[]; readonly rules: readonly AnyRule[] };

/** With the mode `''`, which needs no place among the named ones. */
const MOST_LISTED = MAX_MODES + 1;

function areModes(input: unknown): boolean {
  if (!Array.isArray(input)) return v.is(modeName, input);
  if (input.length === 0 || input.length > MOST_LISTED) return false;
  return new Set(input).size === input.length && Array.from(input).every((name) => v.is(modeName, name));
}

const modes = withKeywords(
  { anyOf: [modeName, { type: 'array', minItems: 1, maxItems: MOST_LISTED, uniqueItems: true, items: modeName }] },
  v.custom<string | string[]>(
    areModes,
    `text of at most ${MAX_NAME_LENGTH} characters, or a list of 1 to ${MOST_LISTED} such, all different`,
  ),
);

export const WHEN: RuleDescription<When, keyof When> = describeRule({
  summary: 'The sum of the pulls of its rules, for the agents that are in its mode.',
  fields: {
    ...COMMON_FIELDS,
    mode: described('The mode, or the modes, in which it counts. An agent starts in the empty one.', modes),
    rules: described('The rules that it combines.', ruleList),
  },
  resolve: ({ rule, weight, mode, rules }, reader): When => ({
    rule,
    weight,
    mode: typeof mode === 'string' ? mode : [...mode],
    rules: reader.parts(rules, weight, [mode].flat()),
  }),
  needs: ({ mode, rules }) => ({ kind: 'when', parts: rules, modes: [mode].flat() }),
});

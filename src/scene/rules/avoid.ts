import * as v from 'valibot';
import { SIGNED_SHARE } from '../column-ranges.ts';
import { described, nonNegative, seconds } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** The options of `avoid`. */
export interface AvoidOptions extends RuleOptions {
  /** Seconds that it looks beyond the room it needs to turn. Default 0.25. */
  lookAhead?: number;
}

/** What `avoid` builds. */
export interface AvoidRule extends AvoidOptions {
  rule: 'avoid';
}

export const AVOID = describeRule({
  summary: 'Turns away from obstacles and walls ahead.',
  fields: {
    ...COMMON_FIELDS,
    weight: v.optional(described('Multiplies the pull.', nonNegative), 1),
    lookAhead: v.optional(described('Seconds that it looks beyond the room it needs to turn.', seconds), 0.25),
  } satisfies FieldsOf<AvoidRule>,
  onePer: 'list',
  needs: ({ lookAhead }) => ({ kind: 'avoid', settings: { lookAhead }, state: { side: SIGNED_SHARE } }),
});

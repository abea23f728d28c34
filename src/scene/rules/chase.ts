import * as v from 'valibot';
import { described, positive } from '../values.ts';
import { describeRule, type FieldsOf, RIVAL_FIELDS } from './describe.ts';
import { type SightOptions, type SightRule, tracking, withCrowd } from './sight.ts';

/** The options of `chase`. */
export interface ChaseOptions extends SightOptions {
  /** How near it must pass to its prey. Default: the length of a step. */
  reach?: number;
}

export const CHASE = describeRule({
  summary: 'Leads the nearest prey that it sees.',
  fields: {
    ...RIVAL_FIELDS,
    reach: v.optional(described("How near it must pass to its prey; a step's length if left out.", positive)),
  } satisfies FieldsOf<SightRule<'chase', ChaseOptions, string>>,
  resolve: (fields, reader) => withCrowd(fields, reader),
  needs: (rule) => ({ kind: 'chase', settings: { reach: rule.reach ?? 0 }, ...tracking(rule) }),
});

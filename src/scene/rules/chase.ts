import * as v from 'valibot';
import { COORDINATE, SIGNED } from '../column-ranges.ts';
import { described, positive } from '../values.ts';
import { describeRule, type FieldsOf, RIVAL_FIELDS } from './describe.ts';
import { type SightOptions, type SightRule, tracking, withCrowd } from './sight.ts';

/** The options of `chase`. */
export interface ChaseOptions extends SightOptions {
  /** How near it must pass to its prey. Default: the length of a step. */
  reach?: number;
}

/** The kernel's `ChaseField` says what each holds. */
const DETOUR_STATE = { preyX: COORDINATE, preyY: COORDINATE, aimX: SIGNED, aimY: SIGNED, aimedAt: 'u32' } as const;

export const CHASE = describeRule({
  summary: 'Leads the nearest prey that it sees.',
  fields: {
    ...RIVAL_FIELDS,
    reach: v.optional(described("How near it must pass to its prey; a step's length if left out.", positive)),
  } satisfies FieldsOf<SightRule<'chase', ChaseOptions, string>>,
  resolve: (fields, reader) => withCrowd(fields, reader),
  needs(rule, site) {
    // With a negative weight it flees, and the reverse of a route may well lead toward the prey.
    const detours = (rule.memory ?? site.memory) > 0 && rule.weight >= 0;
    const { state, ...sensing } = tracking(rule);
    const settings = { reach: rule.reach ?? 0, detours };
    return { kind: 'chase', settings, ...sensing, state: { ...state, ...(detours && DETOUR_STATE) }, detours };
  },
});

import * as v from 'valibot';
import { ANGLE, FLAG, SIGNED } from '../column-ranges.ts';
import { MAX_SECONDS, MIN_POSITIVE } from '../limits.ts';
import type { TurnRate } from '../value-types.ts';
import { described, finiteAngularRate, numberFrom } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** The options of `wander`. */
export interface WanderOptions extends RuleOptions {
  /** The typical size of its rate of turn, as an angle a second. Default `"90deg"`. */
  rate?: TurnRate;
  /** Seconds that a bend lasts. Default 1. */
  period?: number;
}

/** What `wander` builds. */
export interface WanderRule extends WanderOptions {
  rule: 'wander';
}

export const WANDER = describeRule({
  summary: 'Roams in smooth random bends.',
  fields: {
    ...COMMON_FIELDS,
    rate: v.optional(described('The typical size of its rate of turn.', finiteAngularRate), Math.PI / 2),
    period: v.optional(described('Seconds that a bend lasts.', numberFrom(MIN_POSITIVE, MAX_SECONDS)), 1),
  } satisfies FieldsOf<WanderRule>,
  needs: ({ rate, period }, { ordinal }) => ({
    kind: 'wander',
    // Each of a species' wander rules draws its own random numbers.
    settings: { rate, period, stream: ordinal },
    state: { started: FLAG, direction: ANGLE, rate: SIGNED },
  }),
});

import * as v from 'valibot';
import { COORDINATE, SHARE, SIGNED, SIZE, SIZE_OR_INFINITY, wholeUpTo } from '../column-ranges.ts';
import { refuseAt } from '../errors.ts';
import { MAX_MAGNITUDE } from '../limits.ts';
import { described, nonNegative, signed } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** The options of `goTo`. */
export interface GoToOptions extends RuleOptions {
  /** How far short of the goal it stops. Default 0. */
  within?: number;
}

/** Without `x` and `y`, each agent goes to its own `target`. */
export interface GoToRule extends GoToOptions {
  rule: 'goTo';
  x?: number;
  y?: number;
}

/** No goal, on its way, held up, no route, arrived. */
const JOURNEY = wholeUpTo(4);

/** The kernel's `JourneyField` says what each holds. */
export const JOURNEY_STATE = {
  journey: JOURNEY,
  goalX: COORDINATE,
  goalY: COORDINATE,
  lastJourney: JOURNEY,
  lastGoalX: COORDINATE,
  lastGoalY: COORDINATE,
  told: wholeUpTo(0b11),
  waypoint: wholeUpTo(MAX_MAGNITUDE),
  aimX: SIGNED,
  aimY: SIGNED,
  beyond: SIZE,
  best: SIZE_OR_INFINITY,
  heldUp: SIZE,
  crowded: SHARE,
  touch: wholeUpTo(2),
};

export const GO_TO = describeRule({
  summary: 'Goes round obstacles to a goal, and stops there.',
  fields: {
    ...COMMON_FIELDS,
    x: v.optional(described("The goal along x; the agent's own target if left out.", signed)),
    y: v.optional(described("The goal along y; the agent's own target if left out.", signed)),
    within: v.optional(described('How far short of the goal it stops.', nonNegative), 0),
  } satisfies FieldsOf<GoToRule>,
  keywords: { dependencies: { x: ['y'], y: ['x'] } },
  onePer: 'species',
  resolve(fields, { path }) {
    if ((fields.x === undefined) === (fields.y === undefined)) return fields;
    const [missing, given] = fields.x === undefined ? 'xy' : 'yx';
    const allowed = `a number when ${given} is given (leave out both to use each agent's target)`;
    return refuseAt(`${path}.${missing}`, undefined, allowed);
  },
  needs: ({ within }) => ({ kind: 'goTo', settings: { within }, state: JOURNEY_STATE, navigates: true }),
});

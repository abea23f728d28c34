import * as v from 'valibot';
import { COORDINATE, FLAG, SHARE, SIGNED, SIZE, SIZE_OR_INFINITY, wholeUpTo } from '../column-ranges.ts';
import { refuseAt } from '../errors.ts';
import { ONLY_3D } from '../lacks.ts';
import { MAX_MAGNITUDE } from '../limits.ts';
import type { Subject } from '../value-types.ts';
import { described, flag, nonNegative, signed, speciesNames } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** The options of `goTo`. */
export interface GoToOptions extends RuleOptions {
  /** How far short of the goal it stops. Default 0. */
  within?: number;
  /** With no route, whether it goes to the reachable spot nearest the goal, and is stuck there. Default false. */
  partial?: boolean;
}

/** An agent's own `target` or `targetAgent` wins over `x` and `y`, and over `of`. */
export interface GoToRule<Names extends string> extends GoToOptions {
  rule: 'goTo';
  x?: number;
  y?: number;
  /** It goes to the nearest living agent of these species, wherever that moves. */
  of?: Subject<Names>;
}

/** No goal, on its way, held up, no route, arrived. */
const JOURNEY = wholeUpTo(4);

/** A count of steps starts again here, so that an f32 holds it exactly. */
export const STEP_COUNT_PERIOD = 1 << 24;

/** The kernel's `JourneyField` says what each holds. */
export const JOURNEY_STATE = {
  journey: JOURNEY,
  goalX: COORDINATE,
  goalY: COORDINATE,
  lastJourney: JOURNEY,
  lastGoalX: COORDINATE,
  lastGoalY: COORDINATE,
  told: wholeUpTo(0b1111),
  waypoint: wholeUpTo(MAX_MAGNITUDE),
  aimX: SIGNED,
  aimY: SIGNED,
  beyond: SIZE,
  best: SIZE_OR_INFINITY,
  heldUp: SIZE,
  crowded: SHARE,
  touch: wholeUpTo(4),
  movedAt: wholeUpTo(STEP_COUNT_PERIOD),
  quarry: 'u32' as const,
  named: FLAG,
  chosenAt: SIZE,
  contact: SIZE,
  spreads: SIZE,
  left: SIZE,
};

/** @internal Its type is valibot's, which needs the DOM's, so it is kept out of the published types. */
export const GO_TO_FIELDS = {
  ...COMMON_FIELDS,
  x: v.optional(described("The goal along x; the agent's own target if left out.", signed)),
  y: v.optional(described("The goal along y; the agent's own target if left out.", signed)),
  of: v.optional(described('The species whose nearest agent is the goal, in place of a point.', speciesNames)),
  within: v.optional(described('How far short of the goal it stops.', nonNegative), 0),
  partial: v.optional(described('With no route, whether it gets as near as it can; not if left out.', flag)),
} satisfies FieldsOf<GoToRule<string>>;

export const GO_TO = describeRule({
  summary: 'Goes round obstacles to a goal, and stops there.',
  fields: GO_TO_FIELDS,
  lacks: { z: ONLY_3D },
  keywords: { dependencies: { x: ['y'], y: ['x'], of: { not: { required: ['x'] } } } },
  onePer: 'mode',
  resolve({ of, ...fields }, reader) {
    const { path } = reader;
    if ((fields.x === undefined) !== (fields.y === undefined)) {
      const [missing, given] = fields.x === undefined ? 'xy' : 'yx';
      const allowed = `a number when ${given} is given (leave out both to use each agent's target)`;
      refuseAt(`${path}.${missing}`, undefined, allowed);
    }
    if (of !== undefined && fields.x !== undefined) refuseAt(`${path}.of`, of, 'left out when x and y give the goal');
    return { ...fields, ...(of !== undefined && { of: reader.crowd(of) }) };
  },
  needs: ({ within }) => ({ kind: 'goTo', settings: { within }, state: JOURNEY_STATE, navigates: true, travels: true }),
});

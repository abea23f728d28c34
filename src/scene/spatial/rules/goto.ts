import * as v from 'valibot';
import { COORDINATE, SIGNED } from '../../column-ranges.ts';
import { refuseAt } from '../../errors.ts';
import { ONLY_2D } from '../../lacks.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from '../../rules/describe.ts';
import type { RuleOptions } from '../../rules/description.ts';
import { GO_TO_FIELDS, JOURNEY_STATE } from '../../rules/goto.ts';
import type { Subject } from '../../value-types.ts';
import { described, signed } from '../../values.ts';
import { AXES, IMPORT_BUILDERS } from '../values.ts';
import { CLEAR_WAY_STATE } from './avoid.ts';

/** The options of `goTo`. */
export interface GoToOptions extends RuleOptions {
  /** How far short of the goal it stops. Default 0. */
  within?: number;
}

/** An agent's own `target` or `targetAgent` wins over `x`, `y` and `z`, and over `of`. */
export interface GoToRule<Names extends string> extends GoToOptions {
  rule: 'goTo';
  x?: number;
  y?: number;
  z?: number;
  /** It goes to the nearest living agent of these species, wherever that moves. */
  of?: Subject<Names>;
}

/** The kernel's `JourneyField` says what each holds. */
export const SPATIAL_JOURNEY_STATE = {
  ...JOURNEY_STATE,
  ...{ goalZ: COORDINATE, lastGoalZ: COORDINATE, aimZ: SIGNED },
  ...CLEAR_WAY_STATE,
};

const { x, y, of, within } = GO_TO_FIELDS;

export const GO_TO = describeRule({
  summary: 'Flies to a goal, steering round obstacles, and stops there.',
  fields: {
    ...COMMON_FIELDS,
    x,
    y,
    z: v.optional(described("The goal along z; the agent's own target if left out.", signed)),
    of,
    within,
  } satisfies FieldsOf<GoToRule<string>>,
  lacks: { partial: `${ONLY_2D} There are no routes in 3D.` },
  keywords: { dependencies: { x: ['y', 'z'], y: ['x', 'z'], z: ['x', 'y'], of: { not: { required: ['x'] } } } },
  onePer: 'mode',
  resolve({ of, ...fields }, reader) {
    const { path } = reader;
    const given = AXES.find((axis) => fields[axis] !== undefined);
    const missing = AXES.find((axis) => fields[axis] === undefined);
    if (given && missing) {
      const hint = missing === 'z' ? `; ${IMPORT_BUILDERS}` : '';
      const allowed = `a number when ${given} is given (leave out all three to use each agent's target${hint})`;
      refuseAt(`${path}.${missing}`, undefined, allowed);
    }
    if (of !== undefined && given) refuseAt(`${path}.of`, of, 'left out when x, y and z give the goal');
    return { ...fields, ...(of !== undefined && { of: reader.crowd(of) }) };
  },
  needs: ({ within }) => ({ kind: 'goTo', settings: { within }, state: SPATIAL_JOURNEY_STATE, navigates: true }),
});

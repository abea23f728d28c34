import * as v from 'valibot';
import { COORDINATE, type ColumnRange, FLAG, SIZE, wholeUpTo } from '../column-ranges.ts';
import { readRulePoints } from '../read-points.ts';
import type { PointLike } from '../value-types.ts';
import { described, flag, pointList, positive } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** The options of `follow`. */
export interface FollowOptions extends RuleOptions {
  /** Whether the last waypoint leads back to the first. Default false: it stops at the last. */
  closed?: boolean;
  /** How near it must pass to a waypoint. Default 10. */
  reach?: number;
}

/** What `follow` builds. */
export interface FollowRule extends FollowOptions {
  rule: 'follow';
  path: readonly PointLike[];
}

export type FollowState = 'leg' | 'x' | 'y' | 'best' | 'heldUp' | 'ended' | 'endX' | 'endY';

function stateFor(legs: number): Record<FollowState, ColumnRange> {
  return {
    // 1 + the index of the leg that it is on; 0 before it has joined.
    leg: wholeUpTo(legs),
    // Where it was a step ago.
    x: COORDINATE,
    y: COORDINATE,
    // The nearest that it has been to the end, and the seconds since that last improved.
    best: SIZE,
    heldUp: SIZE,
    // Whether an end has been reported, and where that was, since a change of scene can give the path another.
    ended: FLAG,
    endX: COORDINATE,
    endY: COORDINATE,
  };
}

/** @internal Its type is valibot's, which needs the DOM's, so it is kept out of the published types. */
export const FOLLOW_FIELDS = {
  ...COMMON_FIELDS,
  path: described('The waypoints, in order.', pointList),
  closed: v.optional(described('Whether the last waypoint leads back to the first.', flag), false),
  reach: v.optional(described('How near it must pass to a waypoint.', positive), 10),
} satisfies FieldsOf<FollowRule>;

export const FOLLOW = describeRule({
  summary: 'Passes the waypoints of a path in order.',
  fields: FOLLOW_FIELDS,
  resolve: (fields, { path, totals }) => ({ ...fields, path: readRulePoints(fields.path, `${path}.path`, totals) }),
  needs: ({ path }) => ({ kind: 'host', state: stateFor(path.length), detours: true, travels: true }),
});

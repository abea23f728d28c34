import { COORDINATE, type ColumnRange, FLAG, SIZE, wholeUpTo } from '../../column-ranges.ts';
import { describeRule, type FieldsOf } from '../../rules/describe.ts';
import { FOLLOW_FIELDS, type FollowOptions } from '../../rules/follow.ts';
import { readRulePoints } from '../read-points.ts';
import type { PointLike } from '../value-types.ts';

/** What `follow` builds. */
export interface FollowRule extends FollowOptions {
  rule: 'follow';
  path: readonly PointLike[];
}

/** As in 2D, with a z for each point. */
function stateFor(legs: number): Record<string, ColumnRange> {
  return {
    leg: wholeUpTo(legs),
    ...{ x: COORDINATE, y: COORDINATE, z: COORDINATE },
    ...{ best: SIZE, heldUp: SIZE, ended: FLAG },
    ...{ endX: COORDINATE, endY: COORDINATE, endZ: COORDINATE },
  };
}

export const FOLLOW = describeRule({
  summary: 'Passes the waypoints of a path in order.',
  fields: FOLLOW_FIELDS satisfies FieldsOf<FollowRule>,
  resolve: (fields, { path, totals }) => ({ ...fields, path: readRulePoints(fields.path, `${path}.path`, totals) }),
  needs: ({ path }) => ({ kind: 'host', state: stateFor(path.length), detours: true }),
});

import { COORDINATE, type ColumnRange, wholeUpTo } from '../column-ranges.ts';
import { refuseAt } from '../errors.ts';
import { pathInCrowd } from '../read.ts';
import { readRulePoints } from '../read-points.ts';
import type { PointLike, Subject } from '../value-types.ts';
import { described, pointList, speciesNames } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** The options of `escort`. */
export interface EscortOptions extends RuleOptions {
  /** Places in a leader's frame, filled in order: x is ahead, and y is a quarter turn on from x. */
  slots: readonly PointLike[];
}

/** What `escort` builds. */
export interface EscortRule<Names extends string> extends EscortOptions {
  rule: 'escort';
  of: Subject<Names>;
}

export type EscortState = 'slot' | 'leader' | 'x' | 'y';

function stateFor(slots: number): Record<EscortState, ColumnRange> {
  return {
    // 1 + the index of its slot; 0 if it has none.
    slot: wholeUpTo(slots),
    // Its leader's id.
    leader: 'u32',
    // Where the slot was a step ago.
    x: COORDINATE,
    y: COORDINATE,
  };
}

export const ESCORT = describeRule({
  summary: 'Holds a slot beside a leader of another species.',
  fields: {
    ...COMMON_FIELDS,
    of: described('The species of the leaders.', speciesNames),
    slots: described("Places in a leader's frame: x is ahead, y is to the side.", pointList),
  } satisfies FieldsOf<EscortRule<string>>,
  resolve(fields, reader) {
    const { path, species, totals } = reader;
    const of = reader.crowd(fields.of);
    const own = of.indexOf(species.name);
    if (own >= 0) refuseAt(pathInCrowd(fields.of, own, path), species.name, "a species other than the escorts' own");
    return { ...fields, of, slots: readRulePoints(fields.slots, `${path}.slots`, totals) };
  },
  needs: ({ of, slots }) => ({
    kind: 'host',
    readsVelocityOf: of,
    state: stateFor(slots.length),
    detours: true,
    travels: true,
  }),
});

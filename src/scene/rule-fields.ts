// The fields of each rule, with their defaults. A new rule needs a row here, its types and a builder.
import * as v from 'valibot';
import { MAX_AGENTS, MAX_FLOW_CELLS, MAX_POINTS, MAX_SECONDS, MIN_POSITIVE } from './limits.ts';
import {
  cone,
  described,
  direction,
  finiteAngularRate,
  flag,
  integerFrom,
  listOf,
  nested,
  nonNegative,
  numberFrom,
  oneOf,
  positive,
  positiveOrUnlimited,
  ruleList,
  seconds,
  share,
  signed,
  speciesNames,
  splitAngle,
  text,
} from './values.ts';

const COMMON = {
  rule: described('The name of the rule.', text),
  weight: v.optional(described('Multiplies the pull; a negative weight reverses it.', signed), 1),
};

const SIGHT = {
  ...COMMON,
  of: v.optional(described('The species sensed, as one crowd; its own if left out.', speciesNames)),
  range: v.optional(described("How far this rule sees; the species' range if left out.", positiveOrUnlimited)),
  fov: v.optional(described("This rule's whole cone of sight; the species' if left out.", cone)),
  occlusion: v.optional(described("Whether obstacles block this rule's sight; as the species if left out.", flag)),
  memory: v.optional(described("Seconds for which this rule remembers; the species' if left out.", seconds)),
  fade: v.optional(described("The outer share of the cone over which it fades; the species' if left out.", share)),
};

const minRange = v.optional(described('Anything nearer than this is not seen.', nonNegative), 0);
const nearest = v.optional(described('How many of the nearest count; all if left out.', integerFrom(1, MAX_AGENTS)));

const SENSING = {
  ...SIGHT,
  minRange,
  nearest,
  focus: v.optional(described('The angle between two targets at which it commits to one.', splitAngle)),
  falloff: v.optional(described('How a pull fades with distance.', oneOf(['none', 'linear'])), 'none'),
  pick: v.optional(described('Which items of positive intensity count.', oneOf(['all', 'nearest', 'goalLine'])), 'all'),
  combine: v.optional(described('Whether to divide by the number counted.', oneOf(['mean', 'sum'])), 'mean'),
  sample: v.optional(described('Visit about this many candidates; exact if left out.', integerFrom(1, MAX_AGENTS))),
};

const GROUP = { ...COMMON, rules: described('The rules that it combines.', ruleList) };

export const RULE_FIELDS = {
  attract: SENSING,
  repel: SENSING,
  align: SENSING,
  keep: COMMON,
  head: { ...COMMON, heading: described('The fixed direction of the pull.', direction) },
  sum: GROUP,
  unit: GROUP,
  first: GROUP,
  flock: { ...SIGHT, nearest, spacing: v.optional(described('The distance that neighbours keep.', positive), 20) },
  chase: {
    ...SIGHT,
    reach: v.optional(described("How near it must pass to its prey; a step's length if left out.", positive)),
  },
  evade: SIGHT,
  goTo: {
    ...COMMON,
    x: v.optional(described("The goal along x; the agent's own target if left out.", signed)),
    y: v.optional(described("The goal along y; the agent's own target if left out.", signed)),
    within: v.optional(described('How far short of the goal it stops.', nonNegative), 0),
  },
  avoid: {
    ...COMMON,
    weight: v.optional(described('Multiplies the pull.', nonNegative), 1),
    lookAhead: v.optional(described('Seconds that it looks beyond the room it needs to turn.', seconds), 0.25),
  },
  wander: {
    ...COMMON,
    rate: v.optional(described('The typical size of its rate of turn.', finiteAngularRate), Math.PI / 2),
    period: v.optional(described('Seconds that a bend lasts.', numberFrom(MIN_POSITIVE, MAX_SECONDS)), 1),
  },
  follow: {
    ...COMMON,
    path: described('The waypoints, in order.', listOf('points', 1, MAX_POINTS)),
    closed: v.optional(described('Whether the last waypoint leads back to the first.', flag), false),
    reach: v.optional(described('How near it must pass to a waypoint.', positive), 10),
  },
  escort: {
    ...COMMON,
    of: described('The species of the leaders.', speciesNames),
    slots: described("Places in a leader's frame: x is ahead, y is to the side.", listOf('points', 1, MAX_POINTS)),
  },
  flow: {
    ...COMMON,
    field: described('Rows of cells, each a vector or an angle.', listOf('rows', 1, MAX_FLOW_CELLS)),
    area: v.optional(
      described('What the field covers; the world if left out.', nested('a rect, { x, y, width, height }')),
    ),
  },
};

/** The fields of a rule whose name has a colon. */
export const CUSTOM_RULE_FIELDS = {
  ...SIGHT,
  of: v.optional(described('The species sensed, as one crowd; nobody if left out.', speciesNames)),
  minRange,
  nearest,
  params: v.optional(described("Settings for the rule's function.", nested('an object of JSON values'))),
};

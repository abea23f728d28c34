// The fields of a scene and of a species, with their defaults.
import * as v from 'valibot';
import { TAU } from '../math/trig.ts';
import {
  MAX_AGENTS,
  MAX_LISTED_AGENTS,
  MAX_OBSTACLES,
  MAX_POLYGON_POINTS,
  MAX_SECONDS,
  MAX_TILES_ALONG,
  MIN_POSITIVE,
} from './limits.ts';
import { traitValues } from './traits.ts';
import {
  angularAcceleration,
  angularRate,
  anyList,
  cone,
  described,
  direction,
  flag,
  integerFrom,
  layerList,
  layerName,
  listOf,
  mass,
  modeName,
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
  spread,
  text,
  withKeywords,
} from './values.ts';

/** The newest format of scene that this release reads. */
export const SCENE_VERSION = 1;

const version = withKeywords(
  { type: 'integer', const: SCENE_VERSION },
  v.literal(SCENE_VERSION, `${SCENE_VERSION}, the only scene version so far`),
);
const seed = integerFrom(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
const edges = oneOf(['wrap', 'wall', 'open']);
const motion = oneOf(['steer', 'force']);
const onWall = oneOf(['slide', 'stop', 'bounce']);

export const SCENE_FIELDS = {
  $schema: v.optional(described('Where an editor finds the schema. A world ignores it.', text)),
  version: v.optional(described('The version of the scene format.', version), SCENE_VERSION),
  width: v.optional(described("The size of the world along x; the map's, if it has tiles.", positive), 800),
  height: v.optional(described("The size of the world along y; the map's, if it has tiles.", positive), 600),
  edges: v.optional(described('Whether the borders wrap round, are solid walls, or are not there.', edges), 'wrap'),
  dt: v.optional(described('The fixed step, in seconds.', numberFrom(MIN_POSITIVE, MAX_SECONDS)), 1 / 60),
  seed: v.optional(described('The source of all randomness.', seed), 1),
  obstacles: v.optional(described('Solid shapes.', listOf('obstacles', 0, MAX_OBSTACLES)), []),
  tiles: v.optional(described('A map of square tiles.', nested('a map, { size, rows }'))),
  species: v.optional(described('The kinds of agent, by name.', nested('an object of species by name')), {}),
};

export function countUpTo(most: number): v.OptionalSchema<v.GenericSchema<number>, 0> {
  return v.optional(described('How many agents are made at the start.', integerFrom(0, most)), 0);
}

export const SPECIES_FIELDS = {
  count: countUpTo(MAX_AGENTS),
  start: v.optional(described('The disc they start in; everywhere if left out.', nested('a disc, { x, y, radius }'))),
  agents: v.optional(
    described('Agents placed one by one, besides the count.', listOf('agents', 0, MAX_LISTED_AGENTS)),
    [],
  ),
  motion: v.optional(described('Whether pulls steer its heading, as they do if left out, or accelerate it.', motion)),
  drag: v.optional(
    described('With force: the rate at which its velocity decays, a second; 0 if left out.', nonNegative),
  ),
  speed: v.optional(
    described('Cruising speed, in lengths a second. With force: a cap, and none if left out.', nonNegative),
    0,
  ),
  startSpeed: v.optional(described('The speed that it sets out at, with force, acceleration or drift.', nonNegative)),
  minSpeed: v.optional(described('The slowest that it can go.', nonNegative), 0),
  acceleration: v.optional(described('The fastest change of speed, braking too.', positiveOrUnlimited), Infinity),
  turnRate: v.optional(described('The fastest turn, in radians a second.', angularRate), Infinity),
  turnAcceleration: v.optional(described('The fastest change of its rate of turn.', angularAcceleration), Infinity),
  ease: v.optional(described('Seconds to close the angle to the goal; 0, or 0.2 with flock.', seconds)),
  drift: v.optional(described('Seconds by which its velocity lags its heading; 0 if left out.', seconds)),
  noise: v.optional(described('A random rotation of the goal, each step.', nested('{ uniform } or { normal }'))),
  range: v.optional(described('How far it sees.', positiveOrUnlimited), Infinity),
  fov: v.optional(described('The whole cone of sight.', cone), TAU),
  occlusion: v.optional(described('Whether obstacles block its sight.', flag), false),
  memory: v.optional(described('Seconds for which it remembers what it saw.', seconds), 0),
  fade: v.optional(described('The outer share of the cone over which a pull fades to nothing.', share), 0),
  radius: v.optional(described('Body size.', nonNegative), 0),
  solid: v.optional(described('Whether it is pushed apart from other solid agents.', flag), false),
  mass: v.optional(described('Who gives way in a contact, or "fixed" for never; its area if left out.', mass)),
  level: v.optional(described('Solid agents meet only those of the same level; "ground" if left out.', layerName)),
  passes: v.optional(described('The layers that it treats as open ground; none if left out.', layerList)),
  onWall: v.optional(described('What it does when it runs into a wall; it slides if left out.', onWall)),
  traits: v.optional(described('Numbers that each agent keeps, with their starting values.', traitValues)),
  steer: v.optional(described('Rules, whose pulls are added.', ruleList), []),
};

export const START_FIELDS = {
  x: described('The centre of the disc along x.', signed),
  y: described('The centre of the disc along y.', signed),
  radius: described('The radius of the disc.', nonNegative),
};

export const AGENT_FIELDS = {
  x: described('Its place along x.', signed),
  y: described('Its place along y.', signed),
  heading: v.optional(described('The way that it faces; 0 if left out.', direction)),
  intensity: v.optional(described('How strongly it counts for those that sense it; 1 if left out.', signed)),
  speed: v.optional(described("Its own cruising speed; its species' if left out.", nonNegative)),
  startSpeed: v.optional(described("The speed that it sets out at; its species' if left out.", nonNegative)),
  turnRate: v.optional(described("Its own fastest turn; its species' if left out.", angularRate)),
  mode: v.optional(described('Decides which "when" rules count for it; empty if left out.', modeName)),
  traits: v.optional(described("Its own starting values for some of its species' traits.", traitValues)),
};

export const NOISE_FIELDS = {
  uniform: v.optional(described('The full width of an even spread.', spread)),
  normal: v.optional(described('The standard deviation of a normal spread.', spread)),
};

export const RECT_FIELDS = {
  x: described('The low corner along x.', signed),
  y: described('The low corner along y.', signed),
  width: described('The size along x.', positive),
  height: described('The size along y.', positive),
};

export const WALL_FIELDS = {
  layer: v.optional(described('The layer that it is in, for species that pass it; "wall" if left out.', layerName)),
  opaque: v.optional(described('Whether it blocks sight; if left out, it does if it is solid.', flag)),
};

const tileRow = { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'integer' } }] };

export const TILES_FIELDS = {
  size: described('The side of one tile.', positive),
  rows: described(
    'Strings, or lists of tile numbers, from y = 0. "#" and numbers but 0 are walls; ".", " " and 0 are open.',
    listOf('rows', 1, MAX_TILES_ALONG, tileRow),
  ),
  legend: v.optional(described('What other tiles are, by character or number.', nested('an object of tiles')), {}),
};

export const LEGEND_FIELDS = {
  speed: v.optional(described('The share of its speed that an agent keeps there; 0 is solid.', share), 0),
  ...WALL_FIELDS,
};

export const shape = described('The kind of shape.', text);

export const OBSTACLE_FIELDS = {
  circle: {
    shape,
    x: described('The centre along x.', signed),
    y: described('The centre along y.', signed),
    radius: described('The radius of the circle.', positive),
    ...WALL_FIELDS,
  },
  rect: { shape, ...RECT_FIELDS, ...WALL_FIELDS },
  polygon: {
    shape,
    points: described('The corners, in order.', anyList(`a list of 3 to ${MAX_POLYGON_POINTS} points`)),
    ...WALL_FIELDS,
  },
};

// A scene as its author writes it.

import type { Point } from '../steer/types.ts';

/** A number with its unit, such as `"90deg"`. */
type Degrees = `${number}${'' | ' '}${'deg' | 'degrees' | '°'}`;
/** Radians, or degrees written as `"270deg"` or `"270°"`. */
export type Angle = number | Degrees;
/** An angle a second. Degrees may say so: `"270°/s"`. */
export type TurnRate = Angle | `${Degrees}/s`;
/** An angle a second². Degrees may say so: `"720°/s²"`. */
export type TurnAcceleration = Angle | `${Degrees}/s²`;
/** Borders that are joined, solid, or not there. */
export type Edges = 'wrap' | 'wall' | 'open';
/** How a pull weakens with distance. */
export type Falloff = 'none' | 'linear';
/** Which of the attractors in sight count. */
export type Pick = 'all' | 'nearest' | 'goalLine';
/** Whether the pulls of those seen are averaged or added. */
export type Combine = 'mean' | 'sum';

/** `x` and `y` are the centre. */
export interface Disc {
  x: number;
  y: number;
  radius: number;
}

export type { Point };

/** `[x, y]` or `{ x, y }`. The pair is typed as a list so that one held in a variable fits. */
export type PointLike = Point | readonly number[];

/** `x` and `y` are the low corner. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** A solid shape. A polygon may be concave and wind either way, but must not cross or touch itself. */
export type Obstacle =
  ({ shape: 'circle' } & Disc) | ({ shape: 'rect' } & Rect) | { shape: 'polygon'; points: readonly PointLike[] };

/** A world as plain data. `Names` comes from the keys of `species`, and every rule's `of` is checked against it. */
export interface Scene<Names extends string = string> {
  /** Where an editor finds the JSON Schema. A world ignores it. */
  $schema?: string;
  /** The version of the scene format. Default 1. */
  version?: number;
  /** Default 800. */
  width?: number;
  /** Default 600. */
  height?: number;
  /** `'wrap'` (the default), `'wall'` for solid borders, or `'open'` for an endless plane. */
  edges?: Edges;
  /** The fixed step, in seconds. Default 1/60. */
  dt?: number;
  /** The source of all randomness: any safe integer. Default 1. */
  seed?: number;
  /** Solid shapes. Default: none. */
  obstacles?: readonly Obstacle[];
  /** The kinds of agent, by name. */
  species?: Record<Names, Species<NoInfer<Names>>>;
}

/** One agent of a scene. What is left out is as `add` has it. */
export interface ListedAgent {
  x: number;
  y: number;
  heading?: Angle;
  intensity?: number;
  speed?: number;
  turnRate?: Species['turnRate'];
}

/** A kind of agent: how it moves, what it sees and how it steers. */
export interface Species<Names extends string = string> {
  /** How many agents are made at the start, with random headings. Default 0. */
  count?: number;
  /** The disc they start in. Default: everywhere. */
  start?: Disc;
  /** Agents placed one by one, besides the `count`. */
  agents?: readonly ListedAgent[];
  /** Cruising speed, in lengths a second. Default 0. */
  speed?: number;
  /** The slowest that it can go, at most `speed`. Default 0. */
  minSpeed?: number;
  /** The fastest change of speed, braking too, in lengths a second². Default: no limit. */
  acceleration?: number | 'unlimited';
  /** The fastest turn, as an angle a second. Default: no limit. */
  turnRate?: TurnRate | 'unlimited';
  /** The fastest change of its rate of turn, as an angle a second². Default: no limit. */
  turnAcceleration?: TurnAcceleration | 'unlimited';
  /** Seconds. A step closes `min(1, dt / ease)` of the angle to the goal. Default 0, or 0.2 with `flock`. */
  ease?: number;
  /** Rotates the goal each step, by an even spread of this full width or a normal one of this deviation. */
  noise?: { uniform: Angle; normal?: undefined } | { normal: Angle; uniform?: undefined };
  /** How far it sees. Default: no limit. */
  range?: number | 'unlimited';
  /** The whole cone of sight, at most 2π. Default: all round. */
  fov?: Angle;
  /** Whether obstacles block its sight. Default false. */
  occlusion?: boolean;
  /** Seconds for which it remembers what it saw. Default 0. */
  memory?: number;
  /** The outer share of the cone, from 0 to 1, over which a pull fades to nothing. Default 0. */
  fade?: number;
  /** Body size. Default 0. */
  radius?: number;
  /** Whether it is pushed apart from other solid agents. Needs a `radius`. Default false. */
  solid?: boolean;
  /** Rules, whose pulls are added. */
  steer?: readonly Rule<Names>[];
}

/** The options of every rule. */
export interface RuleOptions {
  /** Multiplies the pull; a negative weight reverses it. Default 1. */
  weight?: number;
}

/** The options of every rule that senses agents. */
export interface SightOptions extends RuleOptions {
  /** How far this rule sees. Default: the species' range. */
  range?: number | 'unlimited';
  /** This rule's whole cone of sight. Default: the species'. */
  fov?: Angle;
  /** Whether obstacles block this rule's sight. Default: as the species. */
  occlusion?: boolean;
  /** Seconds for which this rule remembers what it saw. Default: the species'. */
  memory?: number;
  /** The outer share of the cone over which this rule's pull fades to nothing. Default: the species'. */
  fade?: number;
}

/** The options of `attract`, `repel` and `align`. */
export interface SensingOptions extends SightOptions {
  /** Anything nearer than this is not seen. Default 0. */
  minRange?: number;
  /** Only this many of those seen count: the nearest. Default: all. */
  nearest?: number;
  /** Favours what is ahead, so that it commits to one of two targets once they are this far apart. At most π. */
  focus?: Angle;
  /** `'linear'` scales each pull by `1 - distance / range`. Default `'none'`. */
  falloff?: Falloff;
  /** Keeps one item of positive intensity; items of negative intensity always count. Default `'all'`. */
  pick?: Pick;
  /** `'mean'` (the default) divides by the number counted; `'sum'` does not. */
  combine?: Combine;
  /** Visits about this many candidates and scales the sum up. Default: exact. */
  sample?: number;
}

/** The options of `flock`. */
export interface FlockOptions extends SightOptions {
  /** The distance that neighbours keep. Default 20. */
  spacing?: number;
  /** It aligns with, and is drawn to, only this many: the nearest. Default: all in range. */
  nearest?: number;
}

/** The options of `chase`. */
export interface ChaseOptions extends SightOptions {
  /** How near it must pass to its prey. Default: the length of a step. */
  reach?: number;
}

/** The options of `goTo`. */
export interface GoToOptions extends RuleOptions {
  /** How far short of the goal it stops. Default 0. */
  within?: number;
}

/** The options of `avoid`. */
export interface AvoidOptions extends RuleOptions {
  /** Seconds that it looks beyond the room it needs to turn. Default 0.25. */
  lookAhead?: number;
}

/** The options of `wander`. */
export interface WanderOptions extends RuleOptions {
  /** The typical size of its rate of turn, as an angle a second. Default `"90deg"`. */
  rate?: TurnRate;
  /** Seconds that a bend lasts. Default 1. */
  period?: number;
}

/** The options of `follow`. */
export interface FollowOptions extends RuleOptions {
  /** Whether the last waypoint leads back to the first. Default false: it stops at the last. */
  closed?: boolean;
  /** How near it must pass to a waypoint. Default 10. */
  reach?: number;
}

/** The options of `escort`. */
export interface EscortOptions extends RuleOptions {
  /** Places in a leader's frame, filled in order: x is ahead, and y is a quarter turn on from x. */
  slots: readonly PointLike[];
}

/** The options of `flow`. */
export interface FlowOptions extends RuleOptions {
  /** What the field covers; outside it the rule senses nothing. Default: the world. */
  area?: Rect;
}

/** Rows of equal length, from low y to high. A cell is a vector, or an angle that stands for a unit vector. */
export type FlowField = readonly (readonly (PointLike | Angle)[])[];

/** A value that survives being saved as JSON. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** The name of a user's rule. */
export type CustomName = `${string}:${string}`;

/** The options of a user's rule. */
export interface CustomOptions extends SightOptions {
  /** Anything nearer than this is not seen. Default 0. */
  minRange?: number;
  /** Only this many of those seen count: the nearest. Default: all. */
  nearest?: number;
  /** Settings for the rule's function. They are copied. */
  params?: { readonly [key: string]: Json };
}

/** One species, or several sensed as one crowd. */
export type Subject<Names extends string> = Names | readonly Names[];

/** A rule that senses agents: of its own species, unless `of` names others. */
type SightRule<Name extends string, Options, Names extends string> = Options & {
  rule: Name;
  of?: Subject<Names>;
};

/** What `keep` builds. */
interface KeepRule extends RuleOptions {
  rule: 'keep';
}

/** What `head` builds. */
interface HeadRule extends RuleOptions {
  rule: 'head';
  heading: Angle;
}

/** Without `x` and `y`, each agent goes to its own `target`. */
interface GoToRule extends GoToOptions {
  rule: 'goTo';
  x?: number;
  y?: number;
}

/** What `avoid` builds. */
interface AvoidRule extends AvoidOptions {
  rule: 'avoid';
}

/** What `wander` builds. */
interface WanderRule extends WanderOptions {
  rule: 'wander';
}

/** What `follow` builds. */
interface FollowRule extends FollowOptions {
  rule: 'follow';
  path: readonly PointLike[];
}

/** What `escort` builds. */
interface EscortRule<Names extends string> extends EscortOptions {
  rule: 'escort';
  of: Subject<Names>;
}

/** What `flow` builds. */
interface FlowRule extends FlowOptions {
  rule: 'flow';
  field: FlowField;
}

/** A user's rule. It sees nobody unless `of` names a species. */
interface NamedRule<Names extends string> extends CustomOptions {
  rule: CustomName;
  of?: Subject<Names>;
}

/** What `sum`, `unit` and `first` build. */
export interface GroupRule<Name extends string, Parts> extends RuleOptions {
  rule: Name;
  rules: Parts;
}

/** A rule as data. The builders, such as `attract('food')`, return the same data. */
export type Rule<Names extends string = string> =
  | SightRule<'attract' | 'repel' | 'align', SensingOptions, Names>
  | SightRule<'flock', FlockOptions, Names>
  | SightRule<'chase', ChaseOptions, Names>
  | SightRule<'evade', SightOptions, Names>
  | GoToRule
  | AvoidRule
  | WanderRule
  | FollowRule
  | EscortRule<Names>
  | FlowRule
  | NamedRule<Names>
  | KeepRule
  | HeadRule
  | GroupRule<'sum' | 'unit' | 'first', readonly Rule<Names>[]>;

/**
 * The data of one kind of rule, as its builder returns it: `attract('food')` is a `RuleOf<'attract', 'food'>`.
 * `Names` are the species that it senses.
 */
export type RuleOf<Name extends Rule['rule'], Names extends string = never> = {
  [Field in keyof (Rule<Names> & { rule: Name })]: (Rule<Names> & { rule: Name })[Field];
};

// A scene as its author writes it.

import type { Rule } from './rules/index.ts';
import type { Angle, Disc, PointLike, Rect, TurnAcceleration, TurnRate } from './value-types.ts';

/** Borders that are joined, solid, or not there. */
export type Edges = 'wrap' | 'wall' | 'open';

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

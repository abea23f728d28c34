// The public face of a 3D world. What is the same as in 2D is declared in ../types.ts.

import type { Obstacle, ResolvedObstacle, ResolvedScene, Scene } from '../../scene/spatial/index.ts';
import type { Point, Pose, Wrap } from '../../steer/spatial/types.ts';
import type * as planar from '../types.ts';
import type { QueryOptions, RayOptions } from '../types.ts';

/** One agent's handle. Writes are checked. After removal, reads give the last values and writes throw. */
export interface Agent<Names extends string = string>
  extends Omit<planar.Agent<Names>, 'heading' | 'target' | 'targetAgent' | 'push'> {
  z: number;
  /** The way that it faces, of length 1. Assign a new one to change it. With `motion: 'force'`, that turns the velocity. */
  direction: Readonly<Point>;
  /** Its own destination. Assign a new point to change it. */
  target: Readonly<Point> | undefined;
  /** The agent that its `goTo` rule leads it to, wherever that moves. Setting this or `target` clears the other. */
  targetAgent: Agent | undefined;
  readonly vz: number;
  /**
   * Knock-back: moves it by `offset` at an even speed over `seconds`, on top of its steering. Walls stop it.
   * By default the next step makes the whole move. Pushes that overlap add up, and end when the later one does.
   */
  push(offset: Point, seconds?: number): void;
}

/** What a new agent starts with. `speed` and `turnRate` default to its species'. */
export interface AgentOptions extends Omit<planar.AgentOptions, 'heading' | 'target' | 'targetAgent'> {
  z: number;
  /** Of any length but 0. Default: along +x. */
  direction?: Point;
  target?: Point;
  targetAgent?: Agent | undefined;
}

/** Views of a species' state: do not write to them. They hold until the world next changes. Match rows by `id`. */
export interface Columns extends planar.Columns {
  readonly z: Readonly<Float32Array>;
  readonly hz: Readonly<Float32Array>;
}

/** Where to draw a species. The next call of `poses` for that species overwrites the arrays. Match rows by `id`. */
export interface Poses extends Omit<planar.Poses, 'heading'> {
  readonly z: Readonly<Float32Array>;
  /** The `direction` of `pose`. */
  readonly hx: Readonly<Float32Array>;
  readonly hy: Readonly<Float32Array>;
  readonly hz: Readonly<Float32Array>;
  /** The `up` of `pose`. */
  readonly ux: Readonly<Float32Array>;
  readonly uy: Readonly<Float32Array>;
  readonly uz: Readonly<Float32Array>;
}

/** One rule's pull, with its weight applied. */
export interface Pull extends Omit<planar.Pull, 'parts'> {
  z: number;
  /** The pulls of the rules inside it. */
  parts?: Pull[];
}

/** Why an agent will turn as it does in the coming step. */
export interface Explanation<Names extends string = string> {
  /** All that any of its rules sees, before any pick, in order of id. */
  seen: Agent<Names>[];
  /** One for each entry of its species' `steer`. */
  pulls: Pull[];
  /** Empty: in 3D, solid agents push each other and do not look ahead. */
  avoids: Agent<Names>[];
  /**
   * The direction that it turns toward, before noise, of length 1: what the pulls add up to.
   * With `motion: 'force'`, that is the way that it is accelerated.
   */
  goal: Point;
  /** The most that it can turn in one step, in radians. */
  limit: number;
}

/** Where a ray or a body met a wall. `x`, `y` and `z` are its centre then. A border has no `obstacle`. */
export interface Hit extends Point {
  /** How far it had come: along the ray, or in that step. */
  distance: number;
  /** Out from the wall, of length 1. */
  normal: Point;
  obstacle?: ResolvedObstacle;
}

/** Another agent, as a rule sees it or last saw it. */
export interface Sighting extends planar.Sighting {
  readonly dz: number;
  readonly hz: number;
  readonly vz: number;
}

/** What a rule is told. It, `seen` and the sightings are reused for the next agent: copy what you keep. */
// biome-ignore lint/suspicious/noExplicitAny: rules with different params have to fit in one record.
export interface Situation<Params = any> extends Pick<planar.Situation<Params>, 'params' | 'dt' | 'time'> {
  /** Read it, but do not write to it. */
  readonly agent: Readonly<Agent>;
  /** Nearest first, then by id. Empty if the rule has no `of`. */
  readonly seen: readonly Sighting[];
  readonly obstacles: readonly ResolvedObstacle[];
  /** The world's size if it wraps, as `offset` takes it. */
  readonly wrap: Wrap | undefined;
}

/** What a rule writes. */
export interface RulePull extends planar.RulePull {
  z: number;
}

/** A user's own rule, called once an agent before each step, and by `explain`. It must not change the world. */
// biome-ignore lint/suspicious/noExplicitAny: rules with different params have to fit in one record.
export type CustomRule<Params = any> = (situation: Situation<Params>, pull: RulePull) => void;

/** What a world needs that is not scene data. */
export interface WorldOptions extends Omit<planar.WorldOptions, 'rules'> {
  /** Your own rules, by the names that the scene gives them. Each name has a colon, such as "my:hide". */
  rules?: Readonly<Record<string, CustomRule>>;
}

/** A running 3D scene. `Names` are its species. */
export interface World<Names extends string = string>
  extends Pick<planar.World, 'threads' | 'steps' | 'step' | 'advance' | 'hash' | 'snapshot' | 'dispose'> {
  /** The scene with every default filled in and angles in radians. It is frozen. */
  readonly scene: ResolvedScene;
  /** Makes an agent and returns its handle. One placed in an obstacle is put at the nearest free spot. */
  add(species: Names, options: AgentOptions): Agent<Names>;
  /** Safe in an event handler, and twice. */
  remove(agent: Agent): void;
  /** The living agent with that id, if there is one. */
  get(id: number): Agent<Names> | undefined;
  /** A new array, in creation order. */
  agents(species: Names): Agent<Names>[];
  /** A species' state as typed arrays, with nothing copied. The order of the rows changes every step. */
  columns(species: Names): Columns;
  /** The obstacles that it has now: the scene's, then those added. The list and its items are frozen. */
  readonly obstacles: readonly ResolvedObstacle[];
  /** Returns the obstacle's handle. Agents in its way are put at the nearest free spot. */
  addObstacle(obstacle: Obstacle): ResolvedObstacle;
  /** Takes a handle from `addObstacle` or `obstacles`. Safe twice. */
  removeObstacle(obstacle: ResolvedObstacle): void;
  /** Replaces the whole scene while the world runs. Agents and their handles carry on. If it is refused, nothing changes. */
  setScene(scene: Scene): void;
  /**
   * Where to draw an agent: between its last two states, by the time that `advance` left over. `direction` and `up`
   * are of length 1 and at right angles. `up` is as near the scene's as it can be, and then rolled by `bank`.
   */
  pose(agent: Agent): { x: number; y: number; z: number; direction: Point; up: Point };
  /** The `pose` of every agent of a species, in typed arrays that are reused. The rows are in the order of `columns`. */
  poses(species: Names): Poses;
  /** Calls `handler` after each step's other events, also inside `advance`. Returns a function that unsubscribes. */
  on(event: 'step', handler: () => void): () => void;
  /** After each step, calls `handler` for each pair whose bodies met during it. Returns a function that unsubscribes. */
  on<A extends Names, B extends Names>(
    event: 'touch',
    a: A,
    b: B,
    handler: (a: Agent<A>, b: Agent<B>) => void,
  ): () => void;
  /** Calls `handler` when an agent arrives by `goTo`, or else by `follow`, or gets stuck by `goTo`. Returns a function that unsubscribes. */
  on<A extends Names>(event: 'arrived' | 'stuck', species: A, handler: (agent: Agent<A>) => void): () => void;
  /** Calls `handler` when an agent runs into a wall, but not while it stays against it. Returns a function that unsubscribes. */
  on<A extends Names>(event: 'hit', species: A, handler: (agent: Agent<A>, hit: Hit) => void): () => void;
  /** Calls `handler` when an agent with a `follow` rule passes a point of its path. Returns a function that unsubscribes. */
  on<A extends Names>(event: 'waypoint', species: A, handler: (agent: Agent<A>, index: number) => void): () => void;
  /** The first wall on the straight line from one point to another, if there is one. Changes nothing. */
  raycast(from: Point, to: Point, options?: RayOptions<Names>): Hit | undefined;
  /** The first of what `within` would give, found without listing the rest. */
  nearest<A extends Names>(species: A | readonly A[], from: Point | Pose, options?: QueryOptions): Agent<A> | undefined;
  /** The agents in a range, or in a cone round the `direction` of `from`, nearest first. An agent never finds itself. */
  within<A extends Names>(species: A | readonly A[], from: Point | Pose, options?: QueryOptions): Agent<A>[];
  /**
   * Writes the agent's `pose` to the object's `x`, `y`, `z`, `direction` and `up`, in that order, until either is gone
   * or the returned function is called. For an Object3D, see `turnwise/three`.
   */
  attach(agent: Agent, object: Point & { direction?: Point; up?: Point }): () => void;
  /**
   * Makes the agent go where your object goes, until either is gone or the returned function is called. It faces the
   * object's `direction`, or else the way that it moves. For an Object3D, see `turnwise/three`.
   */
  drive(agent: Agent, object: Point | Pose): () => void;
  /** Changes nothing. */
  explain(agent: Agent): Explanation<Names>;
}

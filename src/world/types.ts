// The public face of a world.

import type { Obstacle, ResolvedObstacle, ResolvedScene, Scene, Tile } from '../scene/index.ts';
import type { Point, Pose, Wrap } from '../steer/index.ts';

/** One agent's handle. Writes are checked. After removal, reads give the last values and writes throw. */
export interface Agent<Names extends string = string> {
  /** Never reused within a world. */
  readonly id: number;
  readonly species: Names;
  readonly alive: boolean;
  /** A position out of bounds wraps or clamps. */
  x: number;
  y: number;
  /** Radians, in (-π, π]. With `motion: 'force'`, a write turns the velocity. */
  heading: number;
  /** How strongly it counts for those that sense it. Negative reverses their pull. */
  intensity: number;
  /** The cruising speed, in units a second. With `motion: 'force'`, the cap on its speed. */
  speed: number;
  /** Radians a second; Infinity for no limit. */
  turnRate: number;
  /** Its own destination. Assign a new point to change it. */
  target: Readonly<Point> | undefined;
  /** The agent that its `goTo` rule leads it to, wherever that moves. Setting this or `target` clears the other. */
  targetAgent: Agent | undefined;
  /** Decides which `when` rules count for it. Any text will do, and it starts as `''`. */
  mode: string;
  /** Its species' traits, by name. Write one, or assign an object to write several and keep the rest. */
  traits: Record<string, number>;
  /** The length of the rest of its `goTo` route, after the last step: 0 at the end, and undefined with no route. */
  readonly distanceLeft: number | undefined;
  /** How its `goTo` rule stood after the last step. A new target shows after the next. */
  readonly journey: 'none' | 'moving' | 'stuck' | 'arrived';
  /** The actual motion, in units a second. */
  readonly vx: number;
  readonly vy: number;
  /**
   * Knock-back: moves it by `offset` at an even speed over `seconds`, on top of its steering. Walls stop it.
   * By default the next step makes the whole move. Pushes that overlap add up, and end when the later one does.
   */
  push(offset: Point, seconds?: number): void;
}

/** What a new agent starts with. `speed` and `turnRate` default to its species'. */
export interface AgentOptions {
  x: number;
  y: number;
  /** Default 0. */
  heading?: number;
  /** Default 1. */
  intensity?: number;
  speed?: number;
  turnRate?: number;
  target?: Point;
  targetAgent?: Agent | undefined;
  /** Default `''`. */
  mode?: string;
  /** Some or all of its species' traits. The rest take their starting values. */
  traits?: Readonly<Record<string, number>>;
  /** The speed that an agent with force, `acceleration` or `drift` sets out at. Default: as its species has it. */
  startSpeed?: number;
}

/** Views of a species' state: do not write to them. They hold until the world next changes. Match rows by `id`. */
export interface Columns {
  readonly count: number;
  readonly id: Readonly<Uint32Array>;
  readonly x: Readonly<Float32Array>;
  readonly y: Readonly<Float32Array>;
  /** The heading, as a unit vector. */
  readonly hx: Readonly<Float32Array>;
  readonly hy: Readonly<Float32Array>;
  /** A column for each of the species' traits, by name. */
  readonly traits: Readonly<Record<string, Readonly<Float32Array>>>;
}

/** Where to draw a species. The next call of `poses` for that species overwrites the arrays. Match rows by `id`. */
export interface Poses {
  readonly count: number;
  readonly id: Readonly<Uint32Array>;
  readonly x: Readonly<Float32Array>;
  readonly y: Readonly<Float32Array>;
  /** In radians. */
  readonly heading: Readonly<Float32Array>;
}

/** One rule's pull, with its weight applied. */
export interface Pull extends Point {
  rule: string;
  /** The species that it senses. */
  of?: string[];
  /** For a `when`: the mode or modes in which it counts. */
  mode?: string | string[];
  /** For a formula: the values that it will give the agent's traits. */
  set?: Record<string, number>;
  /** For a formula: the results that do not count because they are not finite, such as `'pull'` or `'set.alarm'`. */
  notFinite?: string[];
  /** The pulls of the rules inside it. */
  parts?: Pull[];
}

/** Why an agent will turn as it does in the coming step. */
export interface Explanation<Names extends string = string> {
  /** All that any of its rules sees, before any pick, in order of id. */
  seen: Agent<Names>[];
  /** One for each entry of its species' `steer`. */
  pulls: Pull[];
  /** The solid agents that it keeps clear of or makes way for, in order of id. */
  avoids: Agent<Names>[];
  /**
   * The heading that it turns toward, before noise: what the pulls add up to, unless it avoids someone.
   * With `motion: 'force'`, that is the way that it is accelerated.
   */
  goal: number;
  /** The most that it can turn in one step, in radians. */
  limit: number;
}

/** What a query sees. The species' own sight plays no part. */
export interface QueryOptions {
  /** Only those nearer than this, centre to centre. Default: no limit. */
  range?: number;
  /** The whole cone, in radians, round the heading or rotation of `from`, or in 3D its direction. Default: all round. */
  fov?: number;
}

/** The way from one point to another. */
export interface Route {
  /** The start, each bend, and the end. */
  points: Point[];
  length: number;
}

/** What a route is found for, besides the world as it is. */
export interface RouteOptions {
  /** Obstacles to treat as placed. */
  with?: readonly Obstacle[];
}

/** What a ray is stopped by. With no options it is a line of sight, which only opaque things stop. */
export interface RayOptions<Names extends string = string> {
  /** Casts this species' body: whatever is solid to it stops the ray. */
  species?: Names;
  /** Casts a disc, or in 3D a ball. Default: the species' radius, or else 0. */
  radius?: number;
}

/** Where a ray or a body met a wall. `x` and `y` are its centre then. A border has no `obstacle` and no `tile`. */
export interface Hit extends Point {
  /** How far it had come: along the ray, or in that step. */
  distance: number;
  /** Out from the wall, of length 1. */
  normal: Point;
  obstacle?: ResolvedObstacle;
  tile?: { column: number; row: number };
}

/** Anything that is drawn at a place and an angle, such as a Phaser or Pixi sprite. */
export interface Sprite extends Point {
  rotation: number;
}

/** How an object lines up with its agent. */
export interface SpriteOptions {
  /** The object's rotation less the agent's heading, in radians: π/2 for art that faces up a y-down screen. */
  rotationOffset?: number;
}

/** Another agent, as a rule sees it or last saw it. */
export interface Sighting {
  readonly id: number;
  readonly species: string;
  /** The offset to it, by the shortest route. */
  readonly dx: number;
  readonly dy: number;
  /** 0 on the agent's very spot. */
  readonly distance: number;
  /** Its heading, as a unit vector. */
  readonly hx: number;
  readonly hy: number;
  /** Its motion, in units a second. */
  readonly vx: number;
  readonly vy: number;
  readonly intensity: number;
  /** How much of it counts, from 0 to 1: below 1 where the cone fades. */
  readonly clarity: number;
  /** Seconds since it was last seen: 0 unless it is only remembered. */
  readonly age: number;
}

/** What a rule is told. It, `seen` and the sightings are reused for the next agent: copy what you keep. */
// biome-ignore lint/suspicious/noExplicitAny: rules with different params have to fit in one record.
export interface Situation<Params = any> {
  /** Read it, but do not write to it. */
  readonly agent: Readonly<Agent>;
  /** Nearest first, then by id. Empty if the rule has no `of`. */
  readonly seen: readonly Sighting[];
  /** The rule's `params` in the scene, or an empty object. */
  readonly params: Params;
  readonly obstacles: readonly ResolvedObstacle[];
  /** The world's size if it wraps, as `offset` takes it. */
  readonly wrap: Wrap | undefined;
  /** Seconds in a step, and since the world began. */
  readonly dt: number;
  readonly time: number;
}

/** What a rule writes. */
export interface RulePull {
  /** The pull, before the rule's weight. It starts as 0. At most 1 long, it compares with the built-in rules. */
  x: number;
  y: number;
  /** The most speed allowed. It starts as Infinity. Any other also slows an agent that faces away from its goal. */
  maxSpeed: number;
  /** Whether `first` stops here. Left undefined, it does if the rule sees anyone, pulls or limits the speed. */
  sensed: boolean | undefined;
}

/** A user's own rule, called once an agent before each step, and by `explain`. It must not change the world. */
// biome-ignore lint/suspicious/noExplicitAny: rules with different params have to fit in one record.
export type CustomRule<Params = any> = (situation: Situation<Params>, pull: RulePull) => void;

/** What a world needs that is not scene data. */
export interface WorldOptions {
  /** Your own rules, by the names that the scene gives them. Each name has a colon, such as "my:hide". */
  rules?: Readonly<Record<string, CustomRule>>;
  /** How many threads share each step, this one included. Default 1. The results do not depend on it. */
  threads?: number;
}

/** A running scene. `Names` are its species. */
export interface World<Names extends string = string> {
  /** The scene with every default filled in and angles in radians. It is frozen. */
  readonly scene: ResolvedScene;
  /** How many threads it runs on: 1 where they are not to be had, whatever was asked for. */
  readonly threads: number;
  /** How many steps it has taken. */
  readonly steps: number;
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
  /** The character or number at a place in the map; undefined outside it. */
  tile(column: number, row: number): Tile | undefined;
  /** Changes one tile, in `scene` too. Agents in its way are put at the nearest free spot. */
  setTile(column: number, row: number, tile: Tile): void;
  /** Replaces the whole scene while the world runs. Agents and their handles carry on. If it is refused, nothing changes. */
  setScene(scene: Scene): void;
  /** Takes one fixed step. */
  step(): void;
  /** Takes the steps that are due, drops time beyond 8 of them, and returns how many it took. */
  advance(seconds: number): number;
  /** Where to draw an agent: between its last two states, by the time that `advance` left over. */
  pose(agent: Agent): { x: number; y: number; heading: number };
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
  /** Calls `handler` when an agent runs into a wall, but not while it stays against it. Returns a function that unsubscribes. */
  on<A extends Names>(event: 'hit', species: A, handler: (agent: Agent<A>, hit: Hit) => void): () => void;
  /** Calls `handler` when an agent with a `follow` rule passes a point of its path. Returns a function that unsubscribes. */
  on<A extends Names>(event: 'waypoint', species: A, handler: (agent: Agent<A>, index: number) => void): () => void;
  // This form stays last, since `Parameters` reads the last.
  /** Calls `handler` when an agent arrives by `goTo`, or else by `follow`, or gets stuck by `goTo`. Returns a function that unsubscribes. */
  on<A extends Names>(event: 'arrived' | 'stuck', species: A, handler: (agent: Agent<A>) => void): () => void;
  /** The first wall on the straight line from one point to another, if there is one. Changes nothing. */
  raycast(from: Point, to: Point, options?: RayOptions<Names>): Hit | undefined;
  /** The quickest way for a body of a species, or undefined if there is none. Changes nothing. */
  route(species: Names, from: Point, to: Point, options?: RouteOptions): Route | undefined;
  /** The first of what `within` would give, found without listing the rest. */
  nearest<A extends Names>(species: A | readonly A[], from: Point | Pose, options?: QueryOptions): Agent<A> | undefined;
  /** The agents in a range or a cone, nearest first. An agent never finds itself. */
  within<A extends Names>(species: A | readonly A[], from: Point | Pose, options?: QueryOptions): Agent<A>[];
  /** Keeps a sprite at the agent's `pose`, until either is gone or the returned function is called. */
  attach(agent: Agent, sprite: Sprite | Point, options?: SpriteOptions): () => void;
  /** Makes the agent go where your object goes, until either is gone or the returned function is called. */
  drive(agent: Agent, object: Point | Pose, options?: SpriteOptions): () => void;
  /** Changes nothing. */
  explain(agent: Agent): Explanation<Names>;
  /** Sixteen hexadecimal digits that stand for the state of every agent. */
  hash(): string;
  /** Everything that decides its future, as bytes for `restoreWorld`. Changes nothing. */
  snapshot(): Uint8Array<ArrayBuffer>;
  /** Lets go of its memory, handlers and sprites. Its agents count as removed, and any further use of the world throws. */
  dispose(): void;
}

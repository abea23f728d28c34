// The records that the TypeScript side writes and the kernel reads.
//
// Memory, from low addresses to high:
//   static data   the kernel's own constants, up to `recordsStart()`
//   records       the classes below: one World, then species, columns, sights and rules. They never move.
//   blocks        what grows with the agents: columns, grids, workspaces. They move when one is resized, and
//                 the record field that points at each is rewritten.
//
// Every field but an f64 is four bytes, and a `usize` is an address, or 0 for none.
// The build reads this file to generate the
// offsets for the TypeScript side, so it holds only plain constants, enums and classes.

/** Agents handled at once: the f32 lanes of one SIMD vector. */
export const LANES: i32 = 4;
/** Bytes of a workspace that hold one rule's pull or one sight's sums. */
export const RESULT_BYTES: i32 = 128;

/** How many things an agent keeps in mind, for each sight that has a memory. */
export const TRACES: i32 = 4;
/** The cone of a Sight that sees all round: below any cosine. */
export const ALL_ROUND: f32 = -2;

export enum Edges {
  Wrap,
  Wall,
  Open,
}

export enum Noise {
  None,
  Uniform,
  Normal,
}

export enum Pick {
  All,
  Nearest,
  GoalLine,
}

export enum Kind {
  /** attract, and repel with the weight negated. */
  Toward,
  Align,
  Keep,
  Head,
  Sum,
  Unit,
  First,
  Chase,
  Evade,
  Wander,
  GoTo,
  Avoid,
  /** Worked out by the TypeScript side. */
  Given,
}

/** The work that threads can share. See tasks.ts. */
export enum Task {
  AssignCells,
  CountCells,
  PlaceRows,
  Step,
  FindContacts,
  RelaxContacts,
  ApplyContacts,
}

/** The state columns of a rule of kind Given. */
export enum Given {
  X,
  Y,
  /** 1 or 0. */
  Sensed,
  /** The most speed that it allows; infinite for no limit. */
  Pace,
  Columns,
}

/** The state columns for one thing that is kept in mind, as it was last seen. */
export enum Trace {
  /** Its id + 1, or 0 for an empty trace. The empty ones come last. */
  Id,
  /** Its species' place in the sight's crowd. */
  Member,
  /** The steps for which it had been out of sight, a step ago. */
  Age,
  Clarity,
  Intensity,
  /** These six are in the order of `Field`. */
  X,
  Y,
  Hx,
  Hy,
  Vx,
  Vy,
  Columns,
}

/** How far an agent with a goTo rule has got. */
export enum Journey {
  /** It has no goal. */
  None,
  Travelling,
  /** It is still trying, but has made no headway for a while. */
  Stalled,
  /** There is no route. */
  Sealed,
  Arrived,
}

/** Whom a travelling solid agent touches. */
export enum Touch {
  Nobody,
  Somebody,
  /** One that has arrived at the same goal. */
  Settled,
}

/**
 * The columns that every species has a place for. Those that hold a rule's state follow, from `FirstState`.
 * src/world/state.ts names each for snapshots, which also keep the values of Journey and Touch as they are.
 */
export enum Field {
  Id,
  /** Where the agent's handle looks up its row. Unlike ids, slots are reused. */
  Slot,
  X,
  Y,
  /** The heading, as a unit vector. */
  Hx,
  Hy,
  /** The last step's motion, in units a second. */
  Vx,
  Vy,
  /** The last step's change of heading, in radians. */
  Turn,
  /** 1 if the agent got where it is by moving, 0 if it was put there and so must not be drawn on its way. */
  Glide,
  Intensity,
  Speed,
  TurnRate,
  HasTarget,
  TargetX,
  TargetY,
  /** The speed that it is trying to go at, in units a second. */
  Pace,
  /** A Journey. This and the rest exist in species with a goTo rule. */
  Journey,
  /** The goal that the journey is to, as it was given. */
  GoalX,
  GoalY,
  /** The three as the last step left them, which other agents go by. */
  LastJourney,
  LastGoalX,
  LastGoalY,
  /** Which events have been fired for this goal. See src/world/journeys/trip.ts. */
  Told,
  /** The corner that it is heading for. See src/world/routes/route.ts. */
  Waypoint,
  /** The offset to that corner, and the length of the route after it. */
  AimX,
  AimY,
  Beyond,
  /** The least that has been left of the route, and the seconds that it has been held up since. */
  Best,
  HeldUp,
  /** How crowded it has been of late, from 0 to 1. */
  Crowded,
  /** A Touch. */
  Touch,
  FirstState,
}

// @unmanaged
export class World {
  width: f32;
  height: f32;
  edges: Edges;
  /** The world's size if it wraps, else 0, which turns the wrapping arithmetic into no change. */
  periodX: f32;
  periodY: f32;
  inversePeriodX: f32;
  inversePeriodY: f32;
  /** The box that positions stay in, ends included. */
  minX: f32;
  minY: f32;
  maxX: f32;
  maxY: f32;
  /** Seconds. */
  dt: f32;
  seedLow: u32;
  seedHigh: u32;
  /** Steps taken so far. */
  steps: u32;
  walls: usize;
  /** The addresses of the solid Species. */
  solids: usize;
  solidCount: i32;
  /** Eight bytes for each thread, where the sort's bands leave their counts. */
  tallies: usize;
}

/** One side of a polygon, with the solid on the side that headings grow toward; or, with no length, a circle. */
// @unmanaged
export class Wall {
  x: f64;
  y: f64;
  /** A unit vector from its start to its end. Zero for a circle. */
  alongX: f64;
  alongY: f64;
  length: f64;
  radius: f64;
}

/** A grid of the walls. In a wrapped world it spans the world, and holds a copy of a wall for each image in it. */
// @unmanaged
export class Walls {
  left: f64;
  top: f64;
  /** Cells per unit of length. */
  scaleX: f64;
  scaleY: f64;
  /** 0 if there are no obstacles. */
  across: i32;
  down: i32;
  /** For each cell, row by row, its first entry in `members`; then their count. */
  starts: usize;
  /** Indexes into `list`. */
  members: usize;
  /** Wall records. */
  list: usize;
}

/**
 * One value for each agent of a species, in two copies. The sort fills `sorted` from `live`; a step reads only
 * `sorted` and writes only `live`. So every agent senses the old state, and sorting alone changes nothing.
 */
// @unmanaged
export class Column {
  /** 0 while no agent needs a value of its own. Both copies have LANES spare rows, so whole vectors can be read. */
  live: usize;
  /** 0 if no step reads the column. */
  sorted: usize;
  /** Whether a step copies the values over as they are, rather than working out new ones. */
  carried: i32;
}

// @unmanaged
export class Species {
  /** Its place among the scene's species. */
  index: i32;
  count: i32;
  /** Column records, in the order of `Field`. */
  columns: usize;
  columnCount: i32;
  /** For each slot, the live row. Filled on request by `indexRows`. */
  rowOfSlot: usize;
  /** Whether any agent may have a negative intensity. */
  mayRepel: i32;

  /** Units a second. */
  speed: f32;
  /** Radians a second; may be infinite. */
  turnRate: f32;
  /** The share of the angle to the goal that one step closes. */
  closing: f32;
  noise: Noise;
  /** Radians: the full width, or the standard deviation. */
  noiseSize: f32;
  minSpeed: f32;
  /** Units, and radians, a second each second; infinite for no limit. */
  acceleration: f32;
  turnAcceleration: f32;
  radius: f32;
  /** The box that its centres stay in: the world's, less the radius where the borders are walls. */
  minX: f32;
  minY: f32;
  maxX: f32;
  maxY: f32;
  /** For each sorted row, a Body of contacts.ts. 0 unless it is solid. */
  bodies: usize;

  /** The Sight records whose sums are taken before the rules are weighed, linked by `next`. */
  sights: usize;
  /** A Rule of kind Sum, whose parts are the scene's `steer`. */
  steer: usize;
  grid: usize;
}

/** A species' cells. See grid.ts. */
// @unmanaged
export class Grid {
  /** For each cell, row by row, its first sorted row; then the count. */
  starts: usize;
  /** For each live row, its cell. */
  cellOfRow: usize;
  /** For each live row, how many earlier ones are in the same cell. */
  rank: usize;
  /** The area that a whole number of tables must span. */
  width: f32;
  height: f32;
  /** A crowded grid is not refined below this cell height, where no rule would gain by it. */
  finest: f32;
  /** The size of the table of cells. */
  across: i32;
  down: i32;
  originX: f32;
  originY: f32;
  /** Cells per unit of length. */
  scaleX: f32;
  scaleY: f32;
  cellHeight: f32;
}

/** Who sees whom, and how much each counts. Rules that see alike share one, and so share one pass over the pairs. */
// @unmanaged
export class Sight {
  /** The addresses of the Species seen. */
  crowd: usize;
  crowdCount: i32;
  minRange: f32;
  range: f32;
  /** The cosine of half the cone, less a hair so that its edge is inside. */
  cone: f32;
  /** The strength lost per unit of distance: 1 / range for a linear falloff, else 0. */
  slope: f32;
  /** The cosine at which a fading cone counts for nothing, and 1 over the span of cosines that fade; 0 for none. */
  fadeEdge: f32;
  fadeScale: f32;
  /** Whether obstacles block it. */
  occlusion: i32;
  /** Seconds, or 0 for none; and the first of the columns that hold its traces. */
  memory: f32;
  state: i32;
  /** The most candidates to visit in each species, or 0 for all. */
  sample: i32;
  /** How many of the nearest count, or 0 for all. */
  nearest: i32;
  /** Whether any rule needs the sum of the directions to the others, and of their headings. */
  toward: i32;
  along: i32;
  /** A Sight of shorter range over the same crowd, whose sum of directions is taken in the same pass. */
  inner: usize;
  next: usize;
  /** The offset of its Sums among a workspace's results. */
  result: i32;
}

// @unmanaged
export class Rule {
  kind: Kind;
  weight: f32;
  /** The offset of its Pull among a workspace's results. */
  result: i32;
  /** The first Rule inside it, and the one after it in its own list. */
  parts: usize;
  next: usize;
  sight: usize;
  pick: Pick;
  /** The sharpness of its focus, or 0 for none. */
  kappa: f32;
  /** Whether the sum is divided by the number counted. */
  mean: i32;
  /** Whether the scene calls it `repel`. */
  repels: i32;
  /** Head: the heading, as a unit vector. */
  x: f32;
  y: f32;
  /** Chase: how close to pass, or 0 for one step's length. GoTo: how far short of the goal to stop. */
  reach: f32;
  /** Avoid: how far to look ahead, beyond the room to turn. Wander: how long a bend lasts. */
  seconds: f32;
  /** Wander: the standard deviation of its rate of turn, in radians a second. */
  rate: f32;
  /** Wander: its place among the species' wander rules, each of which draws its own numbers. */
  stream: i32;
  /** The first column that holds its state. Chase and Evade keep the other's id + 1 there, or 0. */
  state: i32;
}

/** One agent that another sees. */
// @unmanaged
export class Seen {
  species: usize;
  /** The sorted row; or, for one that is only remembered, the complement of its trace's number. */
  row: i32;
  dx: f32;
  dy: f32;
  distance: f32;
}

/** All about one item of the seen list, for the TypeScript side. */
// @unmanaged
export class Sighting {
  id: u32;
  /** The species' index. */
  species: i32;
  dx: f32;
  dy: f32;
  distance: f32;
  hx: f32;
  hy: f32;
  vx: f32;
  vy: f32;
  intensity: f32;
  clarity: f32;
  /** In steps. */
  age: f32;
}

/** The scratch memory of one thread. */
// @unmanaged
export class Workspace {
  /** The four agents being steered: a Group. */
  group: usize;
  /** RESULT_BYTES for each rule and each sight. */
  results: usize;
  /** Pairs of first and end rows, from `findRuns`. */
  runs: usize;
  /** The neighbours of a group. See candidates.ts. */
  candidates: usize;
  /** Seen records, with room for every agent, the traces and one to spare. */
  seen: usize;
  /** A Sighting. */
  sighting: usize;
}

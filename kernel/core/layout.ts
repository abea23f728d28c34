// The records that the TypeScript side writes and the kernel reads.
//
// Memory, from low addresses to high:
//   static data   the kernel's own constants, up to `recordsStart()`
//   records       one World, then species, columns, sights, passes, rules and their settings. They never move.
//   blocks        what grows with the agents: columns, grids, workspaces. They move when one is resized, and
//                 the record field that points at each is rewritten.
//
// Every field but an f64 is four bytes, and a `usize` or a class is an address, or 0 for none.
// A constant, enum or class marked `@shared`, in any file of the kernel, is described to TypeScript by the build.
// The records are the same in both dimensions. In two, nothing uses their fields for z.

/** Agents handled at once: the f32 lanes of one SIMD vector. */
// @shared
export const LANES: i32 = 4;
/** A column goes on for this many rows after its last, so that two whole vectors can be read from any row. */
// @shared
export const SPARE_ROWS: i32 = 8;
/** A bit for each. */
export const EVERY_LANE: i32 = (1 << LANES) - 1;
/** Bytes of a workspace that hold one rule's pull. */
// @shared
export const RESULT_BYTES: i32 = 128;

// @shared
export enum Edges {
  Wrap,
  Wall,
  Open,
}

// @shared
export enum Noise {
  None,
  Uniform,
  Normal,
}

// @shared
export enum OnWall {
  Slide,
  Stop,
  Bounce,
}

/**
 * The columns that every species has a place for. Those that hold a rule's state follow, from `FirstState`.
 * Snapshots know them by name, so their order is free to change.
 */
// @shared
export enum Field {
  Id,
  /** Where the agent's handle looks up its row. Unlike ids, slots are reused. */
  Slot,
  X,
  Y,
  Z,
  /** The heading, as a unit vector. */
  Hx,
  Hy,
  Hz,
  /** The last step's motion, in units a second. */
  Vx,
  Vy,
  Vz,
  /** The last step's change of heading, in radians: in the plane an angle, and in space a rotation vector. */
  Turn,
  TurnX,
  TurnY,
  TurnZ,
  /** With `bank`: how far its pose is rolled, and the last step's change of that, in radians. */
  Roll,
  Rolled,
  /** 1 if the agent got where it is by moving, 0 if it was put there and so must not be drawn on its way. */
  Glide,
  Intensity,
  Speed,
  TurnRate,
  HasTarget,
  TargetX,
  TargetY,
  TargetZ,
  /** The speed that it is trying to go at, in units a second. */
  Pace,
  /** 1 while a user's object moves it. */
  Driven,
  /** What is left of a push: the offset, and the steps to spread it over, of which the last may be a part of one. */
  PushX,
  PushY,
  PushZ,
  PushSteps,
  /** With drift or force: the velocity at the end of the last step and without pushes, in units a second. */
  DriftX,
  DriftY,
  DriftZ,
  /** The code of its mode, a whole number. See modes.ts. */
  Mode,
  FirstState,
}

// @shared
export class World {
  width: f32;
  height: f32;
  depth: f32;
  edges: Edges;
  /** The world's size if it wraps, else 0, which turns the wrapping arithmetic into no change. */
  periodX: f32;
  periodY: f32;
  periodZ: f32;
  inversePeriodX: f32;
  inversePeriodY: f32;
  inversePeriodZ: f32;
  /** The box that positions stay in, ends included. */
  minX: f32;
  minY: f32;
  minZ: f32;
  maxX: f32;
  maxY: f32;
  maxZ: f32;
  /** Seconds. */
  dt: f32;
  seedLow: u32;
  seedHigh: u32;
  /** Steps taken so far. */
  steps: u32;
  /** Seconds since the world began. */
  time: f32;
  wallGrid: usize;
  tileGrid: usize;
  /** Eight bytes for each thread, where the sort's bands leave their counts. */
  tallies: usize;
}

/**
 * One value for each agent of a species, in two copies. The sort fills `sorted` from `live`; a step reads only
 * `sorted` and writes only `live`. So every agent senses the old state, and sorting alone changes nothing.
 */
// @shared
export class Column {
  /** 0 while no agent needs a value of its own. Both copies end in SPARE_ROWS. */
  live: usize;
  /** 0 if no step reads the column. */
  sorted: usize;
  /** Whether a step copies the values over as they are, rather than working out new ones. */
  carried: i32;
}

// @shared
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
  /** How often it has been sorted. What is built from the sorted rows holds while this stays the same. */
  sorts: u32;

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
  /** Seconds, or 0; and the share of the gap between its velocity and its heading's that one step closes. */
  drift: f32;
  driftClosing: f32;
  /** The least share of its speed at which it coasts to a stop. */
  driftCreep: f32;
  /** Whether its pull is an acceleration; and then the share of its velocity that it loses in a second. */
  movesByForce: i32;
  drag: f32;
  /** In space, the address of an Attitude of spatial/attitude.ts. */
  attitude: usize;
  radius: f32;
  /** Infinite if it is fixed. */
  mass: f32;
  /** The addresses of the solid Species on its level, itself included. There are none unless it is solid. */
  solids: usize;
  solidCount: i32;
  /** For each of those, an i32: 1 if this species escorts it, -1 if it escorts this one, and else 0. */
  escorting: usize;
  /** The bits of the layers that it does not pass. See walls.ts. */
  solidLayers: i32;
  onWall: OnWall;
  /** The box that its centres stay in: the world's, less the radius where the borders are walls. */
  minX: f32;
  minY: f32;
  minZ: f32;
  maxX: f32;
  maxY: f32;
  maxZ: f32;
  /** For each sorted row, a Body of motion/body.ts. 0 unless it is solid. */
  bodies: usize;
  /** For each live row, a Hit of motion/hits.ts. They are written only while `notesHits` is set. */
  hits: usize;
  notesHits: i32;

  /** The Pass records whose sums are taken before the rules are weighed, linked by `next`. */
  passes: usize;
  /** A Rule of kind Sum, whose parts are the scene's `steer`. */
  steer: usize;
  /** The first of its goTo rule's columns, which are in the order of `JourneyField`; 0 if it has no such rule. */
  journey: i32;
  /** The first of its columns for avoiding others, in the order of `AvoidField`; 0 if it does not. */
  avoidance: i32;
  /** Above 0 if it has a follow rule, and the same for all species with the same path. */
  pathParty: i32;
  grid: Grid;
}

/** A species' cells. See grid.ts. */
// @shared
export class Grid {
  /** For each cell, row by row and layer by layer, its first sorted row; then the count. */
  starts: usize;
  /** For each live row, its cell. */
  cellOfRow: usize;
  /** For each live row, how many earlier ones are in the same cell. */
  rank: usize;
  /** The box that a whole number of tables must span. */
  width: f32;
  height: f32;
  depth: f32;
  /** A crowded grid is not refined below this cell height, where no rule would gain by it. */
  finest: f32;
  /** The size of the table of cells. */
  across: i32;
  down: i32;
  deep: i32;
  originX: f32;
  originY: f32;
  originZ: f32;
  /** Cells per unit of length. */
  scaleX: f32;
  scaleY: f32;
  scaleZ: f32;
  cellHeight: f32;
}

/** The scratch memory of one thread. */
// @shared
export class Workspace {
  /** The records for the four agents being steered. See `Scratch`. */
  scratch: usize;
  /** RESULT_BYTES for each rule, and then the sums of each pass and the results of each formula. */
  results: usize;
  /** Pairs of first and end rows, from `findRuns`. */
  runs: usize;
  /** The candidates of a group. See candidates.ts. */
  candidates: usize;
  /** The Pair or Sighting records that a pair loop goes over, and what it keeps on the way. See routine.ts. */
  items: usize;
  stash: usize;
  /** Neighbour records, with room for every agent, the traces and one to spare. */
  neighbours: usize;
  /** The address of a Lookup for each species, by its index. */
  lookups: usize;
  /** The rows and boxes that neighbour queries have tested, modulo 2³²: a measure of their work on any machine. */
  tested: u32;
}

// What the host tells the shaders.

import { Struct } from './struct.ts';

export const WORLD = new Struct('World', {
  size: 'Vector',
  /** The size, and 1 over it, if the world wraps. Else 0. */
  period: 'Vector',
  inversePeriod: 'Vector',
  up: 'Vector',
  dt: 'f32',
  edges: 'u32',
  seedLow: 'u32',
  seedHigh: 'u32',
  speciesCount: 'u32',
  /** The exponent's bits in an f32. A compiler that could see them might drop a test for NaN as always false. */
  exponentBits: 'u32',
});

/** All species share each buffer. A species has a stretch of its rows, of its columns' words and of its cells. */
export const SPECIES = new Struct('Species', {
  firstRow: 'u32',
  count: 'u32',
  /** The agents of the species before it. The sort counts in slots, which leave no gaps between species. */
  firstSlot: 'u32',
  /** A column is `capacity` words, and the first starts at `firstWord`. */
  firstWord: 'u32',
  capacity: 'u32',
  columnCount: 'u32',
  /** The column after the traits and the rules' state, which steering writes. */
  endOfState: 'u32',
  /** The first column of each of these, or NONE. The last three hold agents' own values. */
  turnColumn: 'u32',
  paceColumn: 'u32',
  driftColumn: 'u32',
  intensityColumn: 'u32',
  speedColumn: 'u32',
  turnRateColumn: 'u32',
  /** Whether any of its agents may have a negative intensity. */
  mayRepel: 'u32',

  /** Its grid repeats in every direction, after `cells` cells. */
  firstCell: 'u32',
  cells: 'Cell',
  cellsPerUnit: 'Vector',

  /** The ends of the box that its agents stay in. */
  least: 'Vector',
  most: 'Vector',
  /** The disc or ball that they start in. A negative radius stands for everywhere. */
  start: 'Vector',
  startRadius: 'f32',
  startSpeed: 'f32',
  /** The sine of its steepest climb or dive; 1 for no limit. */
  steepest: 'f32',

  // As in the kernel's `Species`.
  ...({ speed: 'f32', minSpeed: 'f32', acceleration: 'f32', turnRate: 'f32', turnAcceleration: 'f32' } as const),
  ...({ closing: 'f32', noise: 'u32', noiseSize: 'f32', onWall: 'u32', movesByForce: 'u32', drag: 'f32' } as const),
  ...({ drift: 'f32', driftClosing: 'f32', driftCreep: 'f32' } as const),
});

/** What one dispatch is to do. */
export const JOB = new Struct('Job', {
  /** Its threads stand for the rows, or other items, from `first` up to `end`. */
  first: 'u32',
  end: 'u32',
  /** The species that it is about, if it is about one. */
  kind: 'u32',
  /** The steps and the seconds before this step. */
  steps: 'u32',
  time: 'f32',
  /** The most candidates that one search may look at. */
  mostCandidates: 'u32',
  /** For new agents: the id of the one in the row `first`. */
  firstId: 'u32',
});

/** For a column that a species lacks, and as the id of an agent that is about to be removed. */
export const NONE = 0xffffffff;

// A sight: who sees whom, and what is summed over them.

import { at, workspace } from '../core/context';
import { Species } from '../core/layout';

/** The cone of a Sight that sees all round: below any cosine. */
// @shared
export const ALL_ROUND: f32 = -2;

/** Who sees whom, and how much each counts. Rules that see alike share one, and so share one pass over the pairs. */
// @shared
export class Sight {
  /** The addresses of the Species seen. */
  species: usize;
  speciesCount: i32;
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
  /** A Sight of shorter range over the same species, whose sum of directions is taken in the same pass. */
  inner: Sight;
  next: Sight;
  /** The set of modes in which some rule needs the sums of its pass. */
  modes: i32;
  /** The offset of its Sums among a workspace's results. */
  result: i32;
}

/** What one sight adds up for each lane, over the others that are not on the agent's own spot. */
export class Sums {
  towardX: v128;
  towardY: v128;
  alongX: v128;
  alongY: v128;
  size: v128;
  count: v128;
  /** A mask: whether some other agent is on the very same spot. */
  shared: v128;
}

export function sumsOf(sight: Sight): Sums {
  return changetype<Sums>(workspace.results + usize(sight.result));
}

export function speciesSeen(sight: Sight, index: i32): Species {
  return changetype<Species>(load<usize>(at(sight.species, index)));
}

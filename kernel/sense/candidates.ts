// The candidates of a group: the agents that any of its lanes might see, packed into one short list so that the pair
// loop runs with no gaps. Each is a sorted row, as an offset in bytes.

import { Crossing, grown, grownSlab, ROUNDING } from '../core/box';
import { at, sorted, workspace } from '../core/context';
import { runCount, runEnd, runStart, setRunStart } from '../core/grid';
import { Field, Species } from '../core/layout';
import { packedOffsetsOf } from '../core/packing';
import { dot, lapsX, lapsY, lapsZ } from '../core/space';

/** Small enough to stay in the first-level cache. A larger crowd is summed a listful at a time. */
export const CAPACITY: i32 = 1024;

/** Positions among sampled rows are fixed-point numbers, which are far quicker to round than floats. */
export const FRACTION_BITS: i64 = 32;

export let candidateCount: i32 = 0;

/** Three times what the list needs, for those that borrow its place: walk.ts, core/sort.ts and avoid/nearby.ts. */
export function candidateBytes(): i32 {
  return 3 * CAPACITY * 4;
}

/** Writes at `to` the offsets of those of four rows, from `offset` on, that have a bit in `lanes`. Returns their end. */
// @inline
function append(to: usize, offset: usize, lanes: i32): usize {
  v128.store(to, i32x4.add(packedOffsetsOf(lanes), i32x4.splat(i32(offset))));
  return at(to, popcnt(lanes));
}

/** How far four coordinates lie outside a span, by their nearest images if they may be across a wrapped edge. */
// @inline
function gapsTo(coordinates: v128, low: v128, high: v128, axis: Crossing, crossing: Crossing): v128 {
  let near = coordinates;
  if (crossing & axis) {
    const offsets = coordinates - (low + high) * splat(0.5);
    near -= axis === Crossing.X ? lapsX(offsets) : axis === Crossing.Y ? lapsY(offsets) : lapsZ(offsets);
  }
  return near - clamp(near, low, high);
}

/** The squared distances to a box from the four points at `xs`, `ys` and `zs`. */
// @inline
function squaredGaps(xs: usize, ys: usize, zs: usize, box: v128, slab: v128, crossing: Crossing): v128 {
  const left = f32x4.shuffle(box, box, 0, 0, 0, 0);
  const top = f32x4.shuffle(box, box, 1, 1, 1, 1);
  const near = f32x4.shuffle(slab, slab, 0, 0, 0, 0);
  const x = gapsTo(v128.load(xs), left, f32x4.shuffle(box, box, 2, 2, 2, 2), Crossing.X, crossing);
  const y = gapsTo(v128.load(ys), top, f32x4.shuffle(box, box, 3, 3, 3, 3), Crossing.Y, crossing);
  const z = SPATIAL
    ? gapsTo(v128.load(zs), near, f32x4.shuffle(slab, slab, 2, 2, 2, 2), Crossing.Z, crossing)
    : splat(0);
  return dot(x, y, z, x, y, z);
}

/**
 * Fills the list with the agents of the runs, from `firstRun` on, that lie within `range` of a box. If they do not all
 * fit, it cuts from the runs what it has taken. Returns the run to go on from.
 */
// @inline
function listRuns(species: Species, box: v128, slab: v128, range: f32, firstRun: i32, crossing: Crossing): i32 {
  const xs = sorted(species, Field.X);
  const ys = sorted(species, Field.Y);
  const zs = sorted(species, Field.Z);
  const rangeSquared = splat(range * range * (1 + ROUNDING));
  const list = workspace.candidates;
  let to = list;
  let run = firstRun;
  for (let room = CAPACITY; run < runCount; run++) {
    const start = runStart(run);
    const end = min(runEnd(run), start + room);
    let offset = usize(start << 2);
    let taken = 0;
    // Eight rows to a turn: the fewer counts of turns there are, the more often a processor foresees the last.
    do {
      const front = bitsOf(squaredGaps(xs + offset, ys + offset, zs + offset, box, slab, crossing) <= rangeSquared);
      to = append(to, offset, front);
      offset += 16;
      const back = bitsOf(squaredGaps(xs + offset, ys + offset, zs + offset, box, slab, crossing) <= rangeSquared);
      to = append(to, offset, back);
      offset += 16;
      taken = front | (back << 4);
    } while (offset < usize(end << 2));
    // The last turn may have run past the end.
    to = at(to, -popcnt(taken >> (((end - start - 1) & 7) + 1)));
    room -= end - start;
    if (room > 0) continue;
    if (end < runEnd(run)) setRunStart(run, end);
    else run++;
    break;
  }
  candidateCount = i32((to - list) >> 2);
  return run;
}

// @inline
export function listNear(species: Species, box: v128, slab: v128, range: f32, firstRun: i32): i32 {
  return listRuns(species, box, slab, range, firstRun, Crossing.None);
}

/** The same for a box that is within range of a wrapped edge. */
export function listNearAcrossEdges(
  species: Species,
  box: v128,
  slab: v128,
  range: f32,
  firstRun: i32,
  crossing: Crossing,
): i32 {
  // The image nearest the box is rounded otherwise than that nearest a lane.
  return listRuns(species, grown(box, splat(0)), grownSlab(slab, 0), range, firstRun, crossing);
}

/** Keeps `wanted` evenly spaced candidates, starting `phase` (0 to 1) of the way through the first gap. */
export function thin(wanted: i32, phase: f32): void {
  const list = workspace.candidates;
  const stride = (i64(candidateCount) << FRACTION_BITS) / wanted;
  for (let kept = 0, position = i64(f64(stride) * phase); kept < wanted; kept++, position += stride) {
    store<i32>(at(list, kept), load<i32>(at(list, i32(position >> FRACTION_BITS))));
  }
  candidateCount = wanted;
}

/**
 * Fills the list with every `stride`-th row of the runs, from position `first`, until the list is full or the runs
 * end. Returns the position to go on from.
 */
export function listEvery(first: i64, stride: i64): i64 {
  const list = workspace.candidates;
  let count = 0;
  let position = first;
  let passed = 0;
  for (let run = 0; run < runCount; run++) {
    const offset = runStart(run) - passed;
    passed += runEnd(run) - runStart(run);
    for (const end = i64(passed) << FRACTION_BITS; position < end && count < CAPACITY; position += stride) {
      store<i32>(at(list, count++), (offset + i32(position >> FRACTION_BITS)) << 2);
    }
  }
  candidateCount = count;
  return position;
}

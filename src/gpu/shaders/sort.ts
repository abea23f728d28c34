// The counting sort, which brings the agents of each cell together.
//
// Atomics hand out places in no fixed order, and the order of the rows sets that of sums. So that a run repeats, each
// agent finds its rank among those beside it. In a crowded cell that would take the square of their number. So each
// first draws a slot in its cell, a second count gathers those into buckets of a few slots, and it ranks only in its
// own.

import type { Dimensions } from '../../scene/index.ts';
import { type Kernel, kernelOf } from './kernel.ts';
import { MATH } from './math.ts';
import { RANDOM } from './random.ts';
import { ROWS } from './rows.ts';

export const SLOTS_IN_BUCKET = 8;

export const CELLS = /* wgsl */ `
// In cells. The limit keeps differences in an i32, and brings no two places farther apart.
fn inRange(place: Vector) -> Vector { return clamp(place, Vector(-0x1p29f), Vector(0x1p29f)); }

fn folded(cell: Cell, cells: Cell) -> Cell {
  // Some drivers get % wrong for a negative number.
  let rest = cell - cell / cells * cells;
  return select(rest, rest + cells, rest < Cell());
}

// Cells lie in order along x, so a search reads each line of them as one run.
fn indexOf(cell: Cell, cells: Cell) -> u32 {
  return u32((select(0, cell[Z] * cells.y, SPATIAL) + cell.y) * cells.x + cell.x);
}

fn cellAt(kind: u32, position: Vector) -> u32 {
  let cells = species[kind].cells;
  return indexOf(folded(Cell(floor(inRange(position * species[kind].cellsPerUnit))), cells), cells);
}`;

/** A thread for each agent, which has the species `kind`. */
function eachAgent(body: string): string {
  return /* wgsl */ `
@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  let row = itemOf(thread);
  let kind = kindAt(row);
  if (kind == NONE) { return; }
  ${body}
}`;
}

/** Agents that are being removed get no key, and so no sorted row. */
const COUNT_CELLS = eachAgent(/* wgsl */ `
  if (columns[wordOf(kind, ID, row)] == NONE) {
    keys[row] = NONE;
    return;
  }
  let cell = species[kind].firstCell + cellAt(kind, unpacked(poses[row]).position);
  keys[row] = cell;
  atomicAdd(&tallies[cell], 1u);`);

/** An agent's key was its cell, and is now its slot. */
const COUNT_BUCKETS = eachAgent(/* wgsl */ `
  let cell = keys[row];
  if (cell == NONE) { return; }
  let slot = cellStarts[cell] + hashed(row) % (cellStarts[cell + 1] - cellStarts[cell]);
  keys[row] = slot;
  atomicAdd(&tallies[slot / ${SLOTS_IN_BUCKET}], 1u);`);

/** The tallies were the buckets' starts, and are now their ends. */
const FILL_BUCKETS = eachAgent(/* wgsl */ `
  if (keys[row] != NONE) { order[atomicAdd(&tallies[keys[row] / ${SLOTS_IN_BUCKET}], 1u)] = row; }`);

const COPY_IN_ORDER = eachAgent(/* wgsl */ `
  let key = keys[row];
  if (key == NONE) { return; }
  let bucket = key / ${SLOTS_IN_BUCKET};
  let start = select(bucketEnds[max(bucket, 1) - 1], 0, bucket == 0);
  let end = bucketEnds[bucket];
  var slot = start;
  for (var index = start; index < end; index++) {
    let other = order[index];
    let otherKey = keys[other];
    slot += u32(otherKey < key || (otherKey == key && other < row));
  }
  let next = species[kind].firstRow + slot - species[kind].firstSlot;
  nextPoses[next] = poses[row];
  for (var column = 0u; column < species[kind].columnCount; column++) {
    nextColumns[wordOf(kind, column, next)] = columns[wordOf(kind, column, row)];
  }`);

export function sortKernels(
  dimensions: Dimensions,
): Record<'countCells' | 'countBuckets' | 'fillBuckets' | 'copyInOrder', Kernel> {
  const rows = ['world', 'species', 'keys'] as const;
  const copies = ['poses', 'columns', 'nextPoses', 'nextColumns'] as const;
  return {
    countCells: kernelOf('count cells', dimensions, [...rows, 'poses', 'columns', 'tallies'], ROWS, CELLS, COUNT_CELLS),
    countBuckets: kernelOf(
      'count buckets',
      dimensions,
      [...rows, 'cellStarts', 'tallies'],
      ROWS,
      MATH,
      RANDOM,
      COUNT_BUCKETS,
    ),
    fillBuckets: kernelOf('fill buckets', dimensions, [...rows, 'tallies', 'order'], ROWS, FILL_BUCKETS),
    copyInOrder: kernelOf(
      'copy in order',
      dimensions,
      [...rows, ...copies, 'bucketEnds', 'order'],
      ROWS,
      COPY_IN_ORDER,
    ),
  };
}

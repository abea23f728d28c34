// Where each species lies in the buffers that they all share.

import type { PlannedColumn, SpeciesPlan } from '../plan/index.ts';
import { Field } from '../world/kernel/generated.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import { WORKGROUP } from './shaders/kernel.ts';
import { NONE } from './shaders/records.ts';
import { SCAN_BLOCK } from './shaders/scan.ts';
import { SLOTS_IN_BUCKET } from './shaders/sort.ts';
import { roundUp } from './shaders/struct.ts';

/** The cells that a small species may have. A larger one may have one for each row. */
const LEAST_CELLS = 1024;
/**
 * A species that outgrows its rows gets this many times as many as it needs, and gives them back below 1 in SHRINKING.
 */
const GROWTH = 1.25;
const SHRINKING = 4;

/** What a species must have room for. */
export interface Needs {
  readonly plan: SpeciesPlan;
  readonly count: number;
  /** The fields in which some agent has a value of its own. */
  readonly ownFields: ReadonlySet<number>;
}

export interface Region {
  readonly plan: SpeciesPlan;
  /** Its velocity, its id, its traits and its rules' state, and then whatever else it needs. */
  readonly columns: readonly PlannedColumn[];
  /** In rows. A whole number of workgroups, which also keeps every column's offset a multiple of 256 bytes. */
  readonly capacity: number;
  readonly mostCells: number;
  readonly firstRow: number;
  readonly firstWord: number;
  readonly firstCell: number;
}

export interface Layout {
  readonly regions: readonly Region[];
  readonly rows: number;
  /** Of one row of the poses. */
  readonly poseBytes: number;
  /** Of each kind of buffer. */
  readonly bytes: Readonly<Record<'poses' | 'columns' | 'rows' | 'cells' | 'buckets' | 'blocks', number>>;
}

function columnsOf({ plan: { columns, dimensions }, ownFields }: Needs): PlannedColumn[] {
  const isMotion = ({ field, use }: PlannedColumn): boolean =>
    field >= Field.Turn && field !== Field.Roll && use === 'updated';
  return [
    ...columns.slice(Field.Vx, Field.Vx + dimensions),
    columns[Field.Id],
    ...columns.slice(Field.FirstState),
    ...columns.filter((column) => isMotion(column) || ownFields.has(column.field)),
  ];
}

/** The place of a field among a region's columns, or NONE. */
export function placeOf({ columns }: Region, field: number): number {
  const place = columns.findIndex((column) => column.field === field);
  return place < 0 ? NONE : place;
}

/** In bytes, of a row in the column at some place. */
export function offsetOf({ firstWord, capacity }: Region, place: number, row = 0): number {
  return (firstWord + place * capacity + row) * WORD_BYTES;
}

/** `before` is the capacity that it had, if it is to be spared a move for each small change. */
export function capacityFor(count: number, before = 0): number {
  const fits = count <= before && count * SHRINKING >= before;
  return fits
    ? before
    : roundUp(Math.max(count > before && count < before * GROWTH ? before * GROWTH : count, 1), WORKGROUP);
}

export function layOut(dimensions: number, needs: readonly Needs[], capacities: readonly number[]): Layout {
  let [rows, words, cells] = [0, 0, 0];
  const regions = needs.map((each, index): Region => {
    const [columns, capacity] = [columnsOf(each), capacities[index]];
    const mostCells = Math.max(capacity, LEAST_CELLS);
    const region = {
      plan: each.plan,
      columns,
      capacity,
      mostCells,
      firstRow: rows,
      firstWord: words,
      firstCell: cells,
    };
    rows += capacity;
    words += capacity * columns.length;
    cells += mostCells;
    return region;
  });
  // The last cell's end is the start of one more.
  const [cellCounts, bucketCounts] = [cells + 1, rows / SLOTS_IN_BUCKET + 1].map((counts) =>
    roundUp(counts, SCAN_BLOCK),
  );
  const poseBytes = 2 * dimensions * WORD_BYTES;
  // A buffer that is bound cannot be empty, even in a world with no species.
  const bytesOf = (count: number): number => Math.max(count, WORKGROUP) * WORD_BYTES;
  const bytes = {
    ...{ poses: bytesOf(2 * dimensions * rows), columns: bytesOf(words), rows: bytesOf(rows) },
    ...{ cells: bytesOf(cellCounts), buckets: bytesOf(bucketCounts), blocks: bytesOf(cellCounts / SCAN_BLOCK) },
  };
  return { regions, rows, poseBytes, bytes };
}

/** Whether the same buffers, with what they hold, will do for both. */
export function liesAlike(a: Layout, b: Layout): boolean {
  const shapeOf = ({ regions }: Layout): string =>
    JSON.stringify(
      regions.map(({ plan, capacity, columns }) => [plan.name, capacity, columns.map(({ name }) => name)]),
    );
  return shapeOf(a) === shapeOf(b);
}

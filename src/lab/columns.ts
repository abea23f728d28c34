import { checkOptions, checkWrap, positive, refuse } from '../steer/check.ts';
import type { Wrap } from '../steer/types.ts';

/** Columns with one row an agent. */
interface Rows {
  /** How many rows to read, where the columns are longer than that. */
  readonly count?: number;
}

/** Where the agents are, as arrays or typed arrays. With `z`, they are 3D, unless the headings or the wrap are 2D. */
export interface Positions extends Rows {
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  readonly z?: ArrayLike<number>;
}

/**
 * Directions as vectors of any length, such as velocities, or as angles in radians. The vectors win.
 * With `hz`, they are measured in three dimensions.
 */
export type Headings = Rows &
  (
    | { readonly hx: ArrayLike<number>; readonly hy: ArrayLike<number>; readonly hz?: ArrayLike<number> }
    | { readonly heading: ArrayLike<number> }
  );

/** A crowd at one moment. With `hz` it is 3D, and needs `z`, and `vz` beside any `vx`. */
export type Frame = Positions &
  Headings & {
    /** Matches the rows of one frame to those of the next. Without it, they go by their order. */
    readonly id?: ArrayLike<number>;
    /** Lengths a second. */
    readonly vx?: ArrayLike<number>;
    readonly vy?: ArrayLike<number>;
    readonly vz?: ArrayLike<number>;
    /** Other columns, which only measures of your own read. */
    readonly traits?: Readonly<Record<string, ArrayLike<number>>>;
  };

/** The space in which distances are measured. */
export interface SpaceOptions {
  /** The size of a world whose edges wrap. Leave it out for any other. Columns with `z` need its `depth`. */
  readonly wrap?: Wrap & { depth?: number };
}

export type Periods = SpaceOptions['wrap'];

/** Checked columns of equal length, which belong to the lab. */
export interface Vectors {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Undefined in 2D. */
  readonly z: Float64Array | undefined;
}

export type SpatialVectors = Vectors & { readonly z: Float64Array };

export function hasZ(vectors: Vectors): vectors is SpatialVectors {
  return vectors.z !== undefined;
}

export function copyOf({ x, y, z }: Vectors): Vectors {
  return { x: x.slice(), y: y.slice(), z: z?.slice() };
}

/** Sums of squares of values up to this cannot overflow. */
const LARGEST = 1e100;

type Table = Readonly<Record<string, ArrayLike<number> | undefined>> & Rows;

function tableOf(columns: object): Table {
  if (Object(columns) !== columns) refuse('columns', columns, 'an object of columns, such as { x, y, hx, hy }');
  return columns as Table;
}

/** A checked copy of one column. Unless `count` is given, it must be as long as the column named by `like`. */
export function readColumn(columns: object, name: string, like: string): Float64Array {
  const table = tableOf(columns);
  const column = table[name];
  if (column === undefined || Object(column) !== column || !Number.isInteger(column.length)) {
    refuse(`columns.${name}`, column, 'an array or a typed array of numbers');
  }
  const count = table.count ?? table[like]?.length ?? 0;
  if (table.count === undefined) {
    if (column.length !== count) refuse(`columns.${name}.length`, column.length, `${count}, like columns.${like}`);
  } else if (!Number.isInteger(count) || count < 0 || count > column.length) {
    refuse('columns.count', count, `a whole number from 0 to ${column.length}, the length of columns.${name}`);
  }
  const copy = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    const value = column[row];
    if (typeof value !== 'number' || !(Math.abs(value) <= LARGEST)) {
      refuse(`columns.${name}[${row}]`, value, `a finite number within ±${LARGEST}`);
    }
    copy[row] = value;
  }
  return copy;
}

/** Where the headings or the wrap are 2D, so is the table, and its `z` is something else, such as an order of drawing. */
function isSpatial(columns: object, wrap: Periods): boolean {
  const { z, hx, hz, heading } = tableOf(columns);
  if (hz !== undefined) return true;
  return z !== undefined && hx === undefined && heading === undefined && (!wrap || wrap.depth !== undefined);
}

function readZ(columns: object): Float64Array {
  if (tableOf(columns).z !== undefined) return readColumn(columns, 'z', 'x');
  const allowed = 'given, as columns.hz makes these columns 3D (leave that out to measure in the plane of x and y)';
  return refuse('columns.z', undefined, allowed);
}

export function readWrap(options: SpaceOptions, others: readonly string[] = []): Periods {
  checkOptions(options, [...others, 'wrap']);
  checkWrap(options.wrap);
  return options.wrap;
}

function fold(values: Float64Array, size: number): void {
  for (let row = 0; row < values.length; row++) {
    if (values[row] < 0 || values[row] >= size) values[row] = ((values[row] % size) + size) % size;
  }
}

/** With `wrap`, the positions come back inside the world. */
export function readPositions(columns: Positions, wrap: Periods): Vectors {
  const x = readColumn(columns, 'x', 'x');
  const y = readColumn(columns, 'y', 'x');
  const z = isSpatial(columns, wrap) ? readZ(columns) : undefined;
  if (wrap) {
    fold(x, wrap.width);
    fold(y, wrap.height);
    if (z) fold(z, positive('wrap.depth, for columns with z,', wrap.depth as number));
  }
  return { x, y, z };
}

export function headingColumn(columns: Headings): 'heading' | 'hx' {
  const { heading, hx, hy, hz } = tableOf(columns);
  return heading !== undefined && hx === undefined && hy === undefined && hz === undefined ? 'heading' : 'hx';
}

/** Unit vectors. A vector of no length has no direction, and stays zero. */
export function readHeadings(columns: Headings, like: string = headingColumn(columns)): Vectors {
  if (headingColumn(columns) === 'heading') {
    const angles = readColumn(columns, 'heading', like);
    return { x: angles.map(Math.cos), y: angles.map(Math.sin), z: undefined };
  }
  const x = readColumn(columns, 'hx', like);
  const y = readColumn(columns, 'hy', like);
  const z = tableOf(columns).hz === undefined ? undefined : readColumn(columns, 'hz', like);
  for (let row = 0; row < x.length; row++) {
    const planar = x[row] * x[row] + y[row] * y[row];
    const length = Math.sqrt(z === undefined ? planar : planar + z[row] * z[row]);
    const scale = length > 0 ? 1 / length : 0;
    x[row] *= scale;
    y[row] *= scale;
    if (z !== undefined) z[row] *= scale;
  }
  return { x, y, z };
}

export function readVelocities(frame: Frame, withZ: boolean): Vectors | undefined {
  if (frame.vx === undefined && frame.vy === undefined) return undefined;
  const z = withZ ? readColumn(frame, 'vz', 'x') : undefined;
  return { x: readColumn(frame, 'vx', 'x'), y: readColumn(frame, 'vy', 'x'), z };
}

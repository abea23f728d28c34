// Turns the cells of a long table into columns of numbers, in the order of the file.
import { mustBe, show } from '../../scene/errors.ts';
import { errorAtLine, type Row, type Table } from '../../text/table/index.ts';
import type { Column, Columns } from './columns.ts';
import { Individuals } from './individuals.ts';
import { ANGLE_UNITS, type Role, TIME_UNITS, TRAIT_PREFIX } from './names.ts';
import { Growing, Keys, Lines } from './rows.ts';
import { LARGEST, MOST, type ReadOptions, tooMany } from './samples.ts';

/** How trackers, R, pandas and spreadsheets write a value that is lost. */
const LOST = /^(?:|-+|[+-]?(?:nan|inf(?:inity)?)|na|<na>|#?n\/a|null|none)$/i;
const VALUES: readonly Role[] = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'heading', 'hx', 'hy', 'hz'];
/** A full turn in radians, and room for rounding. */
const WIDEST_HEADING = 6.3;

export interface Collected {
  readonly individuals: Individuals;
  /** Each frame's number or, if the file has none, its time. */
  readonly stamps: readonly number[];
  /** In seconds, for each of `stamps`: the earliest that its rows give. Empty if the file has none. */
  readonly times: readonly number[];
  /** For each row, its index in `individuals` and in `stamps`. */
  readonly individual: Growing;
  readonly stamp: Growing;
  readonly lines: Lines;
  /** NaN where a value is lost. A heading is in radians. */
  readonly values: Partial<Record<Role, Growing>>;
  /** NaN where a cell is no number. */
  readonly traits: readonly { readonly name: string; readonly values: Growing }[];
}

export function collect(table: Table, columns: Columns, { name, optionName }: ReadOptions): Collected {
  const { frame, time, species, heading } = columns;
  const id = columns.id as Column;
  const option = optionName('columns');
  const seconds = factorOf(time, TIME_UNITS, 'time_s=NAME or time_ms=NAME');
  const radians = factorOf(heading, ANGLE_UNITS, 'heading_deg=NAME or heading_rad=NAME');
  const [individuals, stamps, lines] = [new Individuals(), new Keys<number>(), new Lines()];
  const times: number[] = [];
  const [individual, stamp] = [new Growing(Uint32Array), new Growing(Uint32Array)];
  const kept = VALUES.flatMap((role) => {
    const column = columns[role];
    return column ? { role, column, values: new Growing(Float64Array) } : [];
  });
  const traits = (table.header?.cells ?? []).flatMap((cell, index) =>
    cell.startsWith(TRAIT_PREFIX)
      ? { name: cell.slice(TRAIT_PREFIX.length), index, values: new Growing(Float64Array) }
      : [],
  );

  function factorOf(column: Column | undefined, units: [RegExp, number][], examples: string): number {
    if (column?.unit === undefined) return 1;
    const factor = units.find(([pattern]) => pattern.test(column.unit as string))?.[1];
    if (factor) return factor;
    throw new Error(`${name}: ${show(column.name)} has an unknown unit. Give one in ${option}, as in ${examples}.`);
  }

  function numberIn(row: Row, column: Column, canBeLost: boolean): number {
    const value = table.numberAt(row, column.index);
    if (Math.abs(value) <= LARGEST) return value;
    const cell = row.cells[column.index] ?? '';
    // Some trackers mark the lost with the largest float.
    if (canBeLost && (!Number.isNaN(value) || LOST.test(cell))) return Number.NaN;
    const allowed = canBeLost ? 'a number, or empty or NaN where it is lost' : `a number within ±${LARGEST}`;
    const advice = canBeLost ? '' : ` If another column holds it, say so with ${option}.`;
    throw errorAtLine(name, row.line, mustBe(column.name, cell, allowed) + advice);
  }

  function headingIn(row: Row, column: Column): number {
    const angle = numberIn(row, column, true);
    if (column.unit !== undefined || !(Math.abs(angle) > WIDEST_HEADING)) return angle * radians;
    const choice = `heading_deg=${column.index + 1} or heading_rad=${column.index + 1}`;
    const doubt = `${column.name} is ${angle}, which is over a full turn in radians.`;
    throw errorAtLine(name, row.line, `${doubt} Give its unit in ${option}, as in ${choice}.`);
  }

  function individualOf({ cells, line }: Row): number {
    const text = cells[id.index] ?? '';
    const kind = species ? (cells[species.index] ?? '') : '';
    const known = individuals.find(kind, text);
    if (known !== undefined) return known;
    if (text === '') throw errorAtLine(name, line, `${id.name} is empty, and every row needs one.`);
    if (individuals.ids.length === MOST.individuals) throw tooMany(name, 'individuals');
    return individuals.add(kind, text);
  }

  function stampOf(row: Row): number {
    const value = numberIn(row, (frame ?? time) as Column, false);
    const index = stamps.find(value) ?? stamps.add(value);
    if (index === MOST.frames) throw tooMany(name, 'frames');
    if (time) times[index] = Math.min(times[index] ?? Infinity, seconds * (frame ? numberIn(row, time, false) : value));
    return index;
  }

  for (const row of table.rows) {
    if (stamp.length === MOST.rows) throw tooMany(name, 'rows');
    lines.push(row.line);
    stamp.push(stampOf(row));
    individual.push(individualOf(row));
    for (const { column, values } of kept) {
      values.push(column === heading ? headingIn(row, column) : numberIn(row, column, true));
    }
    for (const { index, values } of traits) values.push(table.numberAt(row, index));
  }
  const values = Object.fromEntries(kept.map(({ role, values }) => [role, values]));
  return { individuals, stamps: stamps.list, times, individual, stamp, lines, values, traits };
}

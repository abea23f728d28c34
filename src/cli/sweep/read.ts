// Reads a sweep's CSV back, into the text that the sweep wrote, even if a spreadsheet has saved it since.

import { DEFAULT_MEASURES } from '../../lab/measures.ts';
import { mustBe } from '../../scene/errors.ts';
import { checkDecoded, errorAtLine } from '../../text/table/index.ts';
import { csvCell, readCsv } from '../csv.ts';
import { messageOf } from '../errors.ts';
import { readIfPresent } from '../input.ts';
import { toNumber } from '../options.ts';
import { explainDifference, type Identity, OWN_COLUMNS, type Table, totalRuns } from './table.ts';

/** Any other measures follow these. */
const AFTER_PARAMETERS = ['seed', ...DEFAULT_MEASURES];
const SWEEP = /^[^,/]+\/[\da-f]+\/[\da-f]+\/[1-9]\d*$/;
const SHARD = /^[1-9]\d* of [1-9]\d*$/;
/** How a header starts if something else separates its columns. That takes at most `HEADER_START` bytes. */
const OTHER_SEPARATOR = /^\uFEFF?"?run"?[^\w,"]/;
const HEADER_START = 10;
const NO_COMMAS = 'commas must separate the columns. Save the file with commas between cells, and with decimal points.';
const LINE_FEED = 0x0a;

/** The cells of a line that has any, without the empty columns that a spreadsheet may add at the end. */
type Line = { number: number; cells: string[] };

function fail(path: string, { number }: Line, fault: string): never {
  throw errorAtLine(path, number, fault);
}

function readLines(path: string, bytes: Buffer): Line[] {
  let rows: string[][];
  try {
    rows = readCsv(bytes);
  } catch (error) {
    if (OTHER_SEPARATOR.test(bytes.toString('utf8', 0, HEADER_START))) throw errorAtLine(path, 1, NO_COMMAS);
    throw new Error(`${path} is not valid CSV. ${messageOf(error)}.`);
  }
  const lines = rows
    .map((cells, index) => ({ number: index + 1, cells: cells.slice(0, cells.findLastIndex(Boolean) + 1) }))
    .filter(({ cells }) => cells.length > 0);
  for (const { cells, number } of lines) checkDecoded(cells.join(), number, path);
  return lines;
}

function headerFault(names: readonly string[]): string | undefined {
  if (names.length === 1 && OTHER_SEPARATOR.test(names[0])) return NO_COMMAS;
  if (names[0] !== 'run') return mustBe('the first column', names[0], '"run", in a header on the first line');
  const missing = [...AFTER_PARAMETERS, 'sweep'].find((name) => !names.includes(name));
  if (missing) return `there is no column "${missing}".`;
  const ending = names.slice(names.indexOf('seed'));
  const more = ending.slice(AFTER_PARAMETERS.length, ending.indexOf('sweep'));
  const wanted = [...AFTER_PARAMETERS, ...more.filter((name) => !OWN_COLUMNS.includes(name)), 'sweep', 'shard'];
  const stray = ending.find((name, index) => name !== wanted[index]);
  if (stray === undefined) return undefined;
  return `the column "${stray}" is out of place. The last ones must be ${AFTER_PARAMETERS.join(', ')}, any other measures, sweep, then shard in a shard.`;
}

/** Undoes a spreadsheet's spelling, such as 1.50E-07 and TRUE. */
function respell(cell: string): string {
  if (Number.isFinite(toNumber(cell))) return csvCell(Number(cell));
  return csvCell(cell === 'TRUE' || cell === 'FALSE' ? cell.toLowerCase() : cell);
}

function identityOf(names: readonly string[], cells: readonly string[]): Identity {
  const column = names.indexOf('sweep');
  return { sweep: cells[column], shard: cells[column + 1] };
}

/** `first` is the identity of the file's first row. */
function rowFault(names: readonly string[], cells: readonly string[], first: Identity): string | undefined {
  if (cells.length !== names.length) return `it has ${cells.length} cells, but the header has ${names.length}.`;
  const { sweep, shard } = identityOf(names, cells);
  if (!SWEEP.test(sweep)) return mustBe('sweep', sweep, 'as the sweep wrote it');
  if (shard !== undefined && !SHARD.test(shard)) return mustBe('shard', shard, 'like "2 of 8"');
  const difference = explainDifference({ sweep, shard }, first);
  if (difference) return `unlike the first row, it is from ${difference}.`;
  const run = toNumber(cells[0]);
  if (!(Number.isInteger(run) && run >= 1 && run <= totalRuns(first))) {
    return mustBe('run', cells[0], `a whole number from 1 to ${totalRuns(first)}`);
  }
  const seedColumn = names.indexOf('seed');
  for (let column = 1, end = names.indexOf('sweep'); column < end; column++) {
    const cell = cells[column];
    // No parameter's value holds a comma, since commas divide the values of --vary, and --points refuses them.
    const isParameter = column < seedColumn && cell !== '' && !cell.includes(',');
    const isNull = column > seedColumn && cell === '';
    if (isParameter || isNull || Number.isFinite(toNumber(cell))) continue;
    return mustBe(names[column], cell, 'as the sweep wrote it, with a decimal point and no other formatting');
  }
  return undefined;
}

/** Whether `cells` could be the start of a row. Spreadsheets leave the last line end off whole rows too. */
function isCutShort(names: readonly string[], cells: readonly string[], first: Identity | undefined): boolean {
  if (cells.length !== names.length) return cells.length < names.length && /^\d+$/.test(cells[0]);
  const last = cells[cells.length - 1];
  if (first === undefined) return !(names.includes('shard') ? SHARD : SWEEP).test(last);
  const whole = first.shard ?? first.sweep;
  return last !== whole && whole.startsWith(last);
}

/** A last row that was cut short is dropped. Any other fault is an error that names its line. */
export function parseTable(path: string, bytes: Buffer): Table {
  const [head, ...lines] = readLines(path, bytes);
  if (!head) throw new Error(`${path} is empty.`);
  const names = head.cells;
  const badHeader = headerFault(names);
  if (badHeader) fail(path, head, badHeader);
  const width = names.indexOf('sweep') + 1;
  const unended = bytes.at(-1) === LINE_FEED ? undefined : lines.at(-1);
  const table: Table = { header: names.slice(0, width).map(csvCell).join(','), rows: [] };
  for (const line of lines) {
    const identity = table.identity ?? identityOf(names, line.cells);
    const fault = rowFault(names, line.cells, identity);
    if (fault && line === unended && isCutShort(names, line.cells, table.identity)) break;
    if (fault) fail(path, line, fault);
    table.identity = identity;
    table.rows.push(line.cells.slice(0, width).map(respell).join(','));
  }
  return table;
}

/** The rows that `out` already holds. Throws if writing this sweep there would destroy anything else. */
export function rowsAlreadyIn(out: string, header: string, identity: Identity): string[] {
  const bytes = readIfPresent(out);
  if (bytes.length === 0) return [];
  const advice = 'It was left as it is: delete it, or choose another --out.';
  const foreign = `${out} exists and is not this sweep's CSV.`;
  let table: Table;
  try {
    table = parseTable(out, bytes);
  } catch (error) {
    throw new Error(`${foreign} ${messageOf(error)} ${advice}`);
  }
  const difference = table.identity && explainDifference(table.identity, identity);
  if (difference) throw new Error(`${out} holds work from ${difference}. ${advice}`);
  if (table.header !== header) throw new Error(`${foreign} ${advice}`);
  return table.rows;
}

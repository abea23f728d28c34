// Reads `--points`: a design with a column for each parameter and a row for each point.

import { statSync } from 'node:fs';
import { mustBe } from '../../scene/errors.ts';
import { SPATIAL_FORMAT } from '../../scene/spatial/index.ts';
import { errorAtLine, type Row, readTable, type Table } from '../../text/table/index.ts';
import { fileError, messageOf } from '../errors.ts';
import { readIfPresent } from '../input.ts';
import { type Axis, axisOf, MAX_RUNS, readQuantity, type Value } from './grid.ts';

const MOST_BYTES = 100_000_000;
/** The column of row numbers, as R and pandas write it, and as pandas names it once it has read it back. */
const INDEX = /^(?:|Unnamed: \d+)$/;
const DEGREES = /_deg$/;

type Column = { index: number; heading: string; values: Value[]; degrees: boolean; bare?: Row };

function readFile(path: string): Buffer {
  let size: number;
  try {
    size = statSync(path).size;
  } catch (error) {
    throw fileError('read', path, error);
  }
  if (size > MOST_BYTES) throw new Error(`${path} has over ${MOST_BYTES / 1e6} MB, the most for --points.`);
  return readIfPresent(path);
}

/** Whether it starts with a field of a scene, after any name. */
function isPath(heading: string): boolean {
  return Object.hasOwn(SPATIAL_FORMAT.fields.scene, heading.replace(/^[^:.]*:\s*|[.[,+-].*/g, ''));
}

function readCell(table: Table, row: Row, column: Column, path: string): Value {
  const number = table.numberAt(row, column.index);
  const cell = row.cells[column.index].trim();
  if (Number.isFinite(number)) {
    if (number !== 0) column.bare ??= row;
    return number + 0;
  }
  const angle = readQuantity(cell);
  column.degrees ||= angle?.degrees ?? false;
  if (angle?.degrees) return angle.size;
  if (/^(?:true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
  // A sweep's CSV is read back on the understanding that no value has a comma or a line end.
  if (/^[^,\r\n]+$/.test(cell)) return cell;
  throw errorAtLine(path, row.line, mustBe(column.heading, cell, 'a number, or one line of text with no comma'));
}

function toAxis({ heading, values, degrees, bare }: Column, header: Row, path: string): Axis {
  const isNamedDegrees = DEGREES.test(heading);
  if (degrees && bare && !isNamedDegrees) {
    throw errorAtLine(path, bare.line, `${heading} must be in degrees throughout, or not at all.`);
  }
  try {
    return axisOf('A heading', heading.replace(DEGREES, ''), values, degrees || isNamedDegrees);
  } catch (error) {
    throw errorAtLine(path, header.line, messageOf(error));
  }
}

/** An axis for each column. They move together. */
export function readPoints(path: string): Axis[] {
  const table = readTable([readFile(path)], { name: path, isHeader: (cells) => cells.some(isPath) });
  const { header } = table;
  const columns: Column[] = (header?.cells ?? [])
    .map((heading, index) => ({ index, heading, values: [], degrees: false }))
    .filter(({ heading, index }) => !(index === 0 && INDEX.test(heading)));
  if (!header || columns.length === 0) {
    throw new Error(`${path} needs a first line with the path of each column, such as species.bird.speed.`);
  }
  for (const row of table.rows) {
    if (columns[0].values.length === MAX_RUNS)
      throw new Error(`${path} has over ${MAX_RUNS} points, the most for a sweep.`);
    for (const column of columns) {
      // A spreadsheet may save empty columns after the last.
      if (column.heading === '' && row.cells[column.index].trim() === '') continue;
      column.values.push(readCell(table, row, column, path));
    }
  }
  if (columns[0].values.length === 0) throw new Error(`${path} has no points below its header.`);
  return columns
    .filter(({ values }) => values.length > 0)
    .map((column, index) => ({ ...toAxis(column, header, path), ...(index > 0 && { isTied: true }) }));
}

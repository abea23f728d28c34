// Readers for the bulky parts of a scene: points, flow fields and users' settings. Each returns a copy.
import * as v from 'valibot';
import { refuseAt } from './errors.ts';
import { MAX_FLOW_CELLS, MAX_MAGNITUDE, MAX_PARAMS_DEPTH, MAX_PARAMS_VALUES } from './limits.ts';
import { checkName, isRecord, pathTo } from './read.ts';
import type { Totals } from './totals.ts';
import type { Json, Point } from './types.ts';
import { direction, signed } from './values.ts';

/** Long text counts as several values. */
const CHARACTERS_A_VALUE = 100;

function readNumber(schema: typeof signed | typeof direction, input: unknown, path: string): number {
  // A field can hold a million of these, and both kinds of number take this range as it is.
  if (typeof input === 'number' && Math.abs(input) <= MAX_MAGNITUDE) return input;
  const result = v.safeParse(schema, input, { abortEarly: true });
  return result.success ? result.output : refuseAt(path, input, result.issues[0].message);
}

/** Other fields are passed over, so a sprite or another library's vector is a point. */
function readPoint(input: unknown, path: string, allowed = 'a point, [x, y] or { x, y }'): Point {
  if (Array.isArray(input) && input.length === 2) {
    return { x: readNumber(signed, input[0], `${path}[0]`), y: readNumber(signed, input[1], `${path}[1]`) };
  }
  if (typeof input !== 'object' || input === null || Array.isArray(input)) refuseAt(path, input, allowed);
  const { x, y } = input as Partial<Point>;
  return { x: readNumber(signed, x, `${path}.x`), y: readNumber(signed, y, `${path}.y`) };
}

export function readPoints(inputs: readonly unknown[], path: string): Point[] {
  return Array.from(inputs, (input, index) => readPoint(input, `${path}[${index}]`));
}

function readCell(input: unknown, path: string): Point | number {
  if (typeof input === 'number' || typeof input === 'string') return readNumber(direction, input, path);
  return readPoint(input, path, 'a vector, [x, y] or { x, y }, or an angle');
}

/** Angles stay angles: a world turns them into vectors with its own trigonometry. */
export function readFlowField(rows: readonly unknown[], path: string, totals: Totals): (Point | number)[][] {
  const [top] = rows;
  if (!Array.isArray(top) || top.length === 0)
    refuseAt(`${path}[0]`, top, 'a row: a list of at least one vector or angle');
  if (rows.length * top.length > MAX_FLOW_CELLS) {
    refuseAt(path, `${rows.length} rows of ${top.length}`, `at most ${MAX_FLOW_CELLS} cells`);
  }
  totals.add('data', rows.length * top.length, path);
  return Array.from(rows, (row, down) => {
    if (!Array.isArray(row) || row.length !== top.length) {
      refuseAt(`${path}[${down}]`, row, `a list as long as the first row, ${top.length}`);
    }
    return Array.from(row, (cell, across) => readCell(cell, `${path}[${down}][${across}]`));
  });
}

export function readParams(params: Record<string, unknown>, root: string, totals: Totals): Record<string, Json> {
  // Values that share their parts can multiply without nesting deeply.
  let values = 0;

  function copy(input: unknown, path: string, depth: number): Json {
    values += typeof input === 'string' ? Math.max(Math.ceil(input.length / CHARACTERS_A_VALUE), 1) : 1;
    if (values > MAX_PARAMS_VALUES) refuseAt(root, params, `an object of at most ${MAX_PARAMS_VALUES} values in all`);
    if (input === null || typeof input === 'string' || typeof input === 'boolean') return input;
    if (typeof input === 'number' && Number.isFinite(input)) return input;
    if (depth > MAX_PARAMS_DEPTH) refuseAt(root, params, `nested at most ${MAX_PARAMS_DEPTH} deep, and not cyclic`);
    if (Array.isArray(input)) return Array.from(input, (item, index) => copy(item, `${path}[${index}]`, depth + 1));
    if (!isRecord(input))
      refuseAt(path, input, 'a JSON value: a finite number, text, true, false, null, a list or an object');
    const given = Object.entries(input).filter(([, item]) => item !== undefined);
    return Object.fromEntries(
      given.map(([key, item]) => [key, copy(item, pathTo(path, checkName(key, path)), depth + 1)]),
    );
  }

  const copied = copy(params, root, 1) as Record<string, Json>;
  totals.add('data', values, root);
  return copied;
}

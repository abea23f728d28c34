import * as v from 'valibot';
import { refuseAt } from '../errors.ts';
import { RECT_FIELDS } from '../fields.ts';
import { MAX_FLOW_CELLS } from '../limits.ts';
import { readFields } from '../read.ts';
import { readNumber, readPoint } from '../read-points.ts';
import type { Totals } from '../totals.ts';
import type { Angle, Point, PointLike, Rect } from '../value-types.ts';
import { described, direction, listOf, nested, reference } from '../values.ts';
import { COMMON_FIELDS, describeRule, type FieldsOf } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** Rows of equal length, from low y to high. A cell is a vector, or an angle that stands for a unit vector. */
export type FlowField = readonly (readonly (PointLike | Angle)[])[];

/** The options of `flow`. */
export interface FlowOptions extends RuleOptions {
  /** What the field covers; outside it the rule senses nothing. Default: the world. */
  area?: Rect;
}

/** What `flow` builds. */
export interface FlowRule extends FlowOptions {
  rule: 'flow';
  field: FlowField;
}

const ROW_KEYWORDS = { type: 'array', minItems: 1, items: { anyOf: [direction, reference('point')] } };

function readCell(input: unknown, path: string): Point | number {
  if (typeof input === 'number' || typeof input === 'string') return readNumber(direction, input, path);
  return readPoint(input, path, 'a vector, [x, y] or { x, y }, or an angle');
}

/** Angles stay angles: a world turns them into vectors with its own trigonometry. */
function readField(rows: readonly unknown[], path: string, totals: Totals): readonly (readonly (Point | number)[])[] {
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

export const FLOW = describeRule({
  summary: 'Pulls along a grid of vectors or angles.',
  fields: {
    ...COMMON_FIELDS,
    field: described('Rows of cells, each a vector or an angle.', listOf('rows', 1, MAX_FLOW_CELLS, ROW_KEYWORDS)),
    area: v.optional(
      described(
        'What the field covers; the world if left out.',
        nested('a rect, { x, y, width, height }', RECT_FIELDS),
      ),
    ),
  } satisfies FieldsOf<FlowRule>,
  resolve: ({ field, area, ...fields }, { path, totals }) => ({
    ...fields,
    field: readField(field, `${path}.field`, totals),
    ...(area && { area: readFields(RECT_FIELDS, area, `${path}.area`) }),
  }),
  needs: () => ({ kind: 'host' }),
});

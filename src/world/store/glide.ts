// Which parts of an agent's pose are interpolated.
//
// The glide column is state: 0 tells rules that the agent was put where it is. One that was put along a single axis
// is still drawn on its way along the other, and still turning. A table's `glidingAxes` says so, and no step reads it.

import type { Point } from '../../steer/index.ts';
import { Field } from '../kernel/generated.ts';
import type { Table } from './table.ts';

export type AxisName = keyof Point;

/** For each part of a pose, 1 to interpolate it or 0 to show it as it is. */
export type Glide<Value> = Readonly<Record<AxisName | 'heading', Value>>;

const WHOLE: Glide<number> = { x: 1, y: 1, heading: 1 };
const NONE: Glide<number> = { x: 0, y: 0, heading: 0 };
const ALONG: Record<AxisName, Glide<number>> = { x: { ...WHOLE, y: 0 }, y: { ...WHOLE, x: 0 } };

export function glideOf(table: Table, row: number): Glide<number> {
  if (table.get(Field.Glide, row) !== 0) return WHOLE;
  const axis = table.glidingAxes.get(table.getWord(Field.Slot, row));
  return axis ? ALONG[axis] : NONE;
}

/** `glideOf` for every row. */
export function glideColumns(table: Table): Glide<Float32Array> {
  const glide = table.floats(Field.Glide);
  if (table.glidingAxes.size === 0) return { x: glide, y: glide, heading: glide };
  const columns = { x: glide.slice(), y: glide.slice(), heading: glide.slice() };
  for (const [slot, axis] of table.glidingAxes) {
    const row = table.rowOf(slot);
    columns[axis][row] = 1;
    columns.heading[row] = 1;
  }
  return columns;
}

/** Puts an agent somewhere with no journey to it. It goes on gliding along `kept`, which must not have changed. */
export function put(table: Table, row: number, { x, y }: Point, kept?: AxisName): void {
  const slot = table.getWord(Field.Slot, row);
  const wasGliding = table.get(Field.Glide, row) !== 0 || table.glidingAxes.get(slot) === kept;
  if (kept && wasGliding) table.glidingAxes.set(slot, kept);
  else table.glidingAxes.delete(slot);
  table.set(Field.X, row, x);
  table.set(Field.Y, row, y);
  table.set(Field.Glide, row, 0);
}

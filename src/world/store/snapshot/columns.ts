// Fills a species from a snapshot's columns. A checksum shows only that bytes are as they were written, and anyone can
// write them, so every value is checked before the kernel sees it.

import type { PlannedColumn } from '../../../plan/index.ts';
import { wholeUpTo } from '../../../scene/column-ranges.ts';
import { refuse, refuseUnknown } from '../../../scene/errors.ts';
import { Field } from '../../kernel/generated.ts';
import { WORD_BYTES } from '../../kernel/memory.ts';
import type { Population } from '../population.ts';
import type { Store } from '../store.ts';
import { fillMissingColumns } from './earlier.ts';
import type { SavedSpecies } from './header.ts';

/** How far the squared length of a heading may be from 1: a few roundings of an f32. */
const UNIT_TOLERANCE = 1e-5;

export function bytesFor({ count, columns }: SavedSpecies): number {
  return count * columns.length * WORD_BYTES;
}

function columnsNamed({ space, ownFields }: Store, population: Population, names: readonly string[]): PlannedColumn[] {
  const { table, plan } = population;
  const needed = ['id', ...space.axes, ...space.axes.map((axis) => `h${axis}`)];
  const own = Object.values(ownFields).flat();
  const possible = plan.columns.filter(({ field, range }) => range && (table.has(field) || own.includes(field)));
  const known = new Map(possible.map((column) => [column.name, column]));
  const given = new Set(names);
  if (given.size < names.length || !needed.every((name) => given.has(name))) {
    refuse(
      `The columns of ${JSON.stringify(population.name)}`,
      names,
      `all different, and include ${needed.join(', ')}`,
    );
  }
  return names.map((name) => known.get(name) ?? refuseUnknown('column', name, [...known.keys()]));
}

function checkValues({ table, name: species }: Population, { name, field, range }: PlannedColumn): void {
  if (typeof range !== 'object') return;
  const { least, most, isWhole } = range;
  const values = table.floats(field);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) continue;
    const allowed = `a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}`;
    refuse(`${name} in row ${row} of ${JSON.stringify(species)}`, value, allowed);
  }
}

function checkHeadings({ space }: Store, { table, name }: Population): void {
  const parts = space.axes.map((_, axis) => table.floats(Field.Hx + axis));
  const [hx, hy, hz] = parts;
  for (let row = 0; row < table.count; row++) {
    const square = hx[row] * hx[row] + hy[row] * hy[row] + (hz ? hz[row] * hz[row] : 0);
    if (Math.abs(square - 1) <= UNIT_TOLERANCE) continue;
    const found = parts.map((part) => part[row]);
    refuse(`The ${hz ? 'direction' : 'heading'} in row ${row} of ${JSON.stringify(name)}`, found, 'of length 1');
  }
}

/** A column that the snapshot lacks keeps its usual value, so a later release can add one with no migration. */
export function fillColumns(store: Store, population: Population, saved: SavedSpecies, bytes: Uint8Array): void {
  const { table } = population;
  const columns = columnsNamed(store, population, saved.columns);
  const fields = columns.map(({ field }) => field);
  // Columns that are read together must exist together.
  const sets = Object.values(store.ownFields).filter((set) => set.some((field) => fields.includes(field)));
  store.provide(population, [...fields, ...sets.flat()]);
  store.makeRoom(population, saved.count);
  table.fill(saved.count);
  const { modes = [] } = saved;
  const length = saved.count * WORD_BYTES;
  columns.forEach((column, index) => {
    table.bytes(column.field).set(bytes.subarray(index * length, (index + 1) * length));
    checkValues(population, column.field === Field.Mode ? { ...column, range: wholeUpTo(modes.length) } : column);
  });
  fillMissingColumns(population, saved.columns);
  population.modes.adopt(['', ...modes]);
  checkHeadings(store, population);
}

export function checkIds({ populations, nextId }: Store): void {
  const ids = new Uint32Array(populations.reduce((sum, { table }) => sum + table.count, 0));
  let end = 0;
  for (const { table } of populations) {
    ids.set(table.words(Field.Id), end);
    end += table.count;
  }
  ids.sort().forEach((id, index) => {
    if (id >= nextId || id === ids[index - 1]) refuse('An id', id, `used once, and below nextId, ${nextId}`);
  });
}

// Changes agents on the device, by their ids.

import { bitsOf } from '../emit/graph.ts';
import type { PlannedColumn } from '../plan/index.ts';
import { Field } from '../world/kernel/generated.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import type { Engine } from './engine.ts';
import { Usage } from './flags.ts';
import { type Run, sizeOf, without } from './ids.ts';
import { placeOf } from './layout.ts';
import type { Population } from './population.ts';
import { NONE } from './shaders/records.ts';
import { NO_LIMIT } from './shaders/struct.ts';
import { asNext } from './storage.ts';

/** As in shaders/edit.ts. The action is the place of a column, or an `Action`. */
export type Edit = readonly [firstId: number, lastId: number, action: number, word: number];

const EDIT_WORDS = 4;
/** In one buffer, which any device can then bind. */
const MOST_EDITS = 1 << 22;

export function editOfAll(action: number, value = 0): Edit {
  return [0, NONE, action, bitsOf(value)];
}

/** What a column holds for an agent that has been given no value. */
export function usualOf({ field, usual }: PlannedColumn): number {
  return field === Field.TurnRate ? Math.min(usual, NO_LIMIT) : usual;
}

/** For the rows from `first` on. The edits are in order of id, and any two are of the same ids or of none the same. */
export function applyEdits(
  engine: Engine,
  { kind, region, count }: Population,
  edits: readonly Edit[],
  first = 0,
): void {
  const { device, queue, records, storage } = engine;
  for (let done = 0; done < edits.length && first < count; done += MOST_EDITS) {
    const words = new Uint32Array(Math.min(edits.length - done, MOST_EDITS) * EDIT_WORDS);
    for (let at = 0; at < words.length; at += EDIT_WORDS) words.set(edits[done + at / EDIT_WORDS], at);
    const buffer = device.createBuffer({
      label: 'edits',
      size: words.length * WORD_BYTES,
      usage: Usage.Storage | Usage.CopyTo,
    });
    queue.write(buffer, 0, words);
    const task = queue.bind(engine.kernels.edit, { ...records, ...asNext(storage.live), edits: buffer });
    queue.dispatch('edit', task, { kind, first: region.firstRow + first, end: region.firstRow + count });
    queue.submit();
    buffer.destroy();
  }
}

/** Marks those of some ids that are alive, and lets a sort leave them out. */
export function removeAgents(engine: Engine, population: Population, ids: readonly Run[]): void {
  const staying = without(population.ids, ids);
  const leaving = population.count - sizeOf(staying);
  if (leaving === 0) return;
  const column = placeOf(population.region, Field.Id);
  applyEdits(
    engine,
    population,
    ids.map(([first, end]) => [first, end - 1, column, NONE]),
  );
  engine.writeSpecies(new Map([[population, leaving]]));
  engine.sort();
  const { live, sorted } = engine.storage;
  for (const name of ['poses', 'columns'] as const)
    engine.queue.encoder.copyBufferToBuffer(sorted[name], 0, live[name], 0, live[name].size);
  population.ids = staying;
  population.count -= leaving;
  engine.writeSpecies();
}

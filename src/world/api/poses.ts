// Every pose of a species. The arrays lie outside the world's memory: to grow that would empty the views that `columns`
// has handed out. So the kernel fills a small batch, and each batch is copied out.

import { Field, POSE_BATCH } from '../kernel/generated.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import type { Population } from '../store/population.ts';
import type { Home } from './place.ts';

type PoseArrays<Part extends string> = Readonly<Record<Part, Float32Array>> & {
  readonly count: number;
  readonly id: Uint32Array;
};

const lastArrays = new WeakMap<Population, PoseArrays<never>>();

/** The last call's arrays, or if the count has changed, new views of the same buffer while that has room. */
function arraysFor(population: Population, parts: readonly string[]): PoseArrays<never> {
  const { count, capacity } = population.table;
  const last = lastArrays.get(population);
  // A buffer that the user has transferred to another thread is empty.
  if (last?.count === count && last.id.length === count) return last;
  const rowBytes = (1 + parts.length) * WORD_BYTES;
  const hasRoom = last && last.id.length > 0 && last.id.buffer.byteLength >= count * rowBytes;
  const buffer = hasRoom ? last.id.buffer : new ArrayBuffer(capacity * rowBytes);
  const views = parts.map((part, place) => [part, new Float32Array(buffer, (1 + place) * count * WORD_BYTES, count)]);
  const arrays = Object.freeze({ count, id: new Uint32Array(buffer, 0, count), ...Object.fromEntries(views) });
  lastArrays.set(population, arrays);
  return arrays;
}

/** The kernel does not know of a table's `glidingAxes`, so the caller must put those rows right. */
export function fillPoses<Part extends string>(home: Home, parts: readonly Part[], lag: number): PoseArrays<Part> {
  const { heap, poseBatch } = home.engine.store;
  const { table, record } = home.population;
  const poses = arraysFor(home.population, parts) as PoseArrays<Part>;
  const { count } = table;
  poses.id.set(table.words(Field.Id));
  for (let first = 0; first < count; first += POSE_BATCH) {
    heap.kernel.poseRows(record, first, lag, poseBatch);
    parts.forEach((part, place) => {
      const start = poseBatch / WORD_BYTES + place * POSE_BATCH;
      poses[part].set(heap.floats.subarray(start, start + Math.min(count - first, POSE_BATCH)), first);
    });
  }
  return poses;
}

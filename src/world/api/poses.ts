// Every pose of a species. The arrays lie outside the world's memory: to grow that would empty the views that `columns`
// has handed out. So the kernel fills a small batch, and each batch is copied out.

import { Field, POSE_BATCH } from '../kernel/generated.ts';
import { WORD_BYTES } from '../kernel/heap.ts';
import type { Population } from '../store/population.ts';
import type { Poses } from '../types.ts';
import type { Home } from './agent.ts';
import { poseAt } from './pose.ts';

interface PoseArrays extends Poses {
  readonly id: Uint32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly heading: Float32Array;
}

/** For an id, x, y and heading. */
const ROW_BYTES = 4 * WORD_BYTES;

const lastArrays = new WeakMap<Population, PoseArrays>();

/** The last call's arrays, or if the count has changed, new views of the same buffer while that has room. */
function arraysFor(population: Population): PoseArrays {
  const { count, capacity } = population.table;
  const last = lastArrays.get(population);
  // A buffer that the user has transferred to another thread is empty.
  if (last?.count === count && last.id.length === count) return last;
  const hasRoom = last && last.id.length > 0 && last.id.buffer.byteLength >= count * ROW_BYTES;
  const buffer = hasRoom ? last.id.buffer : new ArrayBuffer(capacity * ROW_BYTES);
  const [x, y, heading] = [1, 2, 3].map((place) => new Float32Array(buffer, place * count * WORD_BYTES, count));
  const arrays = Object.freeze({ count, id: new Uint32Array(buffer, 0, count), x, y, heading });
  lastArrays.set(population, arrays);
  return arrays;
}

export function posesOf(home: Home, lag: number): Poses {
  const { heap, poseBatch } = home.engine.store;
  const { table, record } = home.population;
  const poses = arraysFor(home.population);
  const { count, id, x, y, heading } = poses;
  id.set(table.words(Field.Id));
  for (let first = 0; first < count; first += POSE_BATCH) {
    heap.kernel.poseRows(record, first, lag, poseBatch);
    [x, y, heading].forEach((array, place) => {
      const start = poseBatch / WORD_BYTES + place * POSE_BATCH;
      array.set(heap.floats.subarray(start, start + Math.min(count - first, POSE_BATCH)), first);
    });
  }
  // The kernel does not know of those that were put along one axis only.
  for (const [slot] of table.glidingAxes) {
    const row = table.rowOf(slot);
    ({ x: x[row], y: y[row], heading: heading[row] } = poseAt(home, row, lag));
  }
  return poses;
}

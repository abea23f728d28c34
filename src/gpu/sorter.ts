// Queues the counting sort. shaders/sort.ts explains it.

import { WORD_BYTES } from '../world/kernel/memory.ts';
import type { Kernels } from './kernels.ts';
import type { Buffers, Queue } from './queue.ts';
import { COUNTS_A_THREAD, SCAN_BLOCK, SCAN_BLOCKS, TOTAL_BLOCKS } from './shaders/scan.ts';
import { asNext, type Storage } from './storage.ts';

/** A function that turns some counts into the starts of what they count. */
function scanner(queue: Queue, pass: string, counts: GPUBuffer, blockTotals: GPUBuffer): () => void {
  const length = counts.size / WORD_BYTES;
  const kernels = length > SCAN_BLOCK ? [TOTAL_BLOCKS, SCAN_BLOCKS] : [SCAN_BLOCKS];
  const tasks = kernels.map((kernel) => queue.bind(kernel, { counts, blockTotals }));
  return () => {
    for (const task of tasks) queue.dispatch(pass, task, { first: 0, end: length / COUNTS_A_THREAD });
  };
}

/** A function that fills the sorted rows from the live ones, and leaves the start of each cell in `cells`. */
export function sorter(queue: Queue, kernels: Kernels, records: Buffers, storage: Storage, rows: number): () => void {
  const { live, sorted, keys, order, cells, buckets, blockTotals } = storage;
  const buffers = { ...records, ...live, ...asNext(sorted), keys, order, cellStarts: cells, bucketEnds: buckets };
  const countCells = queue.bind(kernels.countCells, { ...buffers, tallies: cells });
  const [countBuckets, fillBuckets, copyInOrder] = [kernels.countBuckets, kernels.fillBuckets, kernels.copyInOrder].map(
    (kernel) => queue.bind(kernel, { ...buffers, tallies: buckets }),
  );
  const scanCells = scanner(queue, 'count', cells, blockTotals);
  const scanBuckets = scanner(queue, 'sort', buckets, blockTotals);
  const job = { first: 0, end: rows };
  return () => {
    queue.encoder.clearBuffer(cells);
    queue.encoder.clearBuffer(buckets);
    queue.dispatch('count', countCells, job);
    scanCells();
    queue.dispatch('sort', countBuckets, job);
    scanBuckets();
    queue.dispatch('sort', fillBuckets, job);
    queue.dispatch('sort', copyInOrder, job);
  };
}

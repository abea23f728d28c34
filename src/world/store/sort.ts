import { type Kernel, Task } from '../kernel/generated.ts';
import type { WorkerPool } from './threads/worker-pool.ts';

/** Runs the phases of kernel/core/sort.ts for the species with this record. `placing` is the task that copies rows. */
export function sortSpecies(kernel: Kernel, pool: WorkerPool, species: number, count: number, placing: number): void {
  if (count === 0) return;
  const parts = pool.partsFor(count);
  // Every band reads all the rows, so there are no more of them than threads.
  const bands = Math.min(parts, pool.size);
  let refinements = 0;
  kernel.fitGrid(species);
  do {
    pool.run(Task.AssignCells, species, parts);
    pool.run(Task.CountCells, species, bands);
  } while (kernel.refineGrid(species, bands, refinements++));
  pool.run(placing, species, parts);
}

import { type Kernel, Task } from './kernel/generated.ts';
import type { Crew } from './threads/crew.ts';

/** Runs the phases of kernel/sort.ts for the species with this record. */
export function sortSpecies(kernel: Kernel, crew: Crew, species: number, count: number): void {
  if (count === 0) return;
  const parts = crew.partsFor(count);
  // Every band reads all the rows, so there are no more of them than threads.
  const bands = Math.min(parts, crew.size);
  let refinements = 0;
  kernel.fitGrid(species);
  do {
    crew.run(Task.AssignCells, species, parts);
    crew.run(Task.CountCells, species, bands);
  } while (kernel.refineGrid(species, bands, refinements++));
  crew.run(Task.PlaceRows, species, parts);
}

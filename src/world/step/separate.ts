import { Task } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';
import type { WorkerPool } from '../store/threads/worker-pool.ts';

/** A push travels one body a pass, so this is about how deep a crowd can be and still feel solid. */
const MOST_PASSES = 16;

function runForAll(pool: WorkerPool, task: number, solids: readonly Population[], pass: number): boolean {
  let unsettled = false;
  for (let index = 0; index < solids.length; index++) {
    const { record, table } = solids[index];
    if (pool.run(task, record, pool.partsFor(table.count), pass)) unsettled = true;
  }
  return unsettled;
}

/** Pushes apart the solid agents that overlap after moving. See kernel/contacts.ts. */
export function separate(pool: WorkerPool, solids: readonly Population[]): void {
  for (let index = 0; index < solids.length; index++) solids[index].table.sort();
  runForAll(pool, Task.FindContacts, solids, 0);
  let passes = 0;
  while (passes < MOST_PASSES && runForAll(pool, Task.RelaxContacts, solids, passes)) passes++;
  if (passes === 0) return;
  runForAll(pool, Task.ApplyContacts, solids, passes);
  for (let index = 0; index < solids.length; index++) solids[index].table.isSorted = false;
}

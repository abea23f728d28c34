import { ImpactRecord } from '../kernel/generated.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import type { Store } from '../store/store.ts';

const { offsets } = ImpactRecord;

function noteImpact({ heap: { words, floats }, populations }: Store, address: number): void {
  const species = words[(address + offsets.species) / WORD_BYTES];
  populations[species].table.impacts.add(
    words[(address + offsets.slot) / WORD_BYTES],
    words[(address + offsets.otherSpecies) / WORD_BYTES],
    words[(address + offsets.otherSlot) / WORD_BYTES],
    floats[(address + offsets.time) / WORD_BYTES],
  );
}

/** Stops fast solid agents where they meet. Their bodies must be sorted, and stay so. See kernel/motion/sweep/. */
export function sweep(store: Store): void {
  const { solids } = store;
  const { kernel } = store.heap;
  let isAnyFast = false;
  for (let index = 0; index < solids.length; index++) {
    const { record, table } = solids[index];
    table.impacts.clear();
    if (kernel.measureStrides(record)) isAnyFast = true;
  }
  if (!isAnyFast) return;
  for (let index = 0; index < solids.length; index++) kernel.listMovers(solids[index].record);
  for (let index = 0; index < solids.length; index++) kernel.startSweep(solids[index].record);
  for (let impact = kernel.nextImpact(); impact !== 0; impact = kernel.nextImpact()) noteImpact(store, impact >>> 0);
  for (let index = 0; index < solids.length; index++) {
    const { record, table } = solids[index];
    if (!kernel.endSweep(record)) continue;
    table.isSorted = false;
    table.sortBodies();
  }
}

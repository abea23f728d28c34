import type { Resize } from '../kernel/heap.ts';
import type { Store } from './store.ts';

/** A block gets this many times the room that it needs, so that most edits move no memory. */
const SPARE_ROOM = 1.5;

/** Gives some blocks at least these sizes. If memory runs out, nothing changes. */
export function growBlocks(store: Store, needs: readonly Resize[]): void {
  if (needs.every(([block, bytes]) => bytes <= block.bytes)) return;
  store.resize(needs.map(([block, bytes]) => [block, Math.ceil(bytes * SPARE_ROOM)]));
}

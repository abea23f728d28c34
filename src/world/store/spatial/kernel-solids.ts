// The kernel's copy of the spheres and boxes. See kernel/spatial/obstacles.ts.

import type { Extent } from '../../../math/spatial/triple.ts';
import type { ResolvedObstacle } from '../../../scene/spatial/index.ts';
import { NO_SOLIDS, type SolidTree } from '../../geometry/spatial/solid-tree.ts';
import { BORDER, SolidRecord, SolidTreeRecord } from '../../kernel/generated.ts';
import type { Block } from '../../kernel/heap.ts';
import { WORD_BYTES } from '../../kernel/memory.ts';
import { growBlocks } from '../spare-room.ts';
import type { Store } from '../store.ts';

function cornersOf({ low, high }: Extent): Record<`${'low' | 'high'}${'X' | 'Y' | 'Z'}`, number> {
  return { lowX: low[0], lowY: low[1], lowZ: low[2], highX: high[0], highY: high[1], highZ: high[2] };
}

export class KernelSolids {
  readonly #store: Store;
  readonly #nodes: Block;
  readonly #list: Block;
  #tree = NO_SOLIDS;

  constructor(store: Store) {
    const { heap, wallGrid } = store;
    this.#store = store;
    this.#nodes = heap.block(wallGrid + SolidTreeRecord.offsets.nodes, true);
    this.#list = heap.block(wallGrid + SolidTreeRecord.offsets.list, true);
  }

  get tree(): SolidTree {
    return this.#tree;
  }

  /** The obstacle that the kernel knows by an id. It holds until the next `write`. */
  obstacleOf(id: number): ResolvedObstacle | undefined {
    return this.#tree.solids[id - BORDER - 1]?.obstacle;
  }

  /** If memory runs out, nothing changes. */
  write(tree: SolidTree): void {
    const { heap, wallGrid, layers } = this.#store;
    const { obstacles, solids, main, recent, bounds } = tree;
    growBlocks(this.#store, [
      [this.#nodes, main.byteLength + recent.byteLength],
      [this.#list, solids.length * SolidRecord.bytes],
    ]);
    const before = this.#tree;
    this.#tree = tree;
    heap.write(SolidTreeRecord, wallGrid, {
      ...cornersOf(bounds),
      layers: obstacles.reduce((bits, obstacle) => bits | layers.blockedBy(obstacle), 0),
      mainBytes: main.byteLength,
      recentBytes: recent.byteLength,
    });
    if (main !== before.main) heap.floats.set(main, this.#nodes.address / WORD_BYTES);
    heap.floats.set(recent, this.#nodes.address / WORD_BYTES + main.length);
    solids.forEach((solid, index) => {
      if (solid === before.solids[index]) return;
      const address = this.#list.address + index * SolidRecord.bytes;
      if (solid)
        heap.write(SolidRecord, address, { ...cornersOf(solid), radius: solid.radius, id: BORDER + 1 + index });
      heap.write(SolidRecord, address, { layers: solid?.obstacle ? layers.blockedBy(solid.obstacle) : 0 });
    });
  }
}

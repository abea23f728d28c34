// The kernel's copy of the obstacles. See kernel/planar/obstacles.ts.

import type { ResolvedObstacle } from '../../../scene/index.ts';
import { NO_WALLS, refile, type WallGrid } from '../../geometry/wall-grid.ts';
import { BORDER, WallGridRecord, WallRecord } from '../../kernel/generated.ts';
import type { Block } from '../../kernel/heap.ts';
import { WORD_BYTES } from '../../kernel/memory.ts';
import { growBlocks } from '../spare-room.ts';
import type { Store } from '../store.ts';

export class KernelObstacles {
  readonly #store: Store;
  readonly #starts: Block;
  readonly #members: Block;
  readonly #list: Block;
  #grid: WallGrid = NO_WALLS;

  constructor(store: Store) {
    const { heap, wallGrid } = store;
    this.#store = store;
    this.#starts = heap.block(wallGrid + WallGridRecord.offsets.starts, true);
    this.#members = heap.block(wallGrid + WallGridRecord.offsets.members, true);
    this.#list = heap.block(wallGrid + WallGridRecord.offsets.list, true);
  }

  /** The obstacle that the kernel knows by an id. It holds until the next `write`. */
  obstacleOf(id: number): ResolvedObstacle {
    return this.#grid.list[id - BORDER - 1].obstacle;
  }

  /** If memory runs out, nothing changes. */
  write(obstacles: readonly ResolvedObstacle[]): void {
    const { heap, wallGrid, space, layers } = this.#store;
    const grid = refile(this.#grid, obstacles, space);
    const { starts, members, list, firstNew, shape } = grid;
    growBlocks(this.#store, [
      [this.#starts, starts.byteLength],
      [this.#members, members.byteLength],
      [this.#list, list.length * WallRecord.bytes],
    ]);
    this.#grid = grid;
    const present = obstacles.reduce((bits, obstacle) => bits | layers.blockedBy(obstacle), 0);
    heap.write(WallGridRecord, wallGrid, { ...shape, layers: present });
    heap.words.set(starts, this.#starts.address / WORD_BYTES);
    heap.words.set(members, this.#members.address / WORD_BYTES);
    for (let index = firstNew; index < list.length; index++) {
      const address = this.#list.address + index * WallRecord.bytes;
      heap.write(WallRecord, address, list[index].wall);
      heap.write(WallRecord, address, { layers: layers.blockedBy(list[index].obstacle), id: BORDER + 1 + index });
    }
  }
}

// The kernel's copy of the ground.

import type { ResolvedObstacle } from '../../scene/index.ts';
import { type Box, boxAround, outlineOf } from '../geometry/outline.ts';
import type { CellChange, TileMap } from '../geometry/tile-map.ts';
import { fileWalls } from '../geometry/wall-grid.ts';
import { WallGridRecord, WallRecord } from '../kernel/generated.ts';
import { type Block, WORD_BYTES } from '../kernel/heap.ts';
import type { Store } from './store.ts';

export class KernelWalls {
  readonly #store: Store;
  readonly #starts: Block;
  readonly #members: Block;
  readonly #list: Block;

  constructor(store: Store, _tiles: TileMap | undefined) {
    const { heap, wallGrid } = store;
    this.#store = store;
    this.#starts = heap.block(wallGrid + WallGridRecord.offsets.starts, true);
    this.#members = heap.block(wallGrid + WallGridRecord.offsets.members, true);
    this.#list = heap.block(wallGrid + WallGridRecord.offsets.list, true);
  }

  writeTiles(_cells: readonly CellChange[]): void {}

  writeObstacles(obstacles: readonly ResolvedObstacle[]): void {
    const { heap, wallGrid, space } = this.#store;
    const outlines = obstacles.map(outlineOf);
    const area: Box =
      space.edges === 'open' ? boxAround(outlines) : { left: 0, top: 0, right: space.x.size, bottom: space.y.size };
    const walls = outlines.flatMap(({ walls }) => walls);
    const { cells, list, ...shape } =
      walls.length > 0 ? fileWalls(walls, area, space.edges === 'wrap') : { cells: [], list: [], across: 0 };
    const members = cells.flat();
    this.#store.resize([
      [this.#starts, (cells.length + 1) * WORD_BYTES],
      [this.#members, members.length * WORD_BYTES],
      [this.#list, list.length * WallRecord.bytes],
    ]);
    heap.write(WallGridRecord, wallGrid, shape);
    heap.words.set(members, this.#members.address / WORD_BYTES);
    list.forEach((wall, index) => {
      heap.write(WallRecord, this.#list.address + index * WallRecord.bytes, wall);
    });
    const starts = heap.words.subarray(this.#starts.address / WORD_BYTES);
    starts[0] = 0;
    cells.forEach((cell, index) => {
      starts[index + 1] = starts[index] + cell.length;
    });
  }
}

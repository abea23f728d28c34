// The kernel's copy of the tile map. See kernel/planar/tiles.ts.

import type { CellChange, TileMap } from '../../geometry/tile-map.ts';
import { OPAQUE, TileGridRecord, TileTypeRecord } from '../../kernel/generated.ts';
import type { Block, Heap } from '../../kernel/heap.ts';
import type { Store } from '../store.ts';

export class KernelTiles {
  readonly #heap: Heap;
  readonly #cells: Block;
  readonly #count: number;

  constructor(store: Store, { size, columns, rows, cells, types }: TileMap) {
    const { heap, tileGrid, layers, space } = store;
    const list = heap.block(tileGrid + TileGridRecord.offsets.types, true);
    this.#heap = heap;
    this.#cells = heap.block(tileGrid + TileGridRecord.offsets.cells, true);
    this.#count = cells.length;
    store.resize([
      [list, types.length * TileTypeRecord.bytes],
      [this.#cells, cells.byteLength],
    ]);
    this.#view().set(cells);

    let [blocking, slowLayers] = [0, 0];
    types.forEach(({ speed, opaque, ...type }, index) => {
      const layer = layers.bitOf(type.layer);
      const blocks = (speed === 0 ? layer : 0) | (opaque ? OPAQUE : 0);
      heap.write(TileTypeRecord, list.address + index * TileTypeRecord.bytes, { blocks, layer, speed });
      blocking |= blocks;
      if (speed > 0 && speed < 1) slowLayers |= layer;
    });
    heap.write(TileGridRecord, tileGrid, {
      ...{ size, columns, rows, layers: blocking, slowLayers },
      joinsColumns: Math.fround(columns * size) === space.x.period,
      joinsRows: Math.fround(rows * size) === space.y.period,
    });
  }

  write(changes: readonly CellChange[]): void {
    const cells = this.#view();
    for (const { cell, after } of changes) cells[cell] = after;
  }

  #view(): Uint16Array {
    return new Uint16Array(this.#heap.words.buffer, this.#cells.address, this.#count);
  }
}

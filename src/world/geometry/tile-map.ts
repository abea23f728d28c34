// A scene's tiles as one array, which edits change in place.

import type { ResolvedTiles, Tile } from '../../scene/index.ts';
import { columnsOf, OPEN_TILES, tilesIn, USUAL_LAYER } from '../../scene/tiles.ts';

/** What all the tiles of one character or number are like. */
export interface TileType {
  /** The share of its speed that an agent keeps there. 0 is solid. */
  readonly speed: number;
  readonly layer: string;
  readonly opaque: boolean;
}

/** The two types that need no legend, by their index. Everything outside a map is open. */
export const OPEN = 0;
const WALL = 1;

export class TileMap {
  /** The side of one tile. */
  readonly size: number;
  readonly columns: number;
  readonly rows: number;
  /** Open ground, a wall, and then each entry of the legend. */
  readonly types: readonly TileType[];
  /** For each tile, row by row, an index into `types`. */
  readonly cells: Uint16Array;
  readonly #indexes: ReadonlyMap<string, number>;

  constructor(tiles: ResolvedTiles) {
    const legend = Object.entries(tiles.legend);
    this.size = tiles.size;
    this.columns = columnsOf(tiles);
    this.rows = tiles.rows.length;
    this.types = [
      { speed: 1, layer: USUAL_LAYER, opaque: false },
      { speed: 0, layer: USUAL_LAYER, opaque: true },
      ...legend.map(([, { speed, layer = USUAL_LAYER, opaque = speed === 0 }]) => ({ speed, layer, opaque })),
    ];
    this.#indexes = new Map(legend.map(([tile], index) => [tile, WALL + 1 + index]));
    this.cells = new Uint16Array(this.columns * this.rows);
    tiles.rows.forEach((row, index) => {
      const inRow = tilesIn(row);
      let type = OPEN;
      for (let column = 0; column < inRow.length; column++) {
        if (column === 0 || inRow[column] !== inRow[column - 1]) type = this.typeOf(inRow[column]);
        this.cells[index * this.columns + column] = type;
      }
    });
  }

  /** The index in `types` of a tile that the legend allows. */
  typeOf(tile: Tile): number {
    return this.#indexes.get(String(tile)) ?? (OPEN_TILES.includes(tile) ? OPEN : WALL);
  }

  /** For each type, the share of its speed that a species keeps there, if it passes these layers. */
  speedsFor(passes: readonly string[]): Float64Array {
    return Float64Array.from(this.types, ({ speed, layer }) => (passes.includes(layer) ? 1 : speed));
  }
}

// A scene's tiles as one array, which edits change in place.

import type { ResolvedTiles, Tile } from '../../scene/index.ts';
import { columnsOf, OPEN_TILES, tilesIn, USUAL_LAYER } from '../../scene/tiles.ts';
import type { Box } from './outline.ts';

/** What all the tiles of one character or number are like. */
export interface TileType {
  /** The share of its speed that an agent keeps there. 0 is solid. */
  readonly speed: number;
  readonly layer: string;
  readonly opaque: boolean;
}

/** One tile to set. It has the form of the rest of its row, unless the whole row is set. */
export interface TileEdit {
  readonly column: number;
  readonly row: number;
  readonly tile: Tile;
}

/** An index into `cells`, and its type before and after an edit. */
export interface CellChange {
  readonly cell: number;
  readonly before: number;
  readonly after: number;
}

type Row = ResolvedTiles['rows'][number];

/** In tiles. Searches skip square blocks of this size that are all alike. */
export const BLOCK_SIDE = 16;
/** How many of the latest changes `changedSince` can list, at least. */
const REMEMBERED_CHANGES = 4096;

function isSameRow(a: Row, b: Row): boolean {
  return a === b || (typeof a !== 'string' && typeof b !== 'string' && a.every((tile, column) => tile === b[column]));
}

/** The two types that need no legend, by their index. Everything outside a map is open. */
export const OPEN = 0;
const WALL = 1;

export class TileMap {
  /** The side of one tile. */
  readonly size: number;
  readonly columns: number;
  readonly rows: number;
  readonly bounds: Box;
  /** Open ground, a wall, and then each entry of the legend. */
  readonly types: readonly TileType[];
  /** For each tile, row by row, an index into `types`. */
  readonly cells: Uint16Array;
  readonly legend: ResolvedTiles['legend'];
  /** How many times a cell has changed. */
  revision = 0;
  readonly #indexes: ReadonlyMap<string, number>;
  /** The map as a scene has it, but for the rows in `#edited`. Many tiles share a type, so `cells` cannot give it. */
  #source: ResolvedTiles;
  readonly #edited = new Map<number, Tile[]>();
  /** For each block, 1 if it has more than one type, or has ever been edited. */
  readonly #mixed: Uint8Array;
  /** The cells that changed last, oldest first. */
  #changes: number[] = [];

  constructor(tiles: ResolvedTiles) {
    const legend = Object.entries(tiles.legend);
    this.#source = tiles;
    this.legend = tiles.legend;
    this.size = tiles.size;
    this.columns = columnsOf(tiles);
    this.rows = tiles.rows.length;
    this.bounds = { left: 0, top: 0, right: this.columns * this.size, bottom: this.rows * this.size };
    this.types = [
      { speed: 1, layer: USUAL_LAYER, opaque: false },
      { speed: 0, layer: USUAL_LAYER, opaque: true },
      ...legend.map(([, { speed, layer = USUAL_LAYER, opaque = speed === 0 }]) => ({ speed, layer, opaque })),
    ];
    this.#indexes = new Map(legend.map(([tile], index) => [tile, WALL + 1 + index]));
    this.cells = new Uint16Array(this.columns * this.rows);
    this.#mixed = new Uint8Array(Math.ceil(this.columns / BLOCK_SIDE) * Math.ceil(this.rows / BLOCK_SIDE));
    const known = new Map<Tile, number>();
    for (let row = 0; row < this.rows; row++) this.#fillRow(row, tilesIn(tiles.rows[row]), known);
  }

  #fillRow(row: number, tiles: ArrayLike<Tile>, known: Map<Tile, number>): void {
    const { cells, columns } = this;
    const blockTop = (row - (row % BLOCK_SIDE)) * columns;
    let last: Tile | undefined;
    let type = OPEN;
    for (let column = 0; column < columns; column++) {
      const tile = tiles[column];
      if (tile !== last) {
        if (!known.has(tile)) known.set(tile, this.typeOf(tile));
        type = known.get(tile) as number;
        last = tile;
      }
      cells[row * columns + column] = type;
      if (type !== cells[blockTop + column - (column % BLOCK_SIDE)]) this.#mixed[this.#blockAt(column, row)] = 1;
    }
  }

  #blockAt(column: number, row: number): number {
    return Math.floor(row / BLOCK_SIDE) * Math.ceil(this.columns / BLOCK_SIDE) + Math.floor(column / BLOCK_SIDE);
  }

  #write(cell: number, type: number): void {
    this.cells[cell] = type;
    this.#mixed[this.#blockAt(cell % this.columns, Math.floor(cell / this.columns))] = 1;
  }

  /** True only if the block that holds a tile is all of one type. */
  isUniformAt(column: number, row: number): boolean {
    return this.#mixed[this.#blockAt(column, row)] === 0;
  }

  /** The index in `types` of a tile that the legend allows. */
  typeOf(tile: Tile): number {
    return this.#indexes.get(String(tile)) ?? (OPEN_TILES.includes(tile) ? OPEN : WALL);
  }

  /** For each type, the share of its speed that a species keeps there, if it passes these layers. */
  speedsFor(passes: readonly string[]): Float64Array {
    return Float64Array.from(this.types, ({ speed, layer }) => (passes.includes(layer) ? 1 : speed));
  }

  boxOf(cell: number): Box {
    const [column, row, size] = [cell % this.columns, Math.floor(cell / this.columns), this.size];
    return { left: column * size, top: row * size, right: (column + 1) * size, bottom: (row + 1) * size };
  }

  tileAt(column: number, row: number): Tile {
    const tiles = this.#edited.get(row) ?? this.#source.rows[row];
    return (tiles.length === this.columns ? tiles : tilesIn(tiles as string))[column];
  }

  /** The map as a scene has it, frozen. It is the same object until the next edit. */
  get source(): ResolvedTiles {
    if (this.#edited.size === 0) return this.#source;
    const rows = [...this.#source.rows];
    for (const [row, tiles] of this.#edited)
      rows[row] = typeof tiles[0] === 'string' ? tiles.join('') : Object.freeze(tiles as number[]);
    this.#edited.clear();
    this.#source = Object.freeze({ ...this.#source, rows: Object.freeze(rows) });
    return this.#source;
  }

  /** The edits that turn this map into another of the same size and legend. */
  editsTo(other: ResolvedTiles): TileEdit[] {
    const edits: TileEdit[] = [];
    this.source.rows.forEach((before, row) => {
      if (isSameRow(before, other.rows[row])) return;
      const tiles = tilesIn(before);
      const wanted = tilesIn(other.rows[row]);
      for (let column = 0; column < wanted.length; column++)
        if (wanted[column] !== tiles[column]) edits.push({ column, row, tile: wanted[column] });
    });
    return edits;
  }

  /** The cells whose types some edits would change. */
  changedBy(edits: readonly TileEdit[]): CellChange[] {
    const changes = edits.map(({ column, row, tile }) => {
      const cell = row * this.columns + column;
      return { cell, before: this.cells[cell], after: this.typeOf(tile) };
    });
    return changes.filter(({ before, after }) => before !== after);
  }

  /** Looks at the cells as they would be after some edits, and puts them back. */
  asIf<Result>(edits: readonly TileEdit[], look: () => Result): Result {
    const changes = this.changedBy(edits);
    for (const { cell, after } of changes) this.#write(cell, after);
    try {
      return look();
    } finally {
      for (const { cell, before } of changes) this.cells[cell] = before;
    }
  }

  edit(edits: readonly TileEdit[]): void {
    for (const { cell, after } of this.changedBy(edits)) {
      this.#write(cell, after);
      this.#changes.push(cell);
      this.revision++;
    }
    if (this.#changes.length > 2 * REMEMBERED_CHANGES) this.#changes = this.#changes.slice(-REMEMBERED_CHANGES);
    for (const { column, row, tile } of edits) {
      if (!this.#edited.has(row) && this.tileAt(column, row) === tile) continue;
      const tiles = this.#edited.get(row) ?? Array.from<Tile>(this.#source.rows[row]);
      tiles[column] = tile;
      this.#edited.set(row, tiles);
    }
  }

  /** The cells that have changed since `revision` had a value, some maybe twice; undefined if that is too long ago. */
  changedSince(revision: number): number[] | undefined {
    const first = this.#changes.length - (this.revision - revision);
    return first < 0 ? undefined : this.#changes.slice(first);
  }
}

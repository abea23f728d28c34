// The tiles that are solid to one species, as geometry. They are read from the map each time, so edits show at once.

import type { Box, Wall } from './outline.ts';
import { shifts } from './shifts.ts';
import { type Axis, lengthOf, type Space } from './space.ts';
import { BLOCK_SIDE, type TileMap } from './tile-map.ts';

/** A block of tiles, both ends included, in an image of the map that is moved by (dx, dy). */
interface Window {
  readonly firstColumn: number;
  readonly lastColumn: number;
  readonly firstRow: number;
  readonly lastRow: number;
  readonly dx: number;
  readonly dy: number;
}

/** Given a tile's index in `cells`, and its low corner. */
type TileTest = (cell: number, left: number, top: number) => boolean;

/** From a coordinate to a span that starts at `low`; 0 within it. */
function gapTo(coordinate: number, low: number, size: number): number {
  return Math.max(low - coordinate, coordinate - low - size, 0);
}

export class SolidTiles {
  readonly size: number;
  /** Of the whole map. */
  readonly bounds: Box;
  readonly #space: Space;
  readonly #map: TileMap;
  readonly #speeds: Float64Array;
  readonly #only: ReadonlySet<number> | undefined;

  /** `speeds` has one for each of the map's types. With `only`, no other cells count. */
  constructor(space: Space, map: TileMap, speeds: Float64Array, only?: ReadonlySet<number>) {
    this.size = map.size;
    this.bounds = map.bounds;
    this.#space = space;
    this.#map = map;
    this.#speeds = speeds;
    this.#only = only;
  }

  /** Whether `test` holds for any solid tile within `reach` of a point along both axes. */
  someNear(x: number, y: number, reach: number, test: TileTest): boolean {
    const { size, columns } = this.#map;
    for (const { firstColumn, lastColumn, firstRow, lastRow, dx, dy } of this.#windows(x, y, reach)) {
      for (let row = firstRow; row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          const cell = row * columns + column;
          if (this.#isSolidCell(cell) && test(cell, column * size + dx, row * size + dy)) return true;
        }
      }
    }
    return false;
  }

  /** Whether a disc overlaps a solid tile, or has its centre on one. `among` narrows the test to some of the cells. */
  overlaps(x: number, y: number, radius: number, among?: (cell: number) => boolean): boolean {
    return this.someNear(x, y, radius, (cell, left, top) => {
      const distance = lengthOf(gapTo(x, left, this.size), gapTo(y, top, this.size));
      return (distance < radius || distance === 0) && (!among || among(cell));
    });
  }

  /** Whether all of a square that is in the world is solid. */
  covers(x: number, y: number, half: number): boolean {
    const { edges, x: across, y: down } = this.#space;
    const isOnMap = (centre: number, length: number, { size }: Axis): boolean =>
      (edges !== 'open' && Math.fround(length) >= size) || (centre - half >= 0 && centre + half <= length);
    if (!isOnMap(x, this.bounds.right, across) || !isOnMap(y, this.bounds.bottom, down)) return false;
    return this.#windows(x, y, half).every((window) => this.#isAllSolid(window));
  }

  /** Whether any of the map lies within `reach` of a point along both axes. */
  isNear(x: number, y: number, reach: number): boolean {
    return this.#windows(x, y, reach).length > 0;
  }

  /** The faces between solid tiles and open ones near a point. Those in line are joined. */
  facesNear(x: number, y: number, reach: number): Wall[] {
    const { size } = this;
    const faces: Wall[] = [];
    for (const { firstColumn, lastColumn, firstRow, lastRow, dx, dy } of this.#windows(x, y, reach)) {
      const add = (column: number, row: number, alongX: number, alongY: number, tiles: number): void => {
        faces.push({ x: column * size + dx, y: row * size + dy, alongX, alongY, length: tiles * size, radius: 0 });
      };
      for (let row = firstRow; row <= lastRow; row++) {
        const facing = (step: number) => (column: number) => this.#isExposed(column, row, 0, step);
        for (const [from, to] of runsOf(firstColumn, lastColumn, facing(-1))) add(from, row, 1, 0, to - from);
        for (const [from, to] of runsOf(firstColumn, lastColumn, facing(1))) add(to, row + 1, -1, 0, to - from);
      }
      for (let column = firstColumn; column <= lastColumn; column++) {
        const facing = (step: number) => (row: number) => this.#isExposed(column, row, step, 0);
        for (const [from, to] of runsOf(firstRow, lastRow, facing(1))) add(column + 1, from, 0, 1, to - from);
        for (const [from, to] of runsOf(firstRow, lastRow, facing(-1))) add(column, to, 0, -1, to - from);
      }
    }
    return faces;
  }

  #isAllSolid({ firstColumn, lastColumn, firstRow, lastRow }: Window): boolean {
    const after = (index: number): number => index - (index % BLOCK_SIDE) + BLOCK_SIDE;
    for (let top = firstRow; top <= lastRow; top = after(top)) {
      for (let left = firstColumn; left <= lastColumn; left = after(left)) {
        // One tile speaks for a block that is all of one type.
        const isUniform = !this.#only && this.#map.isUniformAt(left, top);
        const right = isUniform ? left : Math.min(after(left) - 1, lastColumn);
        const bottom = isUniform ? top : Math.min(after(top) - 1, lastRow);
        for (let row = top; row <= bottom; row++) {
          for (let column = left; column <= right; column++) if (!this.#isSolid(column, row)) return false;
        }
      }
    }
    return true;
  }

  #isSolidCell(cell: number): boolean {
    return this.#speeds[this.#map.cells[cell]] === 0 && (!this.#only || this.#only.has(cell));
  }

  #isSolid(column: number, row: number): boolean {
    const { columns, rows } = this.#map;
    return column >= 0 && column < columns && row >= 0 && row < rows && this.#isSolidCell(row * columns + column);
  }

  #isExposed(column: number, row: number, across: number, down: number): boolean {
    return this.#isSolid(column, row) && !this.#isSolid(column + across, row + down);
  }

  #windows(x: number, y: number, reach: number): Window[] {
    const { size, columns, rows } = this.#map;
    const windows: Window[] = [];
    for (const dx of shifts(0, columns * size, x, reach, this.#space.x.period)) {
      for (const dy of shifts(0, rows * size, y, reach, this.#space.y.period)) {
        windows.push({
          firstColumn: Math.max(Math.ceil((x - dx - reach) / size) - 1, 0),
          lastColumn: Math.min(Math.floor((x - dx + reach) / size), columns - 1),
          firstRow: Math.max(Math.ceil((y - dy - reach) / size) - 1, 0),
          lastRow: Math.min(Math.floor((y - dy + reach) / size), rows - 1),
          dx,
          dy,
        });
      }
    }
    return windows;
  }
}

/** The stretches from `first` to `last` over which a test holds, each as its start and the index after its end. */
function runsOf(first: number, last: number, holds: (index: number) => boolean): [number, number][] {
  const runs: [number, number][] = [];
  for (let index = first; index <= last; index++) {
    const start = index;
    while (index <= last && holds(index)) index++;
    if (index > start) runs.push([start, index]);
  }
  return runs;
}

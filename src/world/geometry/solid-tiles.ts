// The tiles that are solid to one species, as geometry. They are read from the map each time, so edits show at once.

import { shifts } from './images.ts';
import type { Box, Wall } from './outline.ts';
import { lengthOf, type Space } from './space.ts';
import type { TileMap } from './tile-map.ts';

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
    this.bounds = { left: 0, top: 0, right: map.columns * map.size, bottom: map.rows * map.size };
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

  /** Whether all of a square is solid. It may miss one that spans the seam of a wrapped world. */
  covers(x: number, y: number, half: number): boolean {
    const { size, columns, rows } = this.#map;
    return this.#windows(x, y, half).some(({ firstColumn, lastColumn, firstRow, lastRow, dx, dy }) => {
      if (Math.min(x - dx, y - dy, columns * size - (x - dx), rows * size - (y - dy)) < half) return false;
      for (let row = firstRow; row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++)
          if (!this.#isSolidCell(row * columns + column)) return false;
      }
      return true;
    });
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

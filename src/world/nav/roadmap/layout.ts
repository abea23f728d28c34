// Divides the ground into the cells of a roadmap. No route depends on how it is divided, only the time to find one.

import { type Box, boxAround } from '../../geometry/outline.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import { widen } from './boxes.ts';

const TILES_ALONG_CELL = 8;
const WALLS_IN_CELL = 4;
const MOST_CELLS_ALONG = 512;
/** On an endless plane, the share of its own size by which the grid reaches past the walls, to leave room for more. */
const SPARE = 0.25;

/** One axis of the grid. */
export class Bands {
  readonly start: number;
  readonly count: number;
  /** The width of one. */
  readonly size: number;
  /** The length of them all if they wrap, else 0. */
  readonly period: number;

  constructor(start: number, end: number, size: number, wraps: boolean) {
    this.start = start;
    this.count = Math.min(Math.max(Math.round((end - start) / size), 1), MOST_CELLS_ALONG);
    this.size = (end - start) / this.count;
    this.period = wraps ? end - start : 0;
  }

  /** The band of a coordinate. If they wrap, it counts on past the ends; if not, it stops at them. */
  at(coordinate: number): number {
    const band = Math.floor((coordinate - this.start) / this.size);
    return (this.period === 0 ? this.clamp(band) : band) | 0;
  }

  clamp(band: number): number {
    return Math.min(Math.max(band, 0), this.count - 1);
  }

  /** How many whole periods a band lies beyond the first. */
  lapsOf(band: number): number {
    return band >= 0 && band < this.count ? 0 : Math.floor(band / this.count);
  }

  edgeOf(band: number): number {
    return this.start + band * this.size;
  }
}

export interface Layout {
  readonly area: Box;
  readonly columns: Bands;
  readonly rows: Bands;
}

/** `margin` is how far from a wall its corners can be. */
export function layOut({ space, outlines, tiles }: Terrain, margin: number): Layout {
  let area: Box = { left: 0, top: 0, right: space.x.size, bottom: space.y.size };
  if (space.edges === 'open' && (tiles || outlines.length > 0)) {
    const walled = boxAround(tiles ? [...outlines, tiles.bounds] : outlines);
    area = widen(walled, margin + Math.max(walled.right - walled.left, walled.bottom - walled.top) * SPARE);
  }
  const walls = outlines.reduce((sum, each) => sum + each.walls.length, 1);
  const sizeFor = (cells: number): number => Math.sqrt(((area.right - area.left) * (area.bottom - area.top)) / cells);
  // A small map in a vast world must not fill it with empty cells, which every sweep would cross.
  const amongTiles = tiles ? Math.max(tiles.size * TILES_ALONG_CELL, sizeFor(tiles.cells.length)) : Infinity;
  const size = Math.max(Math.min(amongTiles, sizeFor(walls / WALLS_IN_CELL)), 2 * margin);
  const wraps = space.edges === 'wrap';
  return {
    area,
    columns: new Bands(area.left, area.right, size, wraps),
    rows: new Bands(area.top, area.bottom, size, wraps),
  };
}

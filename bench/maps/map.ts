import type { Point } from 'turnwise';

/** The side of a tile, in units. */
export const TILE = 16;

/** Tiles are numbered row by row, and `open` is 1 for those that can be walked on. */
export type Grid = { width: number; height: number; open: Uint8Array };
/** Two tiles' centres, and the shortest way between them on the 8-way grid with no corner cut. All in units. */
export type Trip = { from: Point; to: Point; length: number };
export type TileMap = Grid & { name: string; trips: Trip[] };

export function isOpen({ width, height, open }: Grid, column: number, row: number): boolean {
  return column >= 0 && column < width && row >= 0 && row < height && open[row * width + column] === 1;
}

export function centreOf({ width }: Grid, tile: number): Point {
  return { x: ((tile % width) + 0.5) * TILE, y: (Math.floor(tile / width) + 0.5) * TILE };
}

export function tileAt({ width }: Grid, { x, y }: Point): number {
  return Math.floor(y / TILE) * width + Math.floor(x / TILE);
}

/** At most `count` trips, evenly spread from the shortest to the longest. */
export function sampleOf(trips: Trip[], count: number): Trip[] {
  const sorted = trips.toSorted((a, b) => a.length - b.length);
  if (sorted.length <= count) return sorted;
  return Array.from({ length: count }, (_, index) => sorted[Math.floor(((index + 0.5) * sorted.length) / count)]);
}

export function longestOf(trips: Trip[]): Trip {
  return trips.reduce((longest, trip) => (trip.length > longest.length ? trip : longest));
}

export function showTrip({ from, to }: Trip): string {
  return `(${from.x}, ${from.y}) to (${to.x}, ${to.y})`;
}

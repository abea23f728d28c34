import FlatQueue from 'flatqueue';
import type { Point } from 'turnwise';
import { type Grid, isOpen, TILE, tileAt } from './map.ts';

/** Calls `visit` with each tile that is one move away on the 8-way grid, where no corner may be cut. */
export function eachMove(grid: Grid, tile: number, visit: (next: number, length: number) => void): void {
  const column = tile % grid.width;
  const row = (tile - column) / grid.width;
  for (let down = -1; down <= 1; down++) {
    for (let across = -1; across <= 1; across++) {
      if ((across === 0 && down === 0) || !isOpen(grid, column + across, row + down)) continue;
      const next = tile + down * grid.width + across;
      if (across === 0 || down === 0) visit(next, TILE);
      else if (isOpen(grid, column + across, row) && isOpen(grid, column, row + down)) visit(next, Math.SQRT2 * TILE);
    }
  }
}

/** The units from a point's tile to every tile by such moves, and Infinity where there is no way. */
export function distancesFrom(grid: Grid, source: Point): Float64Array {
  const distances = new Float64Array(grid.open.length).fill(Infinity);
  const queue = new FlatQueue<number>();
  distances[tileAt(grid, source)] = 0;
  for (let tile: number | undefined = tileAt(grid, source); tile !== undefined; tile = queue.pop()) {
    const here = distances[tile];
    eachMove(grid, tile, (next, length) => {
      if (here + length >= distances[next]) return;
      distances[next] = here + length;
      queue.push(next, here + length);
    });
  }
  return distances;
}

export function reachedTiles(distances: Float64Array): number[] {
  return [...distances.keys()].filter((tile) => distances[tile] < Infinity);
}

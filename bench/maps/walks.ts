import type { Point } from 'turnwise';
import type { Random } from '../random.ts';
import { distancesFrom, eachMove, reachedTiles } from './distances.ts';
import { pointsAlong } from './lines.ts';
import { centreOf, type Grid, TILE } from './map.ts';
import { DT } from './turnwise.ts';

/** Units a second. */
export const WALKER_SPEED = 60;

/** The shortest way on the grid from the source of `distances` to a tile. */
function wayTo(grid: Grid, distances: Float64Array, goal: number): Point[] {
  const tiles = [goal];
  while (distances[tiles[0]] > 0) {
    const tile = tiles[0];
    let before = tile;
    eachMove(grid, tile, (next, length) => {
      if (distances[next] + length === distances[tile]) before = next;
    });
    tiles.unshift(before);
  }
  return tiles.map((tile) => centreOf(grid, tile));
}

/** Where a walker is in each step, as it heads from a tile's centre for a random tile. It turns back if it gets there. */
export function walkFrom(grid: Grid, start: Point, steps: number, random: Random): Point[] {
  const distances = distancesFrom(grid, start);
  const others = reachedTiles(distances).filter((tile) => distances[tile] > 0);
  const way = wayTo(grid, distances, others[Math.floor(random(0, others.length))]);
  const lap = [...way.slice(0, -1), ...way.slice(1).reverse()];
  const laps = Math.ceil((steps * WALKER_SPEED * DT) / (lap.length * TILE)) + 1;
  return pointsAlong(Array.from({ length: laps }, () => lap).flat(), WALKER_SPEED * DT, steps);
}

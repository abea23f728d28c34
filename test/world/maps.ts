import { distanceTo } from '../../bench/crowd/judge.ts';

/** Rows of walls and open ground, with the other characters of `tiles` as likely as a wall. */
export function randomRows(random, columns, rows, density, tiles = '#') {
  const tile = () => (random(0, 1) < density ? tiles[Math.floor(random(0, tiles.length))] : '.');
  return Array.from({ length: rows }, () => Array.from({ length: columns }, tile).join(''));
}

/** A rect obstacle for each tile that is one of `tiles`. */
export function squaresOf({ size, rows }, tiles = '#') {
  return rows.flatMap((line, row) =>
    [...line].flatMap((tile, column) =>
      tiles.includes(tile) ? [{ shape: 'rect', x: column * size, y: row * size, width: size, height: size }] : [],
    ),
  );
}

/** The distance from a point to the nearest of some obstacles or a solid border, by brute force. Negative inside. */
export function clearanceAmong({ width, height, edges }, obstacles, { x, y }) {
  const laps = edges === 'wrap' ? [-1, 0, 1] : [0];
  let least = edges === 'wall' ? Math.min(x, y, width - x, height - y) : Infinity;
  for (const obstacle of obstacles) {
    for (const across of laps) {
      for (const down of laps)
        least = Math.min(least, distanceTo(obstacle, { x: x + across * width, y: y + down * height }));
    }
  }
  return least;
}

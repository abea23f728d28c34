import type { Point } from 'turnwise';
import { type Grid, TILE } from './map.ts';

const UNSEEN = -1;
const BLOCKED = -2;

/**
 * The yardstick for an edit: a 4-way breadth-first flood, which returns how many tiles it reached.
 * It allocates nothing, and a border of walls saves it from testing bounds.
 */
export function floodOf({ width, height, open }: Grid, source: Point): () => number {
  const stride = width + 2;
  const blank = new Int32Array(stride * (height + 2)).fill(BLOCKED);
  for (const tile of open.keys()) {
    if (open[tile] === 1) blank[(Math.floor(tile / width) + 1) * stride + (tile % width) + 1] = UNSEEN;
  }
  const moves = new Int32Array(blank.length);
  const queue = new Int32Array(open.length);
  queue[0] = (Math.floor(source.y / TILE) + 1) * stride + Math.floor(source.x / TILE) + 1;
  return () => {
    moves.set(blank);
    return spread(moves, queue, stride);
  };
}

function spread(moves: Int32Array, queue: Int32Array, stride: number): number {
  let end = 1;
  moves[queue[0]] = 0;
  for (let head = 0; head < end; head++) {
    const tile = queue[head];
    const next = moves[tile] + 1;
    if (moves[tile - 1] === UNSEEN) {
      moves[tile - 1] = next;
      queue[end++] = tile - 1;
    }
    if (moves[tile + 1] === UNSEEN) {
      moves[tile + 1] = next;
      queue[end++] = tile + 1;
    }
    if (moves[tile - stride] === UNSEEN) {
      moves[tile - stride] = next;
      queue[end++] = tile - stride;
    }
    if (moves[tile + stride] === UNSEEN) {
      moves[tile + stride] = next;
      queue[end++] = tile + stride;
    }
  }
  return end;
}

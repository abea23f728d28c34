// Dijkstra's algorithm over the visibility graph, outward from a goal.

import FlatQueue from 'flatqueue';
import type { Point } from '../../../steer/index.ts';
import type { Space } from '../../geometry/space.ts';
import { lengthOf } from '../../geometry/space.ts';
import type { Kernel } from '../../kernel/generated.ts';
import { OPAQUE } from '../../kernel/generated.ts';
import { grazes } from './corners.ts';
import { type VisibilityGraph, wayCount, wayX, wayY } from './visibility-graph.ts';

// A waypoint is the goal, or FIRST_CORNER plus the index of a corner.
export const THE_GOAL = 1;
export const FIRST_CORNER = 2;

/** For each waypoint: its place, the length of the route from it, the next waypoint, and the offset to that. */
export interface Tree {
  graph: VisibilityGraph;
  x: Float64Array;
  y: Float64Array;
  beyond: Float64Array;
  next: Int32Array;
  nextX: Float64Array;
  nextY: Float64Array;
}

export function growTree(kernel: Kernel, space: Space, graph: VisibilityGraph, end: Point, radius: number): Tree {
  const { corners } = graph;
  const count = corners.x.length + FIRST_CORNER;
  const [x, y, beyond, nextX, nextY] = Array.from({ length: 5 }, () => new Float64Array(count));
  const next = new Int32Array(count);
  x.set(corners.x, FIRST_CORNER);
  y.set(corners.y, FIRST_CORNER);
  x[THE_GOAL] = end.x;
  y[THE_GOAL] = end.y;
  beyond.fill(Infinity, FIRST_CORNER);

  const waiting = new FlatQueue<number>();
  /** Offers a corner the route through `via`, which it lies (dx, dy) from. */
  const offer = (corner: number, via: number, dx: number, dy: number, length: number): void => {
    const waypoint = corner + FIRST_CORNER;
    if (beyond[via] + length >= beyond[waypoint]) return;
    beyond[waypoint] = beyond[via] + length;
    next[waypoint] = via;
    nextX[waypoint] = -dx;
    nextY[waypoint] = -dy;
    waiting.push(waypoint, beyond[waypoint]);
  };

  for (let corner = 0; corner < corners.x.length; corner++) {
    for (let way = 0; way < wayCount(space); way++) {
      const dx = wayX(space, corners.x[corner] - end.x, way);
      const dy = wayY(space, corners.y[corner] - end.y, way);
      if (
        grazes(corners, corner, dx, dy, corners.depth[corner]) &&
        kernel.isPathClear(end.x, end.y, dx, dy, radius, ~OPAQUE)
      ) {
        offer(corner, THE_GOAL, dx, dy, lengthOf(dx, dy));
      }
    }
  }
  while (waiting.length > 0) {
    const cost = waiting.peekValue() as number;
    const via = waiting.pop() as number;
    if (cost > beyond[via]) continue;
    for (const { to, dx, dy, length } of graph.edges[via - FIRST_CORNER]) offer(to, via, dx, dy, length);
  }
  return { graph, x, y, beyond, next, nextX, nextY };
}

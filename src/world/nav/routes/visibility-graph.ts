// The visibility graph for bodies of one radius: the corners, and an edge between each two that see each other.
// It is exact for gaps of any scale and needs no grid, so it serves an endless plane as well as a small room.

import { errorAt } from '../../../scene/errors.ts';
import { MAX_ROADS } from '../../../scene/limits.ts';
import { confine, lengthOf, otherWay, type Space, shortWay } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import type { Kernel } from '../../kernel/generated.ts';
import { OPAQUE } from '../../kernel/generated.ts';
import { type Corner, type Corners, cornersOf, grazes, toColumns } from './corners.ts';

/** The room that routes leave beyond a body, in its radii and in the kernel's skins. */
const RADIUS_MARGIN = 0.05;
const SKIN_MARGIN = 16;
/** In skins: lets an edge that runs along the inflated outline count as grazing it. */
const ROUNDING = 1e-3;

/** In radii. */
const WIDEST_BERTH = 6;

export interface Edge {
  to: number;
  dx: number;
  dy: number;
  length: number;
}

/** In a wrapped world there are four ways between two points: the short or the other way along each axis. */
export function wayCount(space: Space): number {
  return space.edges === 'wrap' ? 4 : 1;
}

export function wayX(space: Space, offset: number, way: number): number {
  return way & 1 ? otherWay(space.x, offset) : shortWay(space.x, offset);
}

export function wayY(space: Space, offset: number, way: number): number {
  return way & 2 ? otherWay(space.y, offset) : shortWay(space.y, offset);
}

/** Every corner for bodies of one radius, those that lie inside another obstacle too. */
export function inflatedCorners(kernel: Kernel, space: Space, terrain: Terrain, radius: number): Corner[] {
  return terrain.outlines.flatMap((outline) => {
    const { left, top, right, bottom } = outline;
    const skin = kernel.skinAt(Math.max(-left, right) + radius, Math.max(-top, bottom) + radius);
    const inWorld = space.edges === 'open' ? skin : kernel.skinAt(space.x.size, space.y.size);
    return cornersOf(outline, radius, radius * RADIUS_MARGIN + inWorld * SKIN_MARGIN);
  });
}

export class VisibilityGraph {
  readonly corners: Corners;
  /** For each corner, how far out from it a crowd may aim: at most half way to the next wall. */
  readonly room: readonly number[];
  /** For each corner, the edges that leave it. */
  readonly edges: readonly Edge[][];
  edgeCount = 0;

  /** `others` is how many edges the world has for other radii. */
  constructor(kernel: Kernel, space: Space, terrain: Terrain, radius: number, others: number) {
    const corners = inflatedCorners(kernel, space, terrain, radius)
      .map((corner) => ({ ...corner, x: confine(space.x, corner.x), y: confine(space.y, corner.y) }))
      .filter(({ x, y }) => terrain.isFree(x, y, radius));
    this.corners = toColumns(corners);
    this.room = corners.map(({ x, y, beforeX, beforeY, afterX, afterY }) => {
      const widest = radius * WIDEST_BERTH;
      return widest * kernel.castDisc(x, y, (beforeX + afterX) * widest, (beforeY + afterY) * widest, radius, ~OPAQUE);
    });
    this.edges = corners.map(() => []);
    for (let start = 0; start < corners.length; start++) {
      this.#join(kernel, space, radius, start);
      if (others + this.edgeCount <= MAX_ROADS) continue;
      const problem = `The ${terrain.outlines.length} obstacles have more than ${MAX_ROADS} straight roads between their corners`;
      throw errorAt('obstacles', `${problem}, which is the most for goTo. Use fewer, or avoid in its place.`);
    }
  }

  /** Adds the edges between a corner and those before it. */
  #join(kernel: Kernel, space: Space, radius: number, start: number): void {
    const { corners } = this;
    const x = corners.x[start];
    const y = corners.y[start];
    const slack = kernel.skinAt(x, y) * ROUNDING;
    for (let way = 0; way < wayCount(space); way++) {
      for (let to = 0; to < start; to++) {
        const dx = wayX(space, corners.x[to] - x, way);
        const dy = wayY(space, corners.y[to] - y, way);
        if (!grazes(corners, start, dx, dy, slack) || !grazes(corners, to, dx, dy, slack)) continue;
        if (!kernel.isPathClear(x, y, dx, dy, radius, ~OPAQUE)) continue;
        const length = lengthOf(dx, dy);
        this.edgeCount++;
        this.edges[start].push({ to, dx, dy, length });
        this.edges[to].push({ to: start, dx: -dx, dy: -dy, length });
      }
    }
  }
}

// A k-d tree of points, from which the nearest can be taken one after another.

import type { Point } from '../../scene/value-types.ts';
import { type Axis, type Space, shortWay } from '../geometry/space.ts';

/** The tight box round the points that are left below it. A leaf has one point, or none once that is removed. */
interface Box {
  minX: number;
  maxX: number;
  minY: number;
  maxY: number;
  /** The least index of those points, or Infinity if there are none. */
  first: number;
  readonly parent: Box | undefined;
  halves: readonly [Box, Box] | undefined;
}

const EMPTY = { minX: Infinity, maxX: -Infinity, minY: Infinity, maxY: -Infinity, first: Infinity };

function refit(box: Box): void {
  const [a, b] = box.halves as readonly [Box, Box];
  box.minX = Math.min(a.minX, b.minX);
  box.maxX = Math.max(a.maxX, b.maxX);
  box.minY = Math.min(a.minY, b.minY);
  box.maxY = Math.max(a.maxY, b.maxY);
  box.first = Math.min(a.first, b.first);
}

/** From a coordinate to the nearer end of a span, the short way; 0 inside it. */
function gapAlong(axis: Axis, from: number, least: number, most: number): number {
  const span = most - least;
  const ahead = shortWay(axis, from - least);
  const behind = shortWay(axis, from - most);
  // The coordinate may lie a lap outside the world, so it is placed by its offset from the start of the span.
  const along = ahead < 0 && axis.period > 0 ? ahead + axis.period : ahead;
  return along >= 0 && along < span ? 0 : Math.min(Math.abs(ahead), Math.abs(behind));
}

function extentOf(points: readonly Point[], indices: readonly number[], axis: keyof Point): number {
  let least = Infinity;
  let most = -Infinity;
  for (const index of indices) {
    least = Math.min(least, points[index][axis]);
    most = Math.max(most, points[index][axis]);
  }
  return most - least;
}

export class PointTree {
  readonly #space: Space;
  readonly #root: Box;
  readonly #leaves: Box[];
  /** The best so far in a search, and its squared distance. */
  #nearest = Infinity;
  #least = Infinity;

  /** There must be at least one point. */
  constructor(space: Space, points: readonly Point[]) {
    this.#space = space;
    this.#leaves = new Array(points.length);
    this.#root = this.#build(points, [...points.keys()], undefined);
  }

  get isEmpty(): boolean {
    return this.#root.first === Infinity;
  }

  /** The index of the nearest point that is left, of at least one. Ties go to the lower index. */
  nearest(from: Point): number {
    this.#nearest = Infinity;
    this.#least = Infinity;
    this.#search(this.#root, from, this.#squaredGap(this.#root, from));
    return this.#nearest;
  }

  remove(index: number): void {
    const leaf = Object.assign(this.#leaves[index], EMPTY);
    for (let box = leaf.parent; box; box = box.parent) refit(box);
  }

  #build(points: readonly Point[], indices: number[], parent: Box | undefined): Box {
    const [first] = indices;
    const { x, y } = points[first];
    const box: Box = { minX: x, maxX: x, minY: y, maxY: y, first, parent, halves: undefined };
    if (indices.length === 1) {
      this.#leaves[first] = box;
      return box;
    }
    const axis = extentOf(points, indices, 'x') > extentOf(points, indices, 'y') ? 'x' : 'y';
    const upper = indices.sort((a, b) => points[a][axis] - points[b][axis] || a - b).splice(indices.length >> 1);
    box.halves = [this.#build(points, indices, box), this.#build(points, upper, box)];
    refit(box);
    return box;
  }

  #squaredGap(box: Box, from: Point): number {
    if (box.first === Infinity) return Infinity;
    const x = gapAlong(this.#space.x, from.x, box.minX, box.maxX);
    const y = gapAlong(this.#space.y, from.y, box.minY, box.maxY);
    return x * x + y * y;
  }

  #search(box: Box, from: Point, gap: number): void {
    if (gap > this.#least || (gap === this.#least && box.first >= this.#nearest)) return;
    if (!box.halves) {
      this.#nearest = box.first;
      this.#least = gap;
      return;
    }
    const low = box.halves[0];
    const high = box.halves[1];
    const lowGap = this.#squaredGap(low, from);
    const highGap = this.#squaredGap(high, from);
    // The nearer half goes first, since what it finds often rules out the other.
    if (lowGap <= highGap) this.#search(low, from, lowGap);
    this.#search(high, from, highGap);
    if (lowGap > highGap) this.#search(low, from, lowGap);
  }
}

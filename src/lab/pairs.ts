// What the measures over pairs of agents share: their sample, their bins and their search.

import type { Periods } from './columns.ts';
import type { Crowd } from './crowd.ts';
import { shortWay } from './order.ts';
import type { Box } from './tree.ts';

/** Bounds the work of one frame: these make two million pairs. */
const MOST_SAMPLED = 2000;
/** The default range of the measures of structure, in mean nearest distances. */
const STRUCTURE_SPACINGS = 5;

/** A function of distance. */
export interface Curve {
  /** The middle of each bin. */
  distance: number[];
  /** Null in a bin where it has no meaning. */
  value: (number | null)[];
}

/** Pools the pairs of many frames. */
export interface Pool<Result> {
  add(crowd: Crowd): void;
  read(): Result | null;
}

export interface Bins {
  /** The default comes from the crowd. */
  readonly range: number | undefined;
  readonly count: number;
}

/** Every row, or evenly spaced ones if there are too many. */
export function sampleRows(count: number): number[] {
  const size = Math.min(count, MOST_SAMPLED);
  return Array.from({ length: size }, (_, index) => Math.floor((index * count) / size));
}

/** Up to 1, 2 or 5 times a power of ten, so that crowds of about one size get the same bins. */
export function roundUp(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([1, 2, 5].find((digit) => digit * power >= length) ?? 10);
}

/** How far round an agent to look for the arrangement of its neighbours. */
export function structureRange(first: Crowd, { range }: Bins): number {
  return range ?? roundUp(STRUCTURE_SPACINGS * (first.nearestDistance || first.extent));
}

/** Beyond half of a wrapped world's shortest side, a neighbour could be counted by two routes. */
export function longestRange(wrap: Periods, isSpatial: boolean): number {
  return wrap ? Math.min(wrap.width, wrap.height, isSpatial ? (wrap.depth as number) : Infinity) / 2 : Infinity;
}

export function middles(from: number, width: number, count: number): number[] {
  return Array.from({ length: count }, (_, bin) => from + (bin + 0.5) * width);
}

/** Gives `visit` the shortest offset from one agent to each other that is nearer than `range`. */
export function visitNeighbours(
  { positions, tree }: Crowd,
  row: number,
  range: number,
  visit: (dx: number, dy: number, dz: number) => void,
): void {
  const [x, y, z] = [positions.x[row], positions.y[row], positions.z?.[row] ?? 0];
  const spot: Box = { ...tree.root, minX: x, maxX: x, minY: y, maxY: y, minZ: z, maxZ: z };
  // The tree has lost the rows' order, but any one of the agents on this spot may stand for the agent itself.
  let hasMetItself = false;
  const search = (box: Box): void => {
    if (tree.gap(spot, box) >= range * range) return;
    if (box.halves) {
      search(box.halves[0]);
      search(box.halves[1]);
      return;
    }
    for (let other = box.start; other < box.end; other++) {
      const dx = shortWay(tree.x[other] - x, tree.width);
      const dy = shortWay(tree.y[other] - y, tree.height);
      const dz = tree.z ? shortWay(tree.z[other] - z, tree.depth) : 0;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared === 0 && !hasMetItself) hasMetItself = true;
      else if (squared < range * range) visit(dx, dy, dz);
    }
  };
  search(tree.root);
}

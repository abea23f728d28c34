// Files solids in a bounding volume hierarchy, which the kernel searches too. See kernel/spatial/obstacles.ts.
//
// An edit keeps the main tree, and files the newest solids in a small second one. So the shape of the trees depends on
// the edits that led to them, and no result may. Only the order of the solids, which is that of the obstacles, counts.

import { AXES, type Extent, type Triple, triple } from '../../../math/spatial/triple.ts';
import type { ResolvedObstacle } from '../../../scene/spatial/index.ts';
import { obstacleChange } from '../obstacle-change.ts';
import type { Space } from '../space.ts';
import { type Solid, solidOf } from './solid.ts';

const LANES = 4;
/** The kernel's Node: eight vectors, with a lane for each of up to four children. These are their offsets, in words. */
const LOW = 0;
const HIGH = 3 * LANES;
const CHILDREN = 6 * LANES;
const COUNT = 7 * LANES;
const NODE_WORDS = 8 * LANES;
/** The most solids outside the main tree. */
const MOST_RECENT = 128;
/** As a share of a coordinate: more than rounding to an f32 moves it. */
const ROUNDING = 1 / (1 << 22);

export interface SolidTree {
  readonly obstacles: readonly ResolvedObstacle[];
  /** With a hole for each that has been removed since the main tree was built. */
  readonly solids: readonly (Solid | undefined)[];
  /** How many of them the main tree has. */
  readonly settled: number;
  /** Nodes, the root first. */
  readonly main: Float32Array;
  readonly recent: Float32Array;
  /** A box round them all. */
  readonly bounds: Extent;
}

const NO_NODES = new Float32Array();

/** One side of the boxes of a node's children. */
function sidesOf(nodes: Float32Array, at: number, corner: number, axis: number): number[] {
  return Array.from({ length: nodes[at + COUNT] }, (_, lane) => nodes[at + corner + axis * LANES + lane]);
}

function boundsOf(trees: readonly Float32Array[]): Extent {
  const roots = trees.filter((nodes) => nodes.length > 0);
  return {
    low: triple((axis) => Math.min(...roots.flatMap((nodes) => sidesOf(nodes, 0, LOW, axis)))),
    high: triple((axis) => Math.max(...roots.flatMap((nodes) => sidesOf(nodes, 0, HIGH, axis)))),
  };
}

export const NO_SOLIDS: SolidTree = {
  obstacles: [],
  solids: [],
  settled: 0,
  main: NO_NODES,
  recent: NO_NODES,
  bounds: boundsOf([]),
};

function spreadOf(values: Float64Array, members: Uint32Array): number {
  let [least, most] = [Infinity, -Infinity];
  for (const index of members) {
    least = Math.min(least, values[index]);
    most = Math.max(most, values[index]);
  }
  return most - least;
}

/** The tree of the solids from `first` on. A node halves its own twice, each time across their widest spread. */
function build(all: SolidTree['solids'], first: number): Float32Array {
  const solids = all.slice(first) as readonly Solid[];
  const present = Uint32Array.from(solids.keys()).filter((index) => solids[index] !== undefined);
  if (present.length === 0) return NO_NODES;
  const middles = AXES.map((axis) => Float64Array.from(solids, (each) => each && each.low[axis] + each.high[axis]));
  const nodes = new Float32Array(present.length * NODE_WORDS);
  let end = 0;

  const halve = (members: Uint32Array): Uint32Array[] => {
    const spreads = middles.map((values) => spreadOf(values, members));
    const widest = middles[spreads.indexOf(Math.max(...spreads))];
    members.sort((a, b) => widest[a] - widest[b]);
    return [members.subarray(0, members.length >> 1), members.subarray(members.length >> 1)];
  };
  const addLeaf = (lane: number, index: number): void => {
    const { low, high, radius } = solids[index];
    nodes[lane + CHILDREN] = ~(first + index);
    for (const axis of AXES) {
      const reach = radius + (Math.abs(low[axis]) + Math.abs(high[axis]) + radius) * ROUNDING;
      nodes[lane + LOW + axis * LANES] = low[axis] - reach;
      nodes[lane + HIGH + axis * LANES] = high[axis] + reach;
    }
  };
  const addNode = (members: Uint32Array): void => {
    const at = end;
    const parts = members.length > LANES ? halve(members).flatMap(halve) : Array.from(members, (index) => [index]);
    end += NODE_WORDS;
    nodes[at + COUNT] = parts.length;
    for (const [lane, part] of parts.entries()) {
      if (part.length === 1) {
        addLeaf(at + lane, part[0]);
        continue;
      }
      const child = end;
      addNode(part as Uint32Array);
      nodes[at + CHILDREN + lane] = (child - at) / NODE_WORDS;
      for (const axis of AXES) {
        nodes[at + LOW + axis * LANES + lane] = Math.min(...sidesOf(nodes, child, LOW, axis));
        nodes[at + HIGH + axis * LANES + lane] = Math.max(...sidesOf(nodes, child, HIGH, axis));
      }
    }
  };
  addNode(present);
  return nodes.slice(0, end);
}

/** The solids after an edit, if it only removes some obstacles and adds some at the end. */
function edited(before: SolidTree, obstacles: SolidTree['obstacles'], space: Space): SolidTree['solids'] | undefined {
  const { added, removed } = obstacleChange(before.obstacles, obstacles);
  const gone = new Set<ResolvedObstacle | undefined>(removed);
  const stayed = gone.size > 0 ? before.obstacles.filter((obstacle) => !gone.has(obstacle)) : before.obstacles;
  if (stayed.some((obstacle, index) => obstacle !== obstacles[index])) return undefined;
  const kept =
    gone.size > 0 ? before.solids.map((each) => (gone.has(each?.obstacle) ? undefined : each)) : before.solids;
  return kept.concat(added.map((obstacle) => solidOf(obstacle, space)));
}

/** The trees for some obstacles. It reuses what it can of earlier ones, which it leaves as they are. */
export function refile(before: SolidTree, obstacles: SolidTree['obstacles'], space: Space): SolidTree {
  const kept = edited(before, obstacles, space);
  const keepsMain = kept && kept.length - before.settled <= MOST_RECENT && kept.length <= 2 * obstacles.length;
  const solids = keepsMain ? kept : obstacles.map((obstacle) => solidOf(obstacle, space));
  const [main, settled] = keepsMain ? [before.main, before.settled] : [build(solids, 0), solids.length];
  const recent = build(solids, settled);
  return { obstacles, solids, settled, main, recent, bounds: boundsOf([main, recent]) };
}

/** The indexes of the solids whose boxes come within `reach` of a point along every axis, and maybe a few more. */
export function indexesNear({ main, recent }: SolidTree, [x, y, z]: Triple, reach: number): number[] {
  const found: number[] = [];
  const visit = (nodes: Float32Array, at: number): void => {
    for (let lane = at; lane < at + nodes[at + COUNT]; lane++) {
      const [low, high] = [lane + LOW, lane + HIGH];
      const below = Math.max(nodes[low] - x, nodes[low + LANES] - y, nodes[low + 2 * LANES] - z);
      const above = Math.max(x - nodes[high], y - nodes[high + LANES], z - nodes[high + 2 * LANES]);
      if (below > reach || above > reach) continue;
      const child = nodes[lane + CHILDREN];
      if (child < 0) found.push(~child);
      else visit(nodes, at + child * NODE_WORDS);
    }
  };
  for (const nodes of [main, recent]) if (nodes.length > 0) visit(nodes, 0);
  return found.sort((a, b) => a - b);
}

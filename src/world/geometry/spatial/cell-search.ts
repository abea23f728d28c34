// The search for points that are clear of many overlapping solids: branch and bound over cells, nearest first.
//
// A cell is cut at the faces of the boxes in it, so a seam or a gap between boxes is exact however thin it is. Each
// surface that is left is then curved, and lies between its tangent plane and that plane moved back by the sag. The
// planes that are moved back bound the distance from below, or rule the cell out. The tangents give a clear point.

import FlatQueue from 'flatqueue';
import {
  AXES,
  along,
  type Extent,
  minus,
  nearestIn,
  norm,
  over,
  plus,
  type Triple,
  triple,
  withPart,
} from '../../../math/spatial/triple.ts';
import { type HalfSpace, nearestInAll } from './half-spaces.ts';
import { clearOf, type Solid } from './solid.ts';

/** A cell is fine enough when its sag is this share of its distance. */
const PRECISION = 0.01;
/** In slacks: a cell with no more sag than this is not divided, even to learn whether it has room. */
const LEAST_SAG = 32;
/** As a share of a cell's half side: with more sag than this, the tangents show too little to be worth working out. */
const FLAT_ENOUGH = 0.5;
/** A search that has tested solids against cells this often settles for less precision. */
const PATIENCE = 100_000;
/** In gaps: between these sizes, a cell with many blockers is mostly curved, and halving it beats cutting at faces. */
const ROUND_CELLS = [1 / 32, 2];
const MANY_BLOCKERS = 16;
/** The normals of a cell's sides. */
const INWARD = AXES.flatMap((axis) => [along(axis, 1), along(axis, -1)]);

export interface Search {
  readonly from: Triple;
  /** How far a point must be from every solid, give or take `slack`. */
  readonly gap: number;
  readonly slack: number;
  /** The distances from `from` that are of interest. */
  readonly nearest: number;
  readonly farthest: number;
}

interface Cell extends Extent {
  /** Those of its parent. */
  readonly solids: readonly Solid[];
}

type Cut = [axis: number, at: number];

/** From a box to a cell's nearest point, if `a` is the cell's high corner and `b` its low. If swapped, to its farthest. */
function apart({ low, high }: Extent, a: Triple, b: Triple): number {
  const x = Math.max(low[0] - a[0], b[0] - high[0], 0);
  const y = Math.max(low[1] - a[1], b[1] - high[1], 0);
  const z = Math.max(low[2] - a[2], b[2] - high[2], 0);
  return Math.sqrt(x * x + y * y + z * z);
}

/** The solids that block a part of the cell; undefined if one blocks all of it. */
function blockersOf({ low, high, solids }: Cell, { gap, slack }: Search): Solid[] | undefined {
  const blockers = [];
  for (const solid of solids) {
    if (apart(solid, high, low) - solid.radius >= gap - slack) continue;
    if (apart(solid, low, high) - solid.radius <= gap + slack) return undefined;
    blockers.push(solid);
  }
  return blockers;
}

/** Of the faces of boxes that pass through the cell, and those faces moved out by the gap, the one farthest inside. */
function faceIn({ low, high }: Extent, blockers: readonly Solid[], { gap, slack }: Search): Cut | undefined {
  let [cut, deepest]: [Cut | undefined, number] = [undefined, slack];
  const offer = (axis: number, at: number): void => {
    const depth = Math.min(at - low[axis], high[axis] - at);
    if (depth > deepest) [cut, deepest] = [[axis, at], depth];
  };
  for (const solid of blockers) {
    if (solid.radius > 0) continue;
    for (const axis of AXES) {
      offer(axis, solid.low[axis] - gap);
      offer(axis, solid.low[axis]);
      offer(axis, solid.high[axis]);
      offer(axis, solid.high[axis] + gap);
    }
  }
  return cut;
}

/** A cell, and how far the surfaces in it curve away from their tangents at its middle. */
interface Patch {
  readonly middle: Triple;
  readonly half: Triple;
  /** One for each blocker. */
  readonly sags: readonly number[];
  /** The largest of them, and the axis to cut across that does most to lessen it. */
  readonly sag: number;
  readonly axis: number;
}

function patchOf({ low, high }: Extent, blockers: readonly Solid[], hasFaces: boolean): Patch {
  const half = over(minus(high, low), 2);
  const middle = plus(low, half, 1);
  let [sag, axis] = [0, 0];
  const sags = blockers.map((solid) => {
    const away = minus(middle, nearestIn(solid, middle));
    // A box's edge is straight along its length, as far as its faces.
    const curved = solid.radius > 0 || hasFaces ? half : triple((each) => (away[each] === 0 ? 0 : half[each]));
    const span = norm(curved);
    const own = span && Math.min((span * span) / (2 * norm(away)), 2 * span);
    if (own > sag) [sag, axis] = [own, curved.indexOf(Math.max(curved[0], curved[1], curved[2]))];
    return own;
  });
  return { middle, half, sags, sag, axis };
}

/** The nearest point of a patch that is outside the tangents, when each is moved back by so many times its sag. */
function outsideTangents(patch: Patch, blockers: readonly Solid[], search: Search, times: number): Triple | undefined {
  const { middle, half, sags } = patch;
  const spaces: HalfSpace[] = INWARD.map((normal, side) => ({ normal, least: -half[side >> 1] }));
  for (const [index, solid] of blockers.entries())
    spaces.push(clearOf(solid, middle, search.gap - sags[index] * times));
  const offset = nearestInAll(minus(search.from, middle), spaces, search.slack);
  return offset && plus(middle, offset, 1);
}

function cutFor({ middle, half, axis }: Patch, face: Cut | undefined, blockers: number, gap: number): Cut {
  const size = (2 * half[axis]) / gap;
  const isRound = blockers > MANY_BLOCKERS && size > ROUND_CELLS[0] && size < ROUND_CELLS[1];
  return face && !isRound ? face : [axis, middle[axis]];
}

/** Points of a box that are clear of the solids, about one to a cell, nearest first to within the precision. */
export function* clearPoints(box: Extent, solids: readonly Solid[], search: Search): Generator<Triple> {
  const { from } = search;
  const waiting = new FlatQueue<Cell | Triple>();
  const offer = (item: Cell | Triple, least: number): void => {
    const isCell = 'solids' in item;
    const distance = Math.max(norm(minus(isCell ? nearestIn(item, from) : item, from)), least);
    if (isCell && apart({ low: from, high: from }, item.low, item.high) < search.nearest) return;
    // A point that lies a little too far is kept, since a wider search would skip its cell.
    if (!isCell || distance <= search.farthest) waiting.push(item, distance);
  };
  const divide = ({ low, high }: Cell, blockers: readonly Solid[], [axis, at]: Cut, least: number): void => {
    offer({ low, high: withPart(high, axis, at), solids: blockers }, least);
    offer({ low: withPart(low, axis, at), high, solids: blockers }, least);
  };

  let tests = 0;
  offer({ ...box, solids }, 0);
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    if (!('solids' in item)) {
      yield item;
      continue;
    }
    tests += item.solids.length;
    const blockers = blockersOf(item, search);
    if (!blockers) continue;
    const face = faceIn(item, blockers, search);
    const patch = patchOf(item, blockers, face !== undefined);
    const cut = cutFor(patch, face, blockers.length, search.gap);
    const isFinest = !face && patch.sag <= search.slack * LEAST_SAG;
    if (!isFinest && patch.sag > patch.half[patch.axis] * FLAT_ENOUGH) {
      divide(item, blockers, cut, 0);
      continue;
    }
    const bound = outsideTangents(patch, blockers, search, 1);
    if (!bound) continue;
    const distance = norm(minus(bound, from));
    const isFine = isFinest || patch.sag <= distance * PRECISION * Math.max(tests / PATIENCE, 1);
    const point = isFine && outsideTangents(patch, blockers, search, 0);
    if (point) offer(point, 0);
    else if (!isFinest) divide(item, blockers, cut, distance);
  }
}

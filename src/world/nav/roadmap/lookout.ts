// Lists the corners that a route from some place may go to next. Some of them may yet be hidden.
//
// Round walls alone, a shortest route only grazes each corner, so those are all that it needs. Slow ground hides nothing
// and a route may bend anywhere on its edge, so of the crossings there it takes only the nearest in each of a few cones
// (a theta graph), and the search straightens the result.

import type { Box } from '../../geometry/outline.ts';
import type { CellGrid } from './cell-grid.ts';
import type { Corner } from './corner.ts';
import type { Links } from './links.ts';
import { hasSlowGround } from './slow-ground.ts';
import { Sweep, type Viewer, type Wedge } from './sweep.ts';

/** Radians: lets a way along a wall count as grazing the corners at its ends, in spite of rounding. */
const ROUNDING = 1e-4;
const CONES_IN_QUADRANT = 6;

const QUADRANTS: readonly Wedge[] = [true, false].flatMap((isAlongX) =>
  ([1, -1] as const).map((sign) => ({ isAlongX, sign, lowSlope: -1, highSlope: 1 })),
);

/** The two opposite wedges of the lines that graze a corner. */
function wedgesAt({ beforeX, beforeY, afterX, afterY }: Corner): Wedge[] {
  const isAlongX = Math.abs(beforeY + afterY) > Math.abs(beforeX + afterX);
  const before = isAlongX ? -beforeX / beforeY : -beforeY / beforeX;
  const after = isAlongX ? -afterX / afterY : -afterY / afterX;
  const slack = ROUNDING * (1 + Math.max(before * before, after * after));
  const [low, high] = [Math.min(before, after) - slack, Math.max(before, after) + slack];
  return [
    { isAlongX, sign: 1, lowSlope: low, highSlope: high },
    { isAlongX, sign: -1, lowSlope: -high, highSlope: -low },
  ];
}

/** The part of a wedge from (x, y) that looks into a box, if any does. */
function narrowed(wedge: Wedge, x: number, y: number, { left, top, right, bottom }: Box): Wedge[] {
  const { isAlongX, sign } = wedge;
  const [across, down] = [
    [left - x, right - x],
    [top - y, bottom - y],
  ];
  const [[first, last], [low, high]] = isAlongX ? [across, down] : [down, across];
  const far = sign > 0 ? last : -first;
  const near = Math.max(sign > 0 ? first : -last, Number.EPSILON);
  const lowSlope = Math.max(Math.min(low / near, low / far) - ROUNDING, wedge.lowSlope);
  const highSlope = Math.min(Math.max(high / near, high / far) + ROUNDING, wedge.highSlope);
  return far > 0 && lowSlope <= highSlope ? [{ isAlongX, sign, lowSlope, highSlope }] : [];
}

interface Sighted {
  readonly corner: Corner;
  readonly dx: number;
  readonly dy: number;
  readonly depth: number;
  readonly cone: number;
}

export class Lookout implements Viewer {
  readonly sweep: Sweep;
  readonly #grid: CellGrid;
  readonly #isSlow: boolean;
  #found: Links = [];
  #x = 0;
  #y = 0;
  #isOnOutline = false;

  constructor(grid: CellGrid) {
    this.#grid = grid;
    this.#isSlow = hasSlowGround(grid.terrain);
    this.sweep = new Sweep(grid);
  }

  /** Holds all that the last list depends on. */
  get seen(): Box {
    return this.sweep.seen;
  }

  /** From any free point, or from a corner there. The costs are left at 0. */
  list(x: number, y: number, corner?: Corner): Links {
    this.#begin(x, y, corner !== undefined && !corner.isCrossing);
    const wedges = this.#isOnOutline ? wedgesAt(corner as Corner) : QUADRANTS;
    if (!corner?.isCrossing) for (const wedge of wedges) this.sweep.run(x, y, wedge, this);
    if (this.#isSlow) for (const wedge of QUADRANTS) this.#listNearest(wedge, corner?.isCrossing ?? false);
    return this.#found;
  }

  /** The part of a corner's list that lies in the direction of a box. Only for ground that is not slow. */
  listToward(corner: Corner, box: Box): Links {
    const { x, y } = corner;
    this.#begin(x, y, true);
    for (const wedge of wedgesAt(corner))
      for (const part of narrowed(wedge, x, y, box)) this.sweep.run(x, y, part, this);
    return this.#found;
  }

  offer(corner: Corner, dx: number, dy: number): void {
    if (corner.isCrossing) return;
    const slack = (Math.abs(dx) + Math.abs(dy)) * ROUNDING + (this.#isOnOutline ? 0 : corner.depth);
    if (corner.isGrazed(dx, dy, slack)) this.#found.push(corner.node, dx, dy, 0);
  }

  #begin(x: number, y: number, isOnOutline: boolean): void {
    this.#found = [];
    this.#x = x;
    this.#y = y;
    this.#isOnOutline = isOnOutline;
    this.sweep.seen = { left: x, top: y, right: x, bottom: y };
  }

  /** The nearest crossing in each cone, and if `withCorners`, the corners of walls that are nearer still. */
  #listNearest(wedge: Wedge, withCorners: boolean): void {
    const [x, y] = [this.#x, this.#y];
    const nearest = Array<number>(CONES_IN_QUADRANT).fill(Infinity);
    const sighted: Sighted[] = [];
    const offer: Viewer['offer'] = (corner, dx, dy, depth, slope) => {
      const cone = Math.min(Math.floor(((slope + 1) * CONES_IN_QUADRANT) / 2), CONES_IN_QUADRANT - 1);
      if (depth > nearest[cone] || !(corner.isCrossing ? this.#grid.isClear(x, y, dx, dy) : withCorners)) return;
      sighted.push({ corner, dx, dy, depth, cone });
      if (!corner.isCrossing) return;
      nearest[cone] = depth;
      // Short of the lines between cones, which belong to one side only, except at the ends of the quadrant.
      const low = cone === 0 ? -Infinity : (2 * cone) / CONES_IN_QUADRANT - 1 + ROUNDING;
      const high = cone === CONES_IN_QUADRANT - 1 ? Infinity : (2 * cone + 2) / CONES_IN_QUADRANT - 1 - ROUNDING;
      this.sweep.shade(low, high);
    };
    this.sweep.run(x, y, wedge, { offer });
    for (const { corner, dx, dy, depth, cone } of sighted)
      if (depth <= nearest[cone]) this.#found.push(corner.node, dx, dy, 0);
  }
}

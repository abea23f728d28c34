// The corners of the obstacles, inflated by a body's radius. A shortest route bends only at these.

import { angleOf, cosine, sine, TAU } from '../../../math/trig.ts';
import type { Point } from '../../../steer/index.ts';
import type { Outline, Wall } from '../../geometry/outline.ts';

/** The most that a route bends at one corner, in radians. Less hugs the obstacle closer, with more corners. */
const WIDEST_BEND = TAU / 8;
const NARROWEST_BEND = TAU / 32;
/** In body radii: how far a corner may stand off a large circle, so that it does not close the gap beside it. */
const MOST_STANDOFF = 1;
/** Radians. Sides that meet more nearly straight than this have no corner. */
const STRAIGHT = 1e-9;

export interface Corner extends Point {
  /** The outward normals of the inflated outline on either side of it. */
  beforeX: number;
  beforeY: number;
  afterX: number;
  afterY: number;
  /** How far inside the inflated outline a body that touches the obstacle can be. */
  depth: number;
}

/** Corners as columns, since planning scans them all. */
export type Corners = Readonly<Record<keyof Corner, Float64Array>>;

/** Corners round an arc whose outward normal turns from `from` by `turn`. */
function roundArc({ x, y, radius: own }: Wall, from: number, turn: number, radius: number, margin: number): Corner[] {
  const inflated = own + radius + margin;
  // A corner stands off its arc by about inflated · bend² / 8.
  const widest = radius > 0 ? Math.sqrt((8 * radius * MOST_STANDOFF) / inflated) : WIDEST_BEND;
  const count = Math.ceil(turn / Math.min(Math.max(widest, NARROWEST_BEND), WIDEST_BEND) - STRAIGHT);
  const bend = turn / count;
  const distance = inflated / cosine(bend / 2);
  return Array.from({ length: count }, (_, index) => {
    const before = from + index * bend;
    return {
      x: x + distance * cosine(before + bend / 2),
      y: y + distance * sine(before + bend / 2),
      beforeX: cosine(before),
      beforeY: sine(before),
      afterX: cosine(before + bend),
      afterY: sine(before + bend),
      depth: distance - own - radius + margin,
    };
  });
}

/** `margin` is the room to leave beyond the radius. */
export function cornersOf({ walls }: Outline, radius: number, margin: number): Corner[] {
  return walls.flatMap((wall, index) => {
    if (wall.length === 0) return roundArc(wall, 0, TAU, radius, margin);
    const last = walls[(index + walls.length - 1) % walls.length];
    const ahead = last.alongX * wall.alongX + last.alongY * wall.alongY;
    const turn = angleOf(ahead, last.alongX * wall.alongY - last.alongY * wall.alongX);
    return turn > STRAIGHT ? roundArc(wall, angleOf(last.alongY, -last.alongX), turn, radius, margin) : [];
  });
}

export function toColumns(corners: readonly Corner[]): Corners {
  const column = (field: keyof Corner): Float64Array => Float64Array.from(corners, (corner) => corner[field]);
  const normals = {
    beforeX: column('beforeX'),
    beforeY: column('beforeY'),
    afterX: column('afterX'),
    afterY: column('afterY'),
  };
  return { x: column('x'), y: column('y'), depth: column('depth'), ...normals };
}

/**
 * Whether a line through a corner along (dx, dy) only grazes the inflated outline, as a taut route must.
 * The line's other end may lie up to `slack` inside it.
 */
export function grazes(corners: Corners, corner: number, dx: number, dy: number, slack: number): boolean {
  const before = dx * corners.beforeX[corner] + dy * corners.beforeY[corner];
  const after = dx * corners.afterX[corner] + dy * corners.afterY[corner];
  return (before <= slack || after <= slack) && (before >= -slack || after >= -slack);
}

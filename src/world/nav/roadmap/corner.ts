// A place where a route may bend: a node of the roadmap.

import type { Box } from '../../geometry/outline.ts';

export const NO_NODE = -1;

export class Corner {
  readonly x: number;
  readonly y: number;
  /** The outward normals of the inflated outline on either side of it. Zero at a crossing between two speeds. */
  readonly beforeX: number;
  readonly beforeY: number;
  readonly afterX: number;
  readonly afterY: number;
  /** How far inside the inflated outline a body that touches the wall can be. */
  readonly depth: number;

  /** The ground that its links depend on. Undefined while it has none. */
  seen: Box | undefined = undefined;
  /** Where that ground has been edited since. */
  edited: Box[] | undefined = undefined;
  /** Its number among the roadmap's nodes. */
  node = NO_NODE;

  constructor(x: number, y: number, beforeX = 0, beforeY = 0, afterX = 0, afterY = 0, depth = 0) {
    this.x = x;
    this.y = y;
    this.beforeX = beforeX;
    this.beforeY = beforeY;
    this.afterX = afterX;
    this.afterY = afterY;
    this.depth = depth;
  }

  get isCrossing(): boolean {
    return this.beforeX === 0 && this.beforeY === 0;
  }

  /**
   * Whether a line through it along (dx, dy) only grazes the inflated outline, as a taut route must.
   * The line's other end may lie up to `slack` inside that.
   */
  isGrazed(dx: number, dy: number, slack: number): boolean {
    const before = dx * this.beforeX + dy * this.beforeY;
    const after = dx * this.afterX + dy * this.afterY;
    return (before <= slack || after <= slack) && (before >= -slack || after >= -slack);
  }

  isSameAs({ x, y, beforeX, beforeY, afterX, afterY }: Corner): boolean {
    const hasSameBend = beforeX === this.beforeX && beforeY === this.beforeY;
    return x === this.x && y === this.y && hasSameBend && afterX === this.afterX && afterY === this.afterY;
  }
}

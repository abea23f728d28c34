// Which routes the edits of the ground since the last step have a bearing on.

import { MAX_MAGNITUDE } from '../../../scene/limits.ts';
import type { ChangedBox } from '../../geometry/ground-change.ts';
import { type Box, boxAround } from '../../geometry/outline.ts';
import { type Axis, lengthOf, type Space, shortWay } from '../../geometry/space.ts';

/** More edits than this in one step count as one that spans them all. */
export const MOST_EDITS = 32;
/** In radii: how far from a wall a route round it can be. */
const BERTH = 2;

export const EVERYWHERE: ChangedBox = {
  ...{ left: -MAX_MAGNITUDE, top: -MAX_MAGNITUDE, right: MAX_MAGNITUDE, bottom: MAX_MAGNITUDE },
  opens: true,
};

function gapTo(axis: Axis, coordinate: number, low: number, high: number): number {
  return Math.max(Math.abs(shortWay(axis, coordinate - (low + high) / 2)) - (high - low) / 2, 0);
}

function distanceTo(space: Space, { left, top, right, bottom }: Box, x: number, y: number): number {
  return lengthOf(gapTo(space.x, x, left, right), gapTo(space.y, y, top, bottom));
}

export class Edits {
  boxes: readonly ChangedBox[] = [];
  readonly #space: Space;

  constructor(space: Space) {
    this.#space = space;
  }

  get isEmpty(): boolean {
    return this.boxes.length === 0;
  }

  add(more: readonly ChangedBox[]): void {
    const all = [...this.boxes, ...more];
    this.boxes =
      all.length > MOST_EDITS
        ? [{ ...boxAround(all), opens: all.some(({ opens }) => opens) }]
        : all.map(({ left, top, right, bottom, opens }) => ({ left, top, right, bottom, opens }));
  }

  clear(): void {
    if (!this.isEmpty) this.boxes = [];
  }

  /** Whether any may be in the way of a body on one straight leg. */
  areNear(x: number, y: number, dx: number, dy: number, radius: number): boolean {
    const space = this.#space;
    return this.boxes.some(
      ({ left, top, right, bottom }) =>
        gapTo(space.x, x + dx / 2, left, right) <= Math.abs(dx) / 2 + radius * BERTH &&
        gapTo(space.y, y + dy / 2, top, bottom) <= Math.abs(dy) / 2 + radius * BERTH,
    );
  }

  /** How far a body can go from a point before any may be in its way. */
  roomAt(x: number, y: number, radius: number): number {
    let least = Infinity;
    for (const box of this.boxes) least = Math.min(least, distanceTo(this.#space, box, x, y));
    return least - radius * BERTH;
  }

  /** Whether any has opened ground that a route between two points could use and be shorter than `length`. */
  mayShorten(x: number, y: number, toX: number, toY: number, length: number, radius: number): boolean {
    const space = this.#space;
    const most = length + 2 * radius * BERTH;
    return this.boxes.some(
      (box) => box.opens && distanceTo(space, box, x, y) + distanceTo(space, box, toX, toY) <= most,
    );
  }
}

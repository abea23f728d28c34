// A wall as bodies of one radius meet it: the capsule that their centres must stay out of.

import type { Wall } from '../../geometry/outline.ts';
import { lengthOf, type Space, skinAt } from '../../geometry/space.ts';
import { inFirstLap } from './boxes.ts';

/** In the kernel's skins: by how much a body may seem to overlap a wall. It lets one through a gap of its own width. */
export const TOLERANCE = 4;
/** In skins. A line with no width at all could slip along the seam between two obstacles. */
const LEAST_WIDTH = 1e-7;

/** The squared distance from the origin to a segment. */
function squaredDistance(x: number, y: number, dx: number, dy: number): number {
  const share = Math.min(Math.max(-(x * dx + y * dy) / (dx * dx + dy * dy || 1), 0), 1);
  const nearX = x + dx * share;
  const nearY = y + dy * share;
  return nearX * nearX + nearY * nearY;
}

export class Barrier {
  readonly x: number;
  readonly y: number;
  /** A unit vector, for a circle too. */
  readonly alongX: number;
  readonly alongY: number;
  readonly length: number;
  /** The least distance that a body's centre can be from the segment. */
  readonly reach: number;

  constructor(wall: Wall, shiftX: number, shiftY: number, radius: number, space: Space) {
    this.x = wall.x + shiftX;
    this.y = wall.y + shiftY;
    this.alongX = wall.length === 0 ? 1 : wall.alongX;
    this.alongY = wall.alongY;
    this.length = wall.length;
    const extent = wall.length + wall.radius + radius;
    // Every image of a wall must be as wide, since which of them a way is tested against depends on the cells.
    const [x, y] = [inFirstLap(space.x, wall.x), inFirstLap(space.y, wall.y)];
    const skin = skinAt(space, Math.abs(x) + extent, Math.abs(y) + extent);
    this.reach = wall.radius + Math.max(radius - skin * TOLERANCE, skin * LEAST_WIDTH);
  }

  /** How far along the segment its nearest point to a place is. */
  nearestTo(x: number, y: number): number {
    return Math.min(Math.max((x - this.x) * this.alongX + (y - this.y) * this.alongY, 0), this.length);
  }

  distanceTo(x: number, y: number): number {
    const along = this.nearestTo(x, y);
    return lengthOf(x - this.x - along * this.alongX, y - this.y - along * this.alongY);
  }

  /** Whether it stops a move. `clipping` is how much narrower than itself the body counts as. */
  blocks(x: number, y: number, dx: number, dy: number, clipping: number): boolean {
    const { alongX, alongY, length } = this;
    const reach = Math.max(this.reach - clipping, this.reach / 2);
    // In the segment's own frame, where it runs from the origin along the first axis.
    const side = (x - this.x) * alongY - (y - this.y) * alongX;
    const sideways = dx * alongY - dy * alongX;
    const endSide = side + sideways;
    if ((side >= reach && endSide >= reach) || (side <= -reach && endSide <= -reach)) return false;
    const along = (x - this.x) * alongX + (y - this.y) * alongY;
    const onward = dx * alongX + dy * alongY;
    const endAlong = along + onward;
    if (Math.max(along, endAlong) <= -reach || Math.min(along, endAlong) >= length + reach) return false;

    if (side > 0 !== endSide > 0) {
      const crossing = along - (onward * side) / sideways;
      if (crossing >= 0 && crossing <= length) return true;
    }
    if (Math.abs(side) < reach && along >= 0 && along <= length) return true;
    if (Math.abs(endSide) < reach && endAlong >= 0 && endAlong <= length) return true;
    const toStart = squaredDistance(along, side, onward, sideways);
    return Math.min(toStart, squaredDistance(along - length, side, onward, sideways)) < reach * reach;
  }
}

// Wraps an arc, inflated by a body's radius, in a few straight sides. The corners between them are where routes bend.

import type { Box } from '../../geometry/outline.ts';
import { lengthOf, type Space, skinAt } from '../../geometry/space.ts';
import { type Barrier, TOLERANCE } from './barrier.ts';
import { inFirstLap, meetAnywhere, widen } from './boxes.ts';
import { Corner } from './corner.ts';
import type { Arc } from './features.ts';

/** In the kernel's skins: how far from a wall the routes of a point pass. */
export const LEAST_BERTH = 16;
/** The cosines of the most that a route bends at one corner, 45°, and of the least that is worth halving, 1°. */
const WIDEST_BEND = Math.SQRT1_2 - 1e-4;
const NARROWEST_BEND = 0.99985;
/** How far a corner may stand off its arc: the more of these shares of the arc's radius and of the body's. */
const ARC_STANDOFF = 1 / 32;
const BODY_STANDOFF = 1 / 4;
/** The sine of an angle too small to split a bend at. */
const NO_ANGLE = 1e-9;

/** What inflating needs to know of the other walls. */
export interface Surroundings {
  readonly space: Space;
  readonly radius: number;
  isFree(x: number, y: number): boolean;
  /** Calls `visit` for each barrier that may reach into the box, with the shift that brings it there. */
  eachBarrier(box: Box, visit: (barrier: Barrier, shiftX: number, shiftY: number) => void): void;
}

type Normal = readonly [x: number, y: number];

/** The normal half way between two. It holds for a half turn too, where their sum is zero. */
function bisector([fromX, fromY]: Normal, [toX, toY]: Normal): Normal {
  const length = lengthOf(toX - fromX, toY - fromY);
  return [(toY - fromY) / length, (fromX - toX) / length];
}

class Inflation {
  readonly corners: Corner[] = [];
  readonly #arc: Arc;
  readonly #around: Surroundings;
  readonly #wanted: Box | undefined;
  readonly #skin: number;
  /** From the arc's centre to the body's. */
  readonly #reach: number;

  constructor(arc: Arc, around: Surroundings, wanted: Box | undefined) {
    const extent = arc.radius + around.radius;
    this.#arc = arc;
    this.#around = around;
    this.#wanted = wanted;
    const [x, y] = [inFirstLap(around.space.x, arc.x), inFirstLap(around.space.y, arc.y)];
    this.#skin = skinAt(around.space, Math.abs(x) + extent, Math.abs(y) + extent);
    this.#reach = arc.radius + Math.max(around.radius, this.#skin * LEAST_BERTH);
  }

  wrap(from: Normal, to: Normal): void {
    const { x, y, radius } = this.#arc;
    const reach = this.#reach;
    const cosine = from[0] * to[0] + from[1] * to[1];
    const distance = reach * Math.sqrt(2 / (1 + cosine));
    if (cosine < WIDEST_BEND || distance - reach > Math.max((reach - radius) * BODY_STANDOFF, reach * ARC_STANDOFF)) {
      this.#split(from, bisector(from, to), to);
      return;
    }
    const cornerX = x + ((from[0] + to[0]) * reach) / (1 + cosine);
    const cornerY = y + ((from[1] + to[1]) * reach) / (1 + cosine);
    const halfSide = reach * Math.sqrt(Math.max(1 - cosine, 0) / (1 + cosine));
    const box = widen({ left: cornerX, top: cornerY, right: cornerX, bottom: cornerY }, halfSide + this.#skin);
    const { space } = this.#around;
    if (this.#wanted && !meetAnywhere(space, box, this.#wanted)) return;

    const pinch = this.#pinch(from, to, distance, box);
    if (pinch) this.#split(from, pinch, to);
    else if (this.#around.isFree(cornerX, cornerY)) {
      const depth = distance - radius - this.#around.radius + this.#skin * LEAST_BERTH;
      this.corners.push(new Corner(inFirstLap(space.x, cornerX), inFirstLap(space.y, cornerY), ...from, ...to, depth));
    } else if (cosine < NARROWEST_BEND && (this.#isFreeAt(from) || this.#isFreeAt(to))) {
      // Another wall cuts the arc here. A body in the notch between them needs corners that lead out of it.
      this.#split(from, bisector(from, to), to);
    }
  }

  #split(from: Normal, middle: Normal, to: Normal): void {
    this.wrap(from, middle);
    this.wrap(middle, to);
  }

  #isFreeAt([x, y]: Normal): boolean {
    return this.#around.isFree(this.#arc.x + x * this.#reach, this.#arc.y + y * this.#reach);
  }

  /**
   * The way to the nearest wall that leaves room for the body, but not for a corner `distance` out. A side that faces
   * it keeps the gap open.
   */
  #pinch(from: Normal, to: Normal, distance: number, box: Box): Normal | undefined {
    let narrowest = distance;
    let pinch: Normal | undefined;
    this.#around.eachBarrier(box, (barrier, shiftX, shiftY) => {
      const [x, y] = [this.#arc.x - shiftX, this.#arc.y - shiftY];
      const along = barrier.nearestTo(x, y);
      const dx = barrier.x + along * barrier.alongX - x;
      const dy = barrier.y + along * barrier.alongY - y;
      const away = lengthOf(dx, dy);
      const room = away - barrier.reach;
      if (room > narrowest || room < this.#reach - this.#skin * TOLERANCE) return;
      const normal: Normal = [dx / away, dy / away];
      const isAfter = from[0] * normal[1] - from[1] * normal[0] > NO_ANGLE;
      if (!isAfter || normal[0] * to[1] - normal[1] * to[0] <= NO_ANGLE) return;
      // Of two as near, the same one must win whichever was built first.
      if (room === narrowest && pinch && (normal[0] - pinch[0] || normal[1] - pinch[1]) > 0) return;
      [narrowest, pinch] = [room, normal];
    });
    return pinch;
  }
}

/** The corners of an arc where a body fits. With `wanted`, it may leave out those that are not in that box. */
export function inflate(arc: Arc, around: Surroundings, wanted?: Box): Corner[] {
  const inflation = new Inflation(arc, around, wanted);
  inflation.wrap([arc.fromX, arc.fromY], [arc.toX, arc.toY]);
  return inflation.corners;
}

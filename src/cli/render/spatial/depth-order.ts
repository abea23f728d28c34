// What hides what. The distance of its centre will not do for a large obstacle: a floor lies behind all that is on it.

import Flatbush from 'flatbush';
import { AXES, dot, mix, type Triple } from '../../../math/spatial/triple.ts';
import type { View } from './view.ts';

/** All within `radius` of a box. A sphere's box is a point, and a box has no radius. */
export interface Solid {
  readonly low: Triple;
  readonly high: Triple;
  readonly radius: number;
}

/** The least and the most that a solid reaches along a unit vector. */
export function spanOf({ low, high, radius }: Solid, along: Triple): [least: number, most: number] {
  let [least, most] = [-radius, radius];
  for (const axis of AXES) {
    least += Math.min(low[axis] * along[axis], high[axis] * along[axis]);
    most += Math.max(low[axis] * along[axis], high[axis] * along[axis]);
  }
  return [least, most];
}

/** Whether some line along `out` meets both. Exact for two spheres or two boxes. Beside a box, a sphere is a cube. */
function overlap(a: Solid, b: Solid, out: Triple): boolean {
  const low = mix(a.low, 1, b.high, -1);
  const high = mix(a.high, 1, b.low, -1);
  const reach = a.radius + b.radius;
  if (AXES.every((axis) => low[axis] === high[axis])) return dot(low, low) - dot(low, out) ** 2 < reach * reach;
  let [enter, leave] = [-Infinity, Infinity];
  for (const axis of AXES) {
    const [from, to] = [(low[axis] - reach) / out[axis], (high[axis] + reach) / out[axis]];
    enter = Math.max(enter, Math.min(from, to));
    leave = Math.min(leave, Math.max(from, to));
  }
  return enter < leave;
}

/** Whether `a` is on the viewer's side of a plane that parts them. If they intersect, the plane that nearly does. */
function isNearer(a: Solid, b: Solid, out: Triple): boolean {
  let [apart, widest, acrossWidest] = [0, -Infinity, 0];
  for (const axis of AXES) {
    const [above, below] = [a.low[axis] - b.high[axis], b.low[axis] - a.high[axis]];
    const gap = Math.max(above, below);
    const toward = Math.sign(above - below) * out[axis];
    apart += Math.max(0, gap) * toward;
    if (gap > widest && out[axis] !== 0) [widest, acrossWidest] = [gap, toward];
  }
  return (apart || acrossWidest) > 0;
}

/** Obstacles in the order in which to draw them, and the place of anything else in that order. */
export class DepthOrder<Item extends Solid> {
  readonly sorted: Item[] = [];
  readonly #view: View;
  readonly #items: Item[];
  readonly #index: Flatbush | undefined;
  /** Each item's index in `sorted`. */
  readonly #places: number[] = [];

  constructor(items: readonly Item[], view: View) {
    this.#view = view;
    // Where solids hide each other in a ring, no order is right, and this one decides.
    this.#items = [...items].sort((a, b) => spanOf(a, view.out)[0] - spanOf(b, view.out)[0]);
    if (items.length === 0) return;
    this.#index = new Flatbush(items.length);
    for (const item of this.#items) this.#index.add(...this.#boundsOf(item));
    this.#index.finish();
    this.#sort();
  }

  /** How many of `sorted` to draw before `solid`: all up to the first that hides any of it. */
  placeOf(solid: Solid): number {
    let place = this.sorted.length;
    for (const index of this.#index?.search(...this.#boundsOf(solid)) ?? []) {
      if (this.#places[index] < place && this.#hides(this.#items[index], solid)) place = this.#places[index];
    }
    return place;
  }

  /** A topological sort, depth first: each comes after all that it hides. */
  #sort(): void {
    const items = this.#items;
    const isMet = new Uint8Array(items.length);
    const open = (index: number): { index: number; near: number[] } => {
      isMet[index] = 1;
      return { index, near: this.#index?.search(...this.#boundsOf(items[index]), (other) => !isMet[other]) ?? [] };
    };
    for (const first of items.keys()) {
      const stack = isMet[first] ? [] : [open(first)];
      while (stack.length > 0) {
        const { index, near } = stack[stack.length - 1];
        const next = near.pop();
        if (next === undefined) {
          this.#places[index] = this.sorted.push(items[index]) - 1;
          stack.pop();
        } else if (!isMet[next] && this.#hides(items[index], items[next])) stack.push(open(next));
      }
    }
  }

  #hides(a: Solid, b: Solid): boolean {
    return isNearer(a, b, this.#view.out) && overlap(a, b, this.#view.out);
  }

  #boundsOf(solid: Solid): [number, number, number, number] {
    const [left, right] = spanOf(solid, this.#view.right);
    const [top, bottom] = spanOf(solid, this.#view.down);
    return [left, top, right, bottom];
  }
}

import type { ResolvedScene } from '../world/index.ts';
import type { Rect } from './renderer.ts';

/** The frame settles at this many times the group's size... */
const ROOM = 1.6;
/** ...and never lets an agent nearer its edge than this share of the group's size. */
const MARGIN = 0.05;
/** A small group is still shown with the ground that it covers in this many steps, or this many of its radii. */
const LEAST_STEPS = 150;
const LEAST_RADII = 30;
/** Steps in which the frame closes most of the way to where it should be. Steps, unlike seconds, suit any units. */
const PAN_STEPS = 20;
const ZOOM_STEPS = 120;

type Span = { start: number; length: number };
/** A box round every agent at `time`, in steps. `least` is the shortest side to show them in. */
export type Bounds = { left: number; right: number; top: number; bottom: number; time: number; least: number };

/** A world, and where its agents are. */
export type Group = {
  readonly world: { readonly scene: ResolvedScene; readonly steps: number };
  /** `undefined` if there are none, and `null` while that is not yet known. */
  bounds(): Bounds | undefined | null;
};

/** For agents of some radius that move `stride` in a step. */
export function leastSideFor(stride: number, radius: number): number {
  return Math.max(stride * LEAST_STEPS, radius * LEAST_RADII);
}

/** Eases a span toward `length` round `low` to `high`, then moves and stretches it as little as will hold them. */
function approach(span: Span, low: number, high: number, length: number, steps: number): Span {
  const ease = (from: number, to: number, period: number): number => to + (from - to) * Math.exp(-steps / period);
  const middle = ease(span.start + span.length / 2, (low + high) / 2, PAN_STEPS);
  const eased = Math.max(ease(span.length, length, ZOOM_STEPS), high - low);
  return { start: Math.min(low, Math.max(middle - eased / 2, high - eased)), length: eased };
}

/** The part of an open world to show: it holds every agent, and glides after them as the world runs. */
export class GroupFrame {
  rect: Rect;
  readonly #group: Group;
  #time = -Infinity;

  constructor(group: Group) {
    const { width, height } = group.world.scene;
    this.#group = group;
    this.rect = { x: 0, y: 0, width, height };
    this.update();
  }

  update(): void {
    const { world } = this.#group;
    const bounds = this.#group.bounds();
    // Agents that are placed later in an empty world must not make the picture jump.
    if (bounds === undefined && this.#time === -Infinity) this.#time = world.steps;
    if (!bounds) return;
    const { left, right, top, bottom, time } = bounds;
    const { width, height } = world.scene;
    const extent = Math.max(right - left, bottom - top);
    const side = Math.min(width, height);
    const least = Math.max(Math.min(bounds.least, side), extent / 2) || side;
    const margin = MARGIN * Math.max(extent, least);
    const steps = Math.max(0, time - this.#time);
    this.#time = time;
    const along = (span: Span, low: number, high: number): Span =>
      approach(span, low - margin, high + margin, Math.max(least, ROOM * (high - low)), steps);
    const across = along({ start: this.rect.x, length: this.rect.width }, left, right);
    const down = along({ start: this.rect.y, length: this.rect.height }, top, bottom);
    this.rect = { x: across.start, y: down.start, width: across.length, height: down.length };
  }
}

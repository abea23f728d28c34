// How large agents are drawn.

import type { Look } from './looks.ts';
import type { Projection } from './projection.ts';
import type { Shape } from './renderer.ts';

/** A default size is this share of the gap between evenly spread agents... */
const SIZE_OF_GAP = 0.27;
/** ...and at most this share of the picture's mean side. */
const SIZE_OF_PICTURE = 0.016;
/** Zooming in makes that limit at most this many times larger. */
const MOST_GROWTH = 1.5;
/** A disc looks much heavier than a dart of the same size. */
const SHAPE_WEIGHT: Record<Shape, number> = { dart: 1, disc: 0.5 };
/** Pixels. Anything smaller would flicker or vanish. */
export const MIN_SIZE = 0.9;

/** In pixels, from the centre to the tip, for a species of `count` agents. It may be less than MIN_SIZE. */
export function sizeOf({ shape, size }: Look, count: number, { scale, span, zoom }: Projection): number {
  if (size !== undefined) return size * scale;
  const share = Math.min(SIZE_OF_PICTURE * Math.min(1, MOST_GROWTH / zoom), SIZE_OF_GAP / Math.sqrt(count));
  return share * SHAPE_WEIGHT[shape] * span;
}

/** Whether a species is too small to have a shape, and so numerous that dots of MIN_SIZE would run together. */
export function isHaze(look: Look, count: number, projection: Projection): boolean {
  return Math.max(sizeOf(look, count, projection), (SIZE_OF_GAP * projection.span) / Math.sqrt(count)) < MIN_SIZE;
}

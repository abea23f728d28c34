// Dots fixed to the ground of an open world, without which a followed flock would seem to stand still.

import type { Pixel, Projection } from './projection.ts';

export const GRID_COLOR = 'rgb(128 144 176 / 0.35)';
/** CSS pixels. */
export const GRID_DOT_SIZE = 1.2;
/** There are between this many and twice as many dots along the canvas's longer side. */
const GRID_DOTS = 12;

/** In pixels. */
export function gridGap({ scale, area }: Projection): number {
  return scale * 2 ** Math.floor(Math.log2(Math.max(area.width, area.height) / scale / GRID_DOTS));
}

export function* gridDots(projection: Projection): Generator<Pixel> {
  const { offsetX, offsetY, area } = projection;
  const gap = gridGap(projection);
  for (let y = offsetY % gap; y < area.height; y += gap) {
    for (let x = offsetX % gap; x < area.width; x += gap) yield [x, y];
  }
}

import { dot, type Triple } from '../../../math/spatial/triple.ts';
import type { Pixel, Projection } from '../../../view/projection.ts';
import type { View } from './view.ts';

/** Takes points of the world to pixels. The world's origin lands on the camera's offset. */
export interface Lens extends View, Projection {}

export function pixelOf({ right, down, scale, offsetX, offsetY }: Lens, point: Triple): Pixel {
  return [dot(point, right) * scale + offsetX, dot(point, down) * scale + offsetY];
}

/** `camera` is aimed at the world's projection as at a 2D world, whose corner is at `left` and `top` in the view. */
export function lensOf(view: View, camera: Projection, left: number, top: number): Lens {
  const { scale, offsetX, offsetY } = camera;
  return { ...view, ...camera, offsetX: offsetX - left * scale, offsetY: offsetY - top * scale };
}

import type { World } from '../../world/index.ts';
import { rowsById } from '../recording.ts';

/** Floats for each agent: x, y, and the heading as a unit vector. */
export const STRIDE = 4;

/** One array for each species, in order of id, so that an agent has the same place in every frame. */
export type Frame = Float32Array[];

export function captureFrame(world: World): Frame {
  return Object.keys(world.scene.species).map((name) => {
    const { id, x, y, hx, hy } = world.columns(name);
    const data = new Float32Array(id.length * STRIDE);
    rowsById(id).forEach((row, index) => {
      const at = index * STRIDE;
      data[at] = x[row];
      data[at + 1] = y[row];
      data[at + 2] = hx[row];
      data[at + 3] = hy[row];
    });
    return data;
  });
}

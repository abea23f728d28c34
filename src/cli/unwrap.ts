import { type WorldFrame, wrapOf } from '../lab/frames.ts';
import type { AnyScene } from '../scene/index.ts';

const AXES = [
  ['x', 'vx', 'width'],
  ['y', 'vy', 'height'],
  ['z', 'vz', 'depth'],
] as const;

/**
 * Follows agents across the edges of a wrapped world. It must be given each species at the start and after every step.
 * `agents` is how many the world has. A command adds and removes none, so their ids are the numbers below that.
 */
export function unwrapper(scene: AnyScene, agents: number): (frame: WorldFrame) => WorldFrame {
  const wrap = wrapOf(scene);
  const latestById = AXES.map(() => new Float64Array(agents).fill(Number.NaN));
  return (frame) => {
    const unwrapped = { ...frame };
    for (const [index, [axis, velocityAxis, side]] of AXES.entries()) {
      const [positions, velocities, size] = [frame[axis], frame[velocityAxis], wrap?.[side]];
      if (!positions || !velocities || !size) continue;
      const latest = latestById[index];
      const column = new Float64Array(frame.count);
      for (let row = 0; row < frame.count; row++) {
        const id = frame.id[row];
        // The velocity picks the image, so an agent may cross over half the world in a step. At the start this is NaN.
        const crossings = Math.round((latest[id] + velocities[row] * scene.dt - positions[row]) / size);
        column[row] = positions[row] + size * (crossings || 0);
        latest[id] = column[row];
      }
      unwrapped[axis] = column;
    }
    return unwrapped;
  };
}

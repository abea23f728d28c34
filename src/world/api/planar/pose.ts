import { angleOf, wrapAngle } from '../../../math/trig.ts';
import { confine } from '../../geometry/space.ts';
import { Field } from '../../kernel/generated.ts';
import { glideOf } from '../../store/glide.ts';
import type { Poses } from '../../types.ts';
import { placeOf, slotOf } from '../agent.ts';
import { type Home, isRemoved } from '../place.ts';
import { fillPoses } from '../poses.ts';
import type { PlanarHandle } from './agent.ts';

type Pose = { x: number; y: number; heading: number };

/** In the order of the kernel's `poseRows`. */
export const POSE_PARTS = ['x', 'y', 'heading'] as const;

/** Where a live row was when the share `lag` of the last step was still to go. */
function poseAt({ engine, population: { table } }: Home, row: number, lag: number): Pose {
  const { space, dt } = engine.store;
  const glide = glideOf(table, row);
  const heading = angleOf(table.get(Field.Hx, row), table.get(Field.Hy, row));
  return {
    x: confine(space.x, table.get(Field.X, row) - table.get(Field.Vx, row) * dt * lag * glide.x),
    y: confine(space.y, table.get(Field.Y, row) - table.get(Field.Vy, row) * dt * lag * glide.y),
    heading: wrapAngle(heading - table.get(Field.Turn, row) * lag * glide.heading),
  };
}

export function poseOf(agent: PlanarHandle, lag: number): Pose {
  const place = placeOf(agent);
  if (isRemoved(place)) return { x: agent.x, y: agent.y, heading: agent.heading };
  return poseAt(place, place.population.table.rowOf(slotOf(agent)), lag);
}

export function posesOf(home: Home, lag: number): Poses {
  const { table } = home.population;
  const poses = fillPoses(home, POSE_PARTS, lag);
  const { x, y, heading } = poses;
  for (const [slot] of table.glidingAxes) {
    const row = table.rowOf(slot);
    ({ x: x[row], y: y[row], heading: heading[row] } = poseAt(home, row, lag));
  }
  return poses;
}

// Where to draw a 3D agent. kernel/motion/poses.ts does the same for whole species.

import { cosine, sine } from '../../../math/trig.ts';
import type { Point } from '../../../steer/spatial/types.ts';
import { cross, dot, mix, unitOf } from '../../../steer/spatial/vector.ts';
import { confine } from '../../geometry/space.ts';
import { Field } from '../../kernel/generated.ts';
import type { Poses, World } from '../../spatial/types.ts';
import { glideOf } from '../../store/glide.ts';
import { fieldOf, placeOf, slotOf } from '../agent.ts';
import { type Home, isRemoved } from '../place.ts';
import { fillPoses } from '../poses.ts';
import { type SpatialHandle, vectorOf } from './agent.ts';
import { rotated, uprightOf } from './direction.ts';

type Pose = ReturnType<World['pose']>;

/** In the order of the kernel's `poseRows`. */
export const POSE_PARTS = ['x', 'y', 'z', 'hx', 'hy', 'hz', 'ux', 'uy', 'uz'] as const;

function topOf(direction: Point, up: Point, roll: number): Point {
  const upright = uprightOf(direction, up);
  return roll === 0 ? upright : mix(upright, cosine(roll), cross(direction, upright), sine(roll));
}

/** Where a live row was when the share `lag` of the last step was still to go. */
function poseAt({ engine, population: { table } }: Home, row: number, lag: number): Pose {
  const { space, dt } = engine.store;
  const glide = glideOf(table, row);
  const get = (field: number): number => table.get(field, row);
  const now = { x: get(Field.Hx), y: get(Field.Hy), z: get(Field.Hz) };
  const turn = { x: get(Field.TurnX), y: get(Field.TurnY), z: get(Field.TurnZ) };
  const share = lag * glide.heading;
  const axis = share > 0 && unitOf(turn);
  const direction = axis ? rotated(now, axis, -share * dot(axis, turn)) : now;
  return {
    x: confine(space.x, get(Field.X) - get(Field.Vx) * dt * lag * glide.x),
    y: confine(space.y, get(Field.Y) - get(Field.Vy) * dt * lag * glide.y),
    z: confine(space.z, get(Field.Z) - get(Field.Vz) * dt * lag * glide.z),
    direction,
    up: topOf(direction, engine.scene.up as Point, get(Field.Roll) - get(Field.Rolled) * share),
  };
}

/** `up` is the scene's, which a removed agent no longer knows. */
export function poseOf(agent: SpatialHandle, lag: number, up: Point): Pose {
  const place = placeOf(agent);
  if (!isRemoved(place)) return poseAt(place, place.population.table.rowOf(slotOf(agent)), lag);
  const direction = vectorOf(agent, Field.Hx);
  return { ...vectorOf(agent, Field.X), direction, up: topOf(direction, up, fieldOf(agent, Field.Roll)) };
}

export function posesOf(home: Home, lag: number): Poses {
  const { table } = home.population;
  const poses = fillPoses(home, POSE_PARTS, lag);
  const { x, y, z, hx, hy, hz, ux, uy, uz } = poses;
  for (const [slot] of table.glidingAxes) {
    const row = table.rowOf(slot);
    const pose = poseAt(home, row, lag);
    ({ x: x[row], y: y[row], z: z[row] } = pose);
    ({ x: hx[row], y: hy[row], z: hz[row] } = pose.direction);
    ({ x: ux[row], y: uy[row], z: uz[row] } = pose.up);
  }
  return poses;
}

import { angleOf, wrapAngle } from '../../math/trig.ts';
import { confine } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { glideOf } from '../store/glide.ts';
import { type Handle, type Home, placeOf, slotOf } from './agent.ts';

type Pose = { x: number; y: number; heading: number };

/** Where a live row was when the share `lag` of the last step was still to go. */
export function poseAt({ engine, population: { table } }: Home, row: number, lag: number): Pose {
  const { space, dt } = engine.store;
  const glide = glideOf(table, row);
  const heading = angleOf(table.get(Field.Hx, row), table.get(Field.Hy, row));
  return {
    x: confine(space.x, table.get(Field.X, row) - table.get(Field.Vx, row) * dt * lag * glide.x),
    y: confine(space.y, table.get(Field.Y, row) - table.get(Field.Vy, row) * dt * lag * glide.y),
    heading: wrapAngle(heading - table.get(Field.Turn, row) * lag * glide.heading),
  };
}

export function poseOf(agent: Handle, lag: number): Pose {
  const place = placeOf(agent);
  if ('values' in place) return { x: agent.x, y: agent.y, heading: agent.heading };
  return poseAt(place, place.population.table.rowOf(slotOf(agent)), lag);
}

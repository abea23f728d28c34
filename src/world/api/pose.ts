import { wrapAngle } from '../../math/trig.ts';
import { confine } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { glideOf } from '../store/glide.ts';
import { type Handle, placeOf, slotOf } from './agent.ts';

/** Where an agent was when the share `lag` of the last step was still to go. */
export function poseOf(agent: Handle, lag: number): { x: number; y: number; heading: number } {
  const { x, y, heading, vx, vy } = agent;
  const place = placeOf(agent);
  if ('values' in place) return { x, y, heading };
  const { space, dt } = place.engine.store;
  const { table } = place.population;
  const row = table.rowOf(slotOf(agent));
  const glide = glideOf(table, row);
  return {
    x: confine(space.x, x - vx * dt * lag * glide.x),
    y: confine(space.y, y - vy * dt * lag * glide.y),
    heading: wrapAngle(heading - table.get(Field.Turn, row) * lag * glide.heading),
  };
}

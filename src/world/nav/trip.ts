import type { Engine } from '../step/engine.ts';
import type { Population } from '../store/population.ts';
import type { Route } from './routes/route.ts';

/** In the kernel's skins: f32 positions can get no closer to a point than about this. */
const ROUNDING = 4;

/** The bits of the Told column. Each event fires once for a goal, however often the agent is pushed off it. */
export const TOLD = { arrived: 1, stuck: 2 } as const;

/** A species' goTo rule. */
export interface Trip {
  x?: number;
  y?: number;
  within: number;
}

/** Whether an agent with `left` to go, and moving at `pace`, is at the end of its route and can stay there. */
export function hasReached(engine: Engine, population: Population, route: Route, left: number, pace: number): boolean {
  const { radius, minSpeed, acceleration } = population.settings;
  const { dt } = engine.scene;
  const { within } = population.plan.trip as Trip;
  if (minSpeed > 0) return left <= Math.max(within, radius, minSpeed * dt, pace * dt);
  const close = within + route.skin * ROUNDING;
  return left <= close && pace <= acceleration * dt;
}

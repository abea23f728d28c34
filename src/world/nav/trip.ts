import type { ResolvedRuleOf } from '../../scene/index.ts';
import type { Population } from '../store/population.ts';
import type { Route } from './routes/route.ts';

/** In the kernel's skins: f32 positions can get no closer to a point than about this. */
const ROUNDING = 4;

/** The goTo rule of a species that has one. */
export function tripOf({ plan }: Population): ResolvedRuleOf<'goTo'> {
  return plan.navigated?.source as ResolvedRuleOf<'goTo'>;
}

/** Whether an agent with `left` to go, and moving at `pace`, is at the end of its route and can stay there. */
export function hasReached(population: Population, dt: number, route: Route, left: number, pace: number): boolean {
  const { radius, minSpeed, acceleration } = population.settings;
  const { within } = tripOf(population);
  if (minSpeed > 0) return left <= Math.max(within, radius, minSpeed * dt, pace * dt);
  const close = within + route.skin * ROUNDING;
  return left <= close && pace <= acceleration * dt;
}

import type { ResolvedRuleOf } from '../../scene/index.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import { type JourneyColumns, journeyColumns } from './columns.ts';
import type { RouteCache } from './routes/cache.ts';
import { Aim, type Route } from './routes/route.ts';

/** In the kernel's skins: f32 positions can get no closer to a point than about this. */
const ROUNDING = 4;

/** The agents of one species with a goTo rule. It holds views of their columns, so it serves until the next resize. */
export class Travellers {
  protected readonly store: Store;
  protected readonly routes: RouteCache;
  protected readonly population: Population;
  protected readonly rule: ResolvedRuleOf<'goTo'>;
  protected readonly rows: JourneyColumns;
  /** For one agent at a time. */
  protected readonly aim = new Aim();

  /** `copy` says whether it works on the sorted rows or the live ones. */
  constructor(store: Store, routes: RouteCache, population: Population, copy: 'sorted' | 'live') {
    this.store = store;
    this.routes = routes;
    this.population = population;
    this.rule = population.plan.navigated?.source as ResolvedRuleOf<'goTo'>;
    this.rows = journeyColumns(population, copy);
  }

  /** Whether an agent with `left` to go, and moving at `pace`, is at the end of its route and can stay there. */
  protected hasReached(route: Route, left: number, pace: number): boolean {
    const { radius, minSpeed, acceleration } = this.population.settings;
    const { within } = this.rule;
    const { dt } = this.store;
    if (minSpeed > 0) return left <= Math.max(within, radius, minSpeed * dt, pace * dt);
    return left <= within + route.skin * ROUNDING && pace <= acceleration * dt;
  }
}

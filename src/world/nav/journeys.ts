import { errorAt } from '../../scene/errors.ts';
import { MAX_ROUTE_CORNERS } from '../../scene/limits.ts';
import type { Terrain } from '../geometry/terrain.ts';
import { Field, Journey, JourneyField } from '../kernel/generated.ts';
import type { Engine } from '../step/engine.ts';
import type { Population } from '../store/population.ts';
import { Aimer } from './aim.ts';
import { type News, Reviewer } from './review.ts';
import { RouteCache } from './routes/cache.ts';
import { UNPLANNED } from './routes/route.ts';
import { inflatedCorners } from './routes/visibility-graph.ts';
import { TOLD } from './trip.ts';

/** Leads the agents that have a goTo rule. All that it knows of them is in their columns. */
export class Journeys {
  /** What the last step brought. */
  readonly news: News[] = [];
  readonly #engine: Engine;
  readonly #travellers: readonly Population[];
  #routes: RouteCache;
  /** For each of the travellers, made when next needed. */
  #aimers: Aimer[] | undefined;
  #reviewers: Reviewer[] | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#travellers = engine.populations.filter(({ plan }) => plan.trip);
    this.#routes = new RouteCache(engine);
  }

  aim(population: Population, first: number, end: number): void {
    this.#aimers ??= this.#travellers.map((each) => new Aimer(this.#engine, this.#routes, each));
    this.#aimers[this.#travellers.indexOf(population)].aimRows(first, end);
  }

  review(): void {
    if (this.#travellers.length === 0) return;
    this.#reviewers ??= this.#travellers.map((each) => new Reviewer(this.#engine, this.#routes, each));
    const reviewers = this.#reviewers;
    this.news.length = 0;
    for (let index = 0; index < reviewers.length; index++) reviewers[index].survey();
    for (let index = 0; index < reviewers.length; index++) reviewers[index].reviewRows(this.news);
    this.#routes.dropUnused();
  }

  /** Refuses obstacles whose routes would take minutes to find: the time grows with the square of the corners. */
  checkCorners(terrain: Terrain): void {
    const { heap, space } = this.#engine;
    let corners = 0;
    for (const radius of new Set(this.#travellers.map(({ settings }) => settings.radius))) {
      corners += inflatedCorners(heap.kernel, space, terrain, radius).length;
      if (corners <= MAX_ROUTE_CORNERS) continue;
      const problem = `The obstacles bring the corners that the routes of goTo must join to ${corners}`;
      throw errorAt('obstacles', `${problem}; a world can have at most ${MAX_ROUTE_CORNERS}. Merge those that touch.`);
    }
  }

  /** Call when the columns have moved. */
  dropViews(): void {
    this.#aimers = undefined;
    this.#reviewers = undefined;
  }

  /** Forgets every route, after the obstacles have changed. */
  replan(): void {
    this.#routes = new RouteCache(this.#engine);
    this.dropViews();
    for (const { table } of this.#travellers) {
      table.floats(Field.FirstState + JourneyField.Waypoint).fill(UNPLANNED);
      const told = table.floats(Field.FirstState + JourneyField.Told);
      const journey = table.floats(Field.FirstState + JourneyField.Journey);
      // New walls can shut in one that had got free, which is news again.
      for (let row = 0; row < told.length; row++) if (journey[row] === Journey.Travelling) told[row] &= ~TOLD.stuck;
      table.isSorted = false;
    }
  }
}

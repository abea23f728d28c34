import { Journey } from '../kernel/generated.ts';
import type { Ground } from '../store/ground.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import type { Agent } from '../types.ts';
import { Aimer } from './aim.ts';
import { fieldOf, TOLD } from './columns.ts';
import type { JourneyEvent, Navigator } from './navigator.ts';
import { Reviewer } from './review.ts';
import { RouteCache } from './routes/cache.ts';
import { UNPLANNED } from './routes/route.ts';

const JOURNEYS: Record<number, Agent['journey']> = {
  [Journey.None]: 'none',
  [Journey.Travelling]: 'moving',
  [Journey.Stalled]: 'stuck',
  [Journey.Sealed]: 'stuck',
  [Journey.Arrived]: 'arrived',
};

/** One of each for every species that travels. They hold views of its columns, as they were after `resizes`. */
interface Views {
  readonly resizes: number;
  readonly aimers: readonly Aimer[];
  readonly reviewers: readonly Reviewer[];
}

/** The navigator that leads agents along the shortest routes of a visibility graph. */
export class Journeys implements Navigator {
  readonly events: JourneyEvent[] = [];
  readonly #store: Store;
  readonly #ground: Ground;
  readonly #travellers: readonly Population[];
  #routes: RouteCache;
  #views: Views | undefined;

  constructor(store: Store, ground: Ground) {
    this.#store = store;
    this.#ground = ground;
    this.#travellers = store.populations.filter(({ plan }) => plan.navigated);
    this.#routes = new RouteCache(store, ground);
  }

  aim(population: Population, first: number, end: number): void {
    if (!population.plan.navigated) return;
    this.#currentViews().aimers[this.#travellers.indexOf(population)].aimRows(first, end);
  }

  review(): void {
    if (this.#travellers.length === 0) return;
    const { reviewers } = this.#currentViews();
    this.events.length = 0;
    for (let index = 0; index < reviewers.length; index++) reviewers[index].tallyGoals();
    for (let index = 0; index < reviewers.length; index++) reviewers[index].reviewRows(this.events);
    this.#routes.dropUnused();
  }

  journeyOf(population: Population, row: number): Agent['journey'] {
    return population.plan.navigated ? JOURNEYS[population.table.get(fieldOf(population, 'journey'), row)] : 'none';
  }

  groundChanged(): void {
    this.#routes = new RouteCache(this.#store, this.#ground);
    this.#views = undefined;
    for (const population of this.#travellers) {
      const { table } = population;
      table.floats(fieldOf(population, 'waypoint')).fill(UNPLANNED);
      const told = table.floats(fieldOf(population, 'told'));
      const journey = table.floats(fieldOf(population, 'journey'));
      // New walls can shut in one that had got free, which is news again.
      for (let row = 0; row < told.length; row++) if (journey[row] === Journey.Travelling) told[row] &= ~TOLD.stuck;
      table.isSorted = false;
    }
  }

  #currentViews(): Views {
    return this.#views?.resizes === this.#store.resizes ? this.#views : this.#renewViews();
  }

  #renewViews(): Views {
    this.#views = {
      resizes: this.#store.resizes,
      aimers: this.#travellers.map((each) => new Aimer(this.#store, this.#routes, each, 'sorted')),
      reviewers: this.#travellers.map((each) => new Reviewer(this.#store, this.#routes, each, 'live')),
    };
    return this.#views;
  }
}

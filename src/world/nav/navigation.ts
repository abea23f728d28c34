import { type PlannedRule, pairRules } from '../../plan/index.ts';
import type { ResolvedObstacle } from '../../scene/index.ts';
import type { Point } from '../../steer/index.ts';
import type { ChangedBox } from '../geometry/ground-change.ts';
import type { PlanarGround } from '../store/planar/ground.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import type { Route } from '../types.ts';
import { Detours } from './detours.ts';
import { Journeys, journeyOf, modeChanged, quarryOf, setQuarry } from './goto/journeys.ts';
import type { JourneyEvent, Locate, Navigator } from './navigator.ts';
import { Roadmaps } from './roadmap/roadmaps.ts';
import { findRoute } from './roadmap/route.ts';
import { Dispatcher } from './trips/dispatcher.ts';
import { Edits, EVERYWHERE } from './trips/edits.ts';
import { RouteGuide, type Services } from './trips/route-guide.ts';
import { restoreTrips, saveTrips } from './trips/saved.ts';

/** The navigator that leads agents along the shortest routes of a visibility graph. */
export class Navigation implements Navigator {
  readonly events: JourneyEvent[] = [];
  readonly journeyOf = journeyOf;
  readonly quarryOf = quarryOf;
  readonly setQuarry = setQuarry;
  readonly modeChanged = modeChanged;
  readonly #services: Services;
  readonly #roadmaps: Roadmaps;
  /** One for each rule that needs routes. */
  readonly #guides = new Map<PlannedRule, RouteGuide>();
  readonly #detours = new Map<PlannedRule, Detours>();
  readonly #journeys: Journeys;
  /** Whether no rule needs routes. A small world's step is so short that even going through the motions would show. */
  readonly #isIdle: boolean;

  constructor(store: Store, ground: PlanarGround, locate: Locate) {
    this.#services = { store, dispatcher: new Dispatcher(), edits: new Edits(store.space) };
    this.#roadmaps = new Roadmaps(ground);
    for (const population of store.populations) {
      for (const rule of population.plan.rules) {
        if (rule !== population.plan.navigated && !rule.needs.detours) continue;
        const guide = new RouteGuide(this.#services, population, rule, this.#roadmaps.of(population));
        this.#guides.set(rule, guide);
        if (rule.needs.detours) this.#detours.set(rule, new Detours(store, guide, population));
      }
    }
    this.#isIdle = this.#guides.size === 0;
    this.#journeys = new Journeys(
      store,
      locate,
      ({ plan }) => this.#guides.get(plan.navigated as PlannedRule) as RouteGuide,
    );
  }

  prepare(): void {
    const guides = [...this.#guides].filter(([{ needs }]) => needs.navigates);
    for (const roadmap of new Set(guides.map(([, guide]) => guide.roadmap))) roadmap.prepare();
  }

  aim(population: Population, first: number, end: number): void {
    if (this.#isIdle) return;
    const { rules } = population.plan;
    this.#journeys.aim(population, first, end);
    for (let index = 0; index < rules.length; index++) {
      const { kind, detours } = rules[index].needs;
      if (detours && kind === 'chase') this.detoursOf(rules[index]).aimChase(rules[index], first, end);
    }
  }

  search(): void {
    if (this.#isIdle) return;
    this.#services.dispatcher.serve();
    this.#journeys.aimWaiting();
    this.#services.edits.clear();
  }

  review(): void {
    if (!this.#isIdle) this.#journeys.review(this.events);
  }

  preview(population: Population, slot: number, aimOne: () => void): void {
    const guides = [...this.#guides.values()].filter((guide) => guide.population === population);
    const trips = guides.map((guide) => guide.trips.at(slot));
    const told = this.events.length;
    for (const [index, guide] of guides.entries()) guide.setTrip(slot, trips[index]?.copy());
    try {
      aimOne();
      this.#services.dispatcher.serveFreely();
      this.#journeys.aimWaiting();
    } finally {
      for (const [index, guide] of guides.entries()) guide.setTrip(slot, trips[index]);
      this.events.length = told;
    }
  }

  detoursOf(rule: PlannedRule): Detours {
    return this.#detours.get(rule) as Detours;
  }

  distanceLeft(population: Population, row: number): number | undefined {
    return this.#journeys.distanceLeft(population, row);
  }

  route(population: Population, from: Point, to: Point, placed: readonly ResolvedObstacle[]): Route | undefined {
    return findRoute(this.#roadmaps.of(population), from, to, placed);
  }

  groundChanged(boxes: readonly ChangedBox[]): void {
    this.#roadmaps.groundChanged(boxes);
    if (!this.#isIdle) this.#services.edits.add(boxes);
  }

  takeOver(navigator: Navigator, boxes: readonly ChangedBox[] | undefined): void {
    const earlier = navigator as Navigation;
    const { store, dispatcher, edits } = this.#services;
    if (!this.#isIdle) dispatcher.budgets = earlier.#services.dispatcher.budgets;
    // Its own roadmaps were made before the ground had its obstacles.
    this.#roadmaps.clear();
    if (boxes) this.#roadmaps.takeOver(earlier.#roadmaps, store.populations);
    this.groundChanged(boxes ?? []);
    if (!this.#isIdle) edits.add(earlier.#services.edits.boxes);
    for (const population of store.populations) {
      const { plan } = population;
      if (!plan.rules.some((rule) => this.#guides.has(rule))) continue;
      const old = earlier.#services.store.find(population.name)?.plan;
      const pairs = old && pairRules(old, plan);
      for (const rule of plan.rules) {
        const guide = this.#guides.get(rule);
        if (!guide) continue;
        guide.roadmap = this.#roadmaps.of(population);
        const oldRule = rule === plan.navigated ? old?.navigated : pairs?.get(rule);
        const before = oldRule && earlier.#guides.get(oldRule);
        if (before?.roadmap === guide.roadmap) guide.trips = before.trips;
        else edits.add([EVERYWHERE]);
      }
    }
  }

  save(): unknown {
    return this.#isIdle ? undefined : saveTrips(this.#services, [...this.#guides.values()]);
  }

  restore(saved: unknown): void {
    this.#services.edits.clear();
    if (saved !== undefined) restoreTrips(saved, this.#services, [...this.#guides.values()]);
    else if (!this.#isIdle) this.#services.edits.add([EVERYWHERE]);
  }
}

// The agents that others go to.

import { areSolidTo, TOUCH_SLACK } from '../../../scene/solids.ts';
import { Field, Waypoint } from '../../kernel/generated.ts';
import { findNearestAgent, type NearestAgent } from '../../store/neighbour-query.ts';
import type { Population } from '../../store/population.ts';
import type { Store } from '../../store/store.ts';
import type { Locate } from '../navigator.ts';
import type { JourneyColumns } from './columns.ts';

/** Each agent looks for a nearer one once in this many steps. */
const LOOK_STEPS = 8;
/** As a share of two radii: where it stops at a solid body, so that it neither presses on that nor fails to touch it. */
const CONTACT = 1 + TOUCH_SLACK / 2;

export class Quarries {
  /** The one that `find` found last, and the distance at which the two bodies meet. */
  x = 0;
  y = 0;
  z = 0;
  contact = 0;
  readonly #store: Store;
  readonly #locate: Locate;
  readonly #rows: JourneyColumns;
  readonly #population: Population;
  readonly #nearest: NearestAgent = { population: undefined, row: 0, slot: 0, id: 0, distance: 0 };
  /** As the `quarry` column has it. A horde has one quarry, which is looked up once. */
  #known = 0;

  constructor(store: Store, locate: Locate, population: Population, rows: JourneyColumns) {
    this.#store = store;
    this.#locate = locate;
    this.#rows = rows;
    this.#population = population;
  }

  /** Call it whenever agents may have moved. */
  forget(): void {
    this.#known = 0;
  }

  /** Finds the living agent that a row goes to, and notes it in the row. Returns whether there is one. */
  find(row: number, crowd: readonly Population[]): boolean {
    const rows = this.#rows;
    const isAlive = rows.quarry[row] !== 0 && this.#load(rows.quarry[row]);
    if (isAlive && rows.named[row] !== 0) return true;
    if (!isAlive) {
      rows.quarry[row] = 0;
      rows.named[row] = 0;
    }
    if (isAlive && (this.#store.steps + rows.id[row]) % LOOK_STEPS !== 0) return true;
    return this.#takeNearest(row, crowd, isAlive);
  }

  /**
   * A route may lead away from its quarry and past another, whose own route leads back. So an agent on a route changes
   * only to one that is nearer than its own was when it chose it.
   */
  #takeNearest(row: number, crowd: readonly Population[], hasOne: boolean): boolean {
    const rows = this.#rows;
    const nearest = this.#nearest;
    if (!findNearestAgent(this.#store, crowd, rows.x[row], rows.y[row], rows.z[row], rows.id[row], nearest)) {
      rows.quarry[row] = 0;
      return false;
    }
    if (nearest.id + 1 === rows.quarry[row]) return true;
    if (hasOne && rows.waypoint[row] === Waypoint.Trip && nearest.distance >= rows.chosenAt[row]) return true;
    rows.quarry[row] = nearest.id + 1;
    rows.chosenAt[row] = nearest.distance;
    return this.#load(rows.quarry[row]);
  }

  #load(quarry: number): boolean {
    if (quarry === this.#known) return true;
    const place = this.#locate(quarry - 1);
    if (!place) return false;
    const { table, settings } = place.population;
    const own = this.#population.settings;
    const row = table.rowOf(place.slot);
    this.#known = quarry;
    this.x = table.get(Field.X, row);
    this.y = table.get(Field.Y, row);
    this.z = table.get(Field.Z, row);
    this.contact = areSolidTo(settings, own) ? (settings.radius + own.radius) * CONTACT : 0;
    return true;
  }
}

import { MAX_MAGNITUDE } from '../../../scene/limits.ts';
import { COASTING, Drifter } from '../../geometry/drift.ts';
import { skinAt } from '../../geometry/space.ts';
import { Journey, Waypoint } from '../../kernel/generated.ts';
import type { Population } from '../../store/population.ts';
import type { Store } from '../../store/store.ts';
import type { Guide } from '../guide.ts';
import { Traveller } from '../traveller.ts';
import { type JourneyColumns, journeyColumns } from './columns.ts';
import { Orders } from './orders.ts';

/** In the kernel's skins: f32 positions can get no closer to a point, or to one against a wall, than about this. */
const ROUNDING = 6;
/** In radii: about how far out from a ring one must keep to get round those who stand on it. */
const RING_DEPTH = 4;
/**
 * Round a solid body nobody can step inside to make room, so a horde files along in one lane and gets this many times as
 * long. With 2 it fills 80% of the ring, not 70%, but those left over circle for seconds more.
 */
const FILING = 1.5;

/** The agents of one species with a goTo rule. It holds views of their columns, so it serves until the next resize. */
export class Travellers {
  protected readonly store: Store;
  protected readonly guide: Guide;
  protected readonly population: Population;
  protected readonly orders: Orders;
  protected readonly rows: JourneyColumns;
  protected readonly traveller = new Traveller();
  /** Undefined unless they drift and can stop. */
  protected readonly drifter: Drifter | undefined;
  readonly #avoidance: Readonly<Record<string, Float32Array | undefined>>;

  /** `copy` says whether it works on the sorted rows or the live ones. */
  constructor(store: Store, guide: Guide, population: Population, copy: 'sorted' | 'live') {
    this.store = store;
    this.guide = guide;
    this.population = population;
    this.rows = journeyColumns(population, copy);
    this.orders = new Orders(store, population, this.rows.mode);
    this.drifter = population.settings.minSpeed > 0 ? undefined : Drifter.of(population.settings, store.dt);
    const views = Object.entries(population.plan.avoidance).map(([name, { field }]) => [
      name,
      population.table.view(field, copy),
    ]);
    this.#avoidance = Object.fromEntries(views);
  }

  /** Who it is, where, and where it is going. */
  protected load(row: number): void {
    const { rows, traveller } = this;
    traveller.id = rows.id[row];
    traveller.slot = rows.slot[row];
    traveller.x = rows.x[row];
    traveller.y = rows.y[row];
    traveller.z = rows.z[row];
    traveller.goalX = rows.goalX[row];
    traveller.goalY = rows.goalY[row];
    traveller.goalZ = rows.goalZ[row];
    traveller.isStraight = rows.waypoint[row] !== Waypoint.Trip;
    traveller.crowding = rows.journey[row] === Journey.Travelling ? rows.crowded[row] : 0;
    const { x, y, z } = traveller;
    this.drifter?.load(x, y, z, rows.driftX[row], rows.driftY[row], rows.driftZ[row], this.speedOf(row));
  }

  /** Whether it is feeling its way round an obstacle, with no route to tell how far that is. */
  protected isRounding(row: number): boolean {
    return !this.guide.findsRoutes && this.rows.waypoint[row] === Waypoint.Trip;
  }

  /** One of a row's columns for avoiding others; 0 if it has none. */
  protected avoiding(column: 'blocked' | 'detour' | 'side' | 'rank' | 'backHx' | 'backHy', row: number): number {
    return this.#avoidance[column]?.[row] ?? 0;
  }

  /** The `within` of its rule. */
  protected ringOf(row: number): number {
    return this.orders.of(row)?.within ?? 0;
  }

  /** How far short of its goal it stops. */
  protected withinOf(row: number): number {
    return Math.max(this.ringOf(row), this.rows.contact[row]);
  }

  /**
   * The time to walk round the outside of the ring that it stops on. 0 if that is too small to spread round, or if it
   * does not avoid others.
   */
  protected spreadingSeconds(row: number): number {
    const { radius } = this.population.settings;
    const within = this.withinOf(row);
    const lap = 2 * Math.PI * (within + RING_DEPTH * radius) * (within > this.ringOf(row) ? FILING : 1);
    return within < 2 * radius || !this.#avoidance.side ? 0 : Math.min(lap / this.speedOf(row), MAX_MAGNITUDE);
  }

  protected speedOf(row: number): number {
    return this.rows.speed.length > 0 ? this.rows.speed[row] : this.population.settings.speed;
  }

  /** What the traveller's journey is at the end of its route. */
  protected get ending(): number {
    return this.traveller.outcome === 'whole' ? Journey.Arrived : Journey.Sealed;
  }

  /** Ends the traveller's journey where it is. */
  protected end(row: number): void {
    this.rows.journey[row] = this.ending;
    this.rows.best[row] = this.traveller.left;
    this.rows.spreads[row] = 0;
  }

  /** Whether one that is `short` of where it stops, and moving at `pace`, is as good as there and can stay. */
  protected isThere(row: number, short: number, pace: number): boolean {
    const { radius, minSpeed, acceleration } = this.population.settings;
    const { dt, space } = this.store;
    if (minSpeed > 0)
      return short + this.withinOf(row) <= Math.max(this.withinOf(row), radius, minSpeed * dt, pace * dt);
    if (this.drifter) return short <= this.drifter.tolerance * COASTING;
    const { x, y, z } = this.traveller;
    return short <= skinAt(space, x, y, z) * ROUNDING && pace <= acceleration * dt;
  }

  /** Whether the traveller has reached the end of its route. Being near it on the wrong side of a wall is not enough. */
  protected hasReached(row: number): boolean {
    const { traveller } = this;
    if (traveller.outcome === 'pending') return false;
    if (!this.isThere(row, traveller.left - this.withinOf(row), this.rows.pace[row])) return false;
    return (this.guide.findsRoutes && !traveller.isStraight) || this.guide.canSee(traveller);
  }
}

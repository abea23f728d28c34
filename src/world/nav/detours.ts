// Leads the agents of a rule other than goTo round the walls between them and where the rule wants them.

import type { PlannedRule } from '../../plan/index.ts';
import type { Point } from '../../steer/index.ts';
import { lengthOf, shortWay } from '../geometry/space.ts';
import type { Ways } from '../geometry/ways.ts';
import { Field } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import { Traveller } from './traveller.ts';
import type { RouteGuide } from './trips/route-guide.ts';
import type { Trip } from './trips/trip.ts';

/** These rules keep no account of crowds, so solid agents always leave a little room at a corner. */
const CROWDING = 0.1;
/** Once in this many steps, a route is brought up to date however little its goal has drifted. */
const RENEWAL_STEPS = 64;
/** In strides: a chaser cannot stop, so this near the end of a way that falls short, it makes for the prey itself. */
const LAST_STRIDES = 2;

type Detour = Record<'x' | 'y' | 'z' | 'left', number> & { isPartial: boolean };

export class Detours implements Ways {
  readonly #store: Store;
  readonly #guide: RouteGuide;
  readonly #population: Population;
  readonly #traveller = new Traveller();
  readonly #detour: Detour = { x: 0, y: 0, z: 0, left: 0, isPartial: false };

  constructor(store: Store, guide: RouteGuide, population: Population) {
    this.#store = store;
    this.#guide = guide;
    this.#population = population;
  }

  get isOpen(): boolean {
    return this.#guide.roadmap.isOpen;
  }

  isClear(x: number, y: number, dx: number, dy: number): boolean {
    const { roadmap } = this.#guide;
    return roadmap.isOpen || roadmap.isClear(x, y, dx, dy);
  }

  isInView(x: number, y: number, dx: number, dy: number): boolean {
    const { roadmap } = this.#guide;
    return roadmap.isOpen || roadmap.isClear(x, y, dx, dy, roadmap.radius);
  }

  nearestFree(x: number, y: number): Point | undefined {
    const { terrain, radius } = this.#guide.roadmap;
    return terrain.nearestFree(x, y, radius);
  }

  standInFor(row: number, goalX: number, goalY: number): Point | undefined {
    const trip = this.isOpen ? undefined : this.#tripOf(row);
    if (trip?.outcome !== 'whole' || trip.goalX !== goalX || trip.goalY !== goalY) return undefined;
    return trip.waypoint?.next ? undefined : trip.waypoint;
  }

  toward(row: number, goalX: number, goalY: number, _goalZ: number, isNew: boolean): Detour | undefined {
    if (this.isOpen) {
      this.end(row);
      return undefined;
    }
    const { table } = this.#population;
    const traveller = this.#traveller;
    const detour = this.#detour;
    traveller.id = table.getSortedWord(Field.Id, row);
    traveller.slot = table.getSortedWord(Field.Slot, row);
    traveller.x = table.getSorted(Field.X, row);
    traveller.y = table.getSorted(Field.Y, row);
    traveller.goalX = goalX;
    traveller.goalY = goalY;
    traveller.stride = table.getSorted(Field.Speed, row) * this.#store.dt;
    traveller.isAfresh = table.getSorted(Field.Glide, row) === 0;
    traveller.hasNewGoal = isNew;
    traveller.isGoalStill = this.#store.steps % RENEWAL_STEPS === 0;
    traveller.crowding = this.#population.settings.solid ? CROWDING : 0;
    this.#guide.lead(traveller);
    if (traveller.isStraight) return undefined;
    detour.x = traveller.dx + traveller.outX;
    detour.y = traveller.dy + traveller.outY;
    detour.left = traveller.left;
    detour.isPartial = traveller.outcome === 'partial';
    return detour;
  }

  end(row: number): void {
    if (this.#guide.trips.length === 0) return;
    this.#guide.dismiss(this.#population.table.getSortedWord(Field.Slot, row));
  }

  /** Aims the sorted rows of a chase round the walls between them and their prey, as the last step left it. */
  aimChase({ state }: PlannedRule, first: number, end: number): void {
    const { table } = this.#population;
    const { isOpen } = this;
    const aimedAt = table.sortedWords(state.aimedAt.field);
    for (let row = first; row < end; row++) {
      const tracked = table.getSortedWord(state.tracked.field, row);
      let detour: Detour | undefined;
      if (isOpen || tracked === 0) this.end(row);
      else {
        const preyX = table.getSorted(state.preyX.field, row);
        detour = this.#toPrey(row, preyX, table.getSorted(state.preyY.field, row), tracked !== aimedAt.get(row));
      }
      aimedAt.set(row, tracked);
      table.setSorted(state.aimX.field, row, detour ? detour.x : 0);
      table.setSorted(state.aimY.field, row, detour ? detour.y : 0);
    }
  }

  /**
   * Prey that is smaller than its chaser can be too near a wall for a clear line. That is no reason to stop leading it,
   * if the chaser slides along walls.
   */
  #toPrey(row: number, preyX: number, preyY: number, isNew: boolean): Detour | undefined {
    const detour = this.toward(row, preyX, preyY, 0, isNew);
    if (!detour || this.#tripOf(row)?.waypoint?.next) return detour;
    const { x, y, dx, dy, stride } = this.#traveller;
    const isSliding = (this.#population.settings.onWall ?? 'slide') === 'slide';
    if (detour.isPartial || !isSliding) return lengthOf(dx, dy) > stride * LAST_STRIDES ? detour : undefined;
    const { space } = this.#store;
    const spot = this.nearestFree(preyX, preyY);
    const isInReach = spot && this.isInView(x, y, shortWay(space.x, spot.x - x), shortWay(space.y, spot.y - y));
    return isInReach ? undefined : detour;
  }

  #tripOf(row: number): Trip | undefined {
    const { table } = this.#population;
    return this.#guide.tripOf(table.getSortedWord(Field.Slot, row), table.getSortedWord(Field.Id, row));
  }
}

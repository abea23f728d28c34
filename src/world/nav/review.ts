// After a step: decides who has arrived and who is getting nowhere. It works on the live rows.

import { lengthOf } from '../geometry/space.ts';
import { Field, Journey, Touch } from '../kernel/generated.ts';
import { TOLD } from './columns.ts';
import type { JourneyEvent } from './navigator.ts';
import type { Goal } from './routes/cache.ts';
import type { Route } from './routes/route.ts';
import { Travellers } from './travellers.ts';

/** The share of its area that a resting crowd covers. Discs packed as tightly as can be cover 0.9. */
const PACKING = 0.7;
/** Seconds without headway after which one that touches the resting crowd joins it, and any other is stuck. */
const JOINING_SECONDS = 0.5;
const STUCK_SECONDS = 3;
/** One that has made headway within this many seconds is getting on. */
const FLOWING_SECONDS = 2;
/** Headway is getting nearer than ever before by what this many seconds at full speed would bring. */
const HEADWAY_SECONDS = 0.04;
/** In radii: how far it can lose ground and still have to make it all up. */
const SETBACK = 2;
/** An agent that moves at less than this share of the speed that it tries to is held up by a wall. */
const BLOCKED_SHARE = 0.1;
/** How long it takes to feel crowded, or to stop. Slow enough that the aim does not flicker. */
const CROWDING_SECONDS = 0.5;

export class Reviewer extends Travellers {
  /** Notes in each goal who has arrived there, and whether anyone is getting on. */
  tallyGoals(): void {
    const rows = this.rows;
    const { table, settings } = this.population;
    for (let row = 0; row < table.count; row++) {
      const journey = rows.journey[row];
      if (journey === Journey.Arrived) this.routes.goalAt(rows, row).settled += settings.radius * settings.radius;
      else if (journey === Journey.Travelling && rows.heldUp[row] < FLOWING_SECONDS)
        this.routes.goalAt(rows, row).isFlowing = true;
    }
  }

  reviewRows(events: JourneyEvent[]): void {
    const rows = this.rows;
    const population = this.population;
    const { table } = population;
    table.isSorted = false;
    for (let row = 0; row < table.count; row++) {
      if (rows.journey[row] === Journey.Travelling || rows.journey[row] === Journey.Stalled) this.#reviewRow(row);
      const journey = rows.journey[row];
      rows.lastJourney[row] = journey;
      rows.lastGoalX[row] = rows.goalX[row];
      rows.lastGoalY[row] = rows.goalY[row];
      const event = journey === Journey.Arrived ? 'arrived' : 'stuck';
      if (journey === Journey.None || journey === Journey.Travelling || rows.told[row] & TOLD[event]) continue;
      rows.told[row] |= TOLD[event];
      events.push({ event, population, id: table.getWord(Field.Id, row), slot: table.getWord(Field.Slot, row) });
    }
  }

  #reviewRow(row: number): void {
    const rows = this.rows;
    const aim = this.aim;
    const goal = this.routes.goalAt(rows, row);
    const route = this.routes.route(goal, this.population.settings.radius) as Route;
    aim.load(rows, row);
    route.follow(aim);
    this.#noteHeadway(row);
    if (this.hasReached(route, aim.left, rows.pace[row]) || this.#joinsCrowd(goal, row)) {
      rows.journey[row] = Journey.Arrived;
      rows.best[row] = aim.left;
    } else {
      // While any of those with its goal gets on, it is only waiting its turn.
      const stalled = rows.heldUp[row] >= STUCK_SECONDS && !goal.isFlowing;
      rows.journey[row] = stalled ? Journey.Stalled : Journey.Travelling;
    }
  }

  #noteHeadway(row: number): void {
    const rows = this.rows;
    const { table, settings } = this.population;
    const { dt } = this.store;
    const { left } = this.aim;
    const touching = rows.touch[row] !== Touch.Nobody;
    rows.crowded[row] += ((touching ? 1 : 0) - rows.crowded[row]) * Math.min(dt / CROWDING_SECONDS, 1);
    const headway = table.get(Field.Speed, row) * HEADWAY_SECONDS;
    // After a detour, or a long push back, the old best says nothing of how it is getting on.
    rows.best[row] = Math.max(rows.best[row], left - headway - settings.radius * SETBACK);
    if (left < rows.best[row] - headway) {
      rows.best[row] = left;
      rows.heldUp[row] = 0;
    } else if (
      touching ||
      lengthOf(table.get(Field.Vx, row), table.get(Field.Vy, row)) < rows.pace[row] * BLOCKED_SHARE
    ) {
      rows.heldUp[row] += dt;
    }
  }

  /** Arrival spreads by touch, but no farther than the crowd that has arrived could reach, or queues would stop short. */
  #joinsCrowd(goal: Goal, row: number): boolean {
    const { radius } = this.population.settings;
    const touch = this.rows.touch[row];
    const short = this.aim.left - this.rule.within;
    if (touch !== Touch.Settled) return touch === Touch.Somebody && short <= 2 * radius;
    const reach = Math.max(Math.sqrt((goal.settled + radius * radius) / PACKING), 2 * radius);
    return short <= reach || this.rows.heldUp[row] >= JOINING_SECONDS;
  }
}

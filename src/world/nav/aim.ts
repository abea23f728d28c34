// Before a step: gives each agent with a goTo rule the next point of its route. It writes only sorted rows.

import { confine, lengthOf } from '../geometry/space.ts';
import { Field, Journey, OPAQUE } from '../kernel/generated.ts';
import { type Route, UNPLANNED } from './routes/route.ts';
import { THE_GOAL } from './routes/tree.ts';
import { Travellers } from './travellers.ts';

/** Lines of sight are long, so each agent checks its own once in this many steps, and every step near a corner. */
const CHECK_STEPS = 8;
const NEAR_STRIDES = 2;
/** In radii. A way that only clips a corner still serves, since the agent slides round it. */
const CLIPPING = 0.5;
/** Seconds held up after which it no longer does. */
const CLIPPED_SECONDS = 0.25;
/** In radii: how much farther from the goal than where it stopped a solid agent can be pushed and still rest. */
const TOLERATED_PUSH = 6;

export class Aimer extends Travellers {
  aimRows(first: number, end: number): void {
    for (let row = first; row < end; row++) if (this.#takeGoal(row)) this.#aimRow(row);
  }

  #start(row: number): void {
    this.rows.journey[row] = Journey.Travelling;
    this.rows.best[row] = Infinity;
    this.rows.heldUp[row] = 0;
  }

  /** Notes the row's goal, and starts a journey if it is new. Returns whether it has one. */
  #takeGoal(row: number): boolean {
    const rows = this.rows;
    const { table } = this.population;
    const { x, y } = this.rule;
    const own = table.getSorted(Field.HasTarget, row) !== 0;
    if (!own && x === undefined) {
      rows.journey[row] = Journey.None;
      return false;
    }
    const { space } = this.store;
    const goalX = own ? table.getSorted(Field.TargetX, row) : Math.fround(confine(space.x, x as number));
    const goalY = own ? table.getSorted(Field.TargetY, row) : Math.fround(confine(space.y, y as number));
    if (goalX === rows.goalX[row] && goalY === rows.goalY[row] && rows.journey[row] !== Journey.None) return true;
    rows.goalX[row] = goalX;
    rows.goalY[row] = goalY;
    rows.told[row] = 0;
    rows.waypoint[row] = UNPLANNED;
    this.#start(row);
    return true;
  }

  #aimRow(row: number): void {
    const rows = this.rows;
    const aim = this.aim;
    if (rows.glide[row] === 0) {
      rows.waypoint[row] = UNPLANNED;
      if (rows.journey[row] !== Journey.Arrived) rows.best[row] = Infinity;
    }
    if (rows.journey[row] === Journey.Sealed && rows.waypoint[row] !== UNPLANNED) return;

    const route = this.routes.route(this.routes.goalAt(rows, row), this.population.settings.radius);
    aim.load(rows, row);
    if (!route || !((aim.waypoint !== UNPLANNED && this.#keepOnRoute(route, row)) || route.plan(aim))) {
      rows.journey[row] = Journey.Sealed;
      rows.waypoint[row] = THE_GOAL;
      return;
    }
    if (rows.journey[row] === Journey.Sealed) this.#start(row);
    rows.waypoint[row] = aim.waypoint;
    rows.beyond[row] = aim.beyond;
    this.#checkArrival(route, row);

    // Every route round a corner meets at it. A crowd aims wide, or it would have to pass in single file.
    if (rows.journey[row] === Journey.Travelling) route.standOff(aim, rows.crowded[row]);
    rows.aimX[row] = aim.dx;
    rows.aimY[row] = aim.dy;
  }

  /** Keeps the aim on the route as the agent moves and is pushed about. Returns false if it has lost it. */
  #keepOnRoute(route: Route, row: number): boolean {
    const { heap, steps, dt } = this.store;
    const { table, settings } = this.population;
    const aim = this.aim;
    if (!route.passes(aim.waypoint)) return false;
    route.follow(aim);
    if (this.rows.journey[row] === Journey.Arrived && settings.minSpeed === 0) return true;
    const due = (steps + table.getSortedWord(Field.Id, row)) % CHECK_STEPS === 0;
    const near = (table.getSorted(Field.Speed, row) * dt + settings.radius) * NEAR_STRIDES;
    if (!due && lengthOf(aim.dx, aim.dy) > near) return true;
    if (route.cutCorners(aim) || !due) return true;
    const share = this.rows.heldUp[row] < CLIPPED_SECONDS ? CLIPPING : 1;
    return heap.kernel.isPathClear(aim.x, aim.y, aim.dx, aim.dy, settings.radius * share, ~OPAQUE) !== 0;
  }

  /** An agent may be on its goal from the start, and one that had arrived may have been moved off it. */
  #checkArrival(route: Route, row: number): void {
    const rows = this.rows;
    const { left } = this.aim;
    const { settings } = this.population;
    if (rows.journey[row] !== Journey.Arrived) {
      if (!this.hasReached(route, left, rows.pace[row])) return;
      rows.journey[row] = Journey.Arrived;
      rows.best[row] = left;
      return;
    }
    // One that cannot stop circles its goal, and has left it only if it was put somewhere else.
    if (settings.minSpeed > 0 && rows.glide[row] !== 0) return;
    const push = settings.solid ? settings.radius * TOLERATED_PUSH : 0;
    if (!this.hasReached(route, left - rows.best[row] - push, 0)) {
      this.#start(row);
      if (rows.glide[row] === 0) rows.told[row] = 0;
    }
  }
}

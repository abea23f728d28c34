// The end of an open path: when an agent stops short of it, and when that is reported.

import type { FollowState } from '../../scene/rules/follow.ts';
import type { Body } from './body.ts';
import type { RuleContext } from './context.ts';
import type { Leg } from './path.ts';

/** Seconds that an agent presses on toward an end that it gets no nearer to, on top of the time for a half turn. */
const PATIENCE = 0.5;
/** The share of a disc that a loose crowd covers. */
const LOOSE_PACKING = 0.4;
/** The share of its radius by which it must come nearer for that to count as headway. */
const HEADWAY = 0.1;

export class PathEnd {
  readonly #context: RuleContext<FollowState>;
  readonly #body: Body;

  constructor(context: RuleContext<FollowState>, body: Body) {
    this.#context = context;
    this.#body = body;
  }

  /** The radius of the crowd that gathers there, as only one solid agent fits on it. 0 if there can be none. */
  get crowdRadius(): number {
    const { species, bulkOnPath } = this.#context;
    const bulk = bulkOnPath();
    return bulk > species.radius * species.radius ? Math.sqrt(bulk / LOOSE_PACKING) : 0;
  }

  /** Call it once a step. Whether it has got no nearer for a while, all of which it has been `isClose`. */
  isHeldUp(row: number, distance: number, isClose: boolean): boolean {
    const { species, dt, speed, turnRate } = this.#body;
    const { state } = this.#context;
    const heldUp = state.heldUp.get(row);
    if (isClose && heldUp >= PATIENCE + Math.PI / turnRate) return true;
    const headway = HEADWAY * Math.min(species.radius, speed * PATIENCE);
    const isAfresh = !isClose || distance < state.best.get(row) - headway;
    if (isAfresh) state.best.set(row, distance);
    state.heldUp.set(row, isAfresh ? 0 : heldUp + dt);
    return false;
  }

  /** Whether this waypoint is the one that it has reported as its end. */
  isReported(row: number, { x, y }: Leg): boolean {
    const { state } = this.#context;
    return state.ended.get(row) !== 0 && state.endX.get(row) === x && state.endY.get(row) === y;
  }

  report(row: number, leg: Leg): void {
    if (this.isReported(row, leg)) return;
    const { state, reportWaypoint } = this.#context;
    for (const index of leg.indexes) reportWaypoint(row, index, index === leg.indexes.at(-1));
    state.ended.set(row, 1);
    state.endX.set(row, leg.x);
    state.endY.set(row, leg.y);
  }

  /** Its next arrival is news. */
  forget(row: number): void {
    this.#context.state.ended.set(row, 0);
  }
}

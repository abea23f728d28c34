import { lengthOf, nearestImage, type Space } from '../../geometry/space.ts';
import type { Waypoint } from '../roadmap/waypoint.ts';

/** What the last search found. While it is `pending` there has been none, and the agent heads straight for its goal. */
export const OUTCOMES = ['pending', 'whole', 'partial', 'none'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Why an agent wants a search: it has no route, its own is blocked, or there may be a better one. */
export const NEEDS = ['first', 'blocked', 'better'] as const;
export type Need = (typeof NEEDS)[number];

/** How one agent is getting to a goal that it cannot go straight to. */
export class Trip {
  /** The agent's. Slots are used again, so it tells whose trip a slot holds. */
  readonly id: number;
  outcome: Outcome = 'pending';
  /** Where the goal was at the last search. */
  goalX = 0;
  goalY = 0;
  waypoint: Waypoint | undefined = undefined;
  /** The offset to it, as of the last step. In a wrapped world it tells which image is meant. */
  dx = 0;
  dy = 0;
  /** How far out from the waypoint the agent may aim. */
  room = 0;
  need: Need | undefined = undefined;
  /** The step at which it began to wait. */
  since = 0;

  constructor(id: number) {
    this.id = id;
  }

  /** The greater need wins, and the wait goes on. */
  want(need: Need, step: number): void {
    if (!this.need) this.since = step;
    if (!this.need || NEEDS.indexOf(need) < NEEDS.indexOf(this.need)) this.need = need;
  }

  /** Brings the offset up to date for an agent that has moved, and returns the length of the route. */
  follow({ x, y }: Waypoint, space: Space, fromX: number, fromY: number): number {
    this.dx = nearestImage(space.x, x - fromX, this.dx);
    this.dy = nearestImage(space.y, y - fromY, this.dy);
    return lengthOf(this.dx, this.dy) + (this.waypoint as Waypoint).beyond;
  }

  copy(): Trip {
    return Object.assign(new Trip(this.id), this);
  }
}

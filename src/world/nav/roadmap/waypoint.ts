import type { Point } from '../../../steer/index.ts';
import { lengthOf } from '../../geometry/space.ts';

/** A point of a route, and the rest of it. It never changes, so routes that join share all that follows. */
export class Waypoint implements Point {
  readonly x: number;
  readonly y: number;
  /** Away from the wall that it leads round, and about 1 long. Zero if there is none. */
  readonly outX: number;
  readonly outY: number;
  /** Undefined at the end of the route. */
  readonly next: Waypoint | undefined;
  /** The offset to the next. In a wrapped world it tells which image is meant. */
  readonly dx: number;
  readonly dy: number;
  /** The length of the route from here. */
  readonly beyond: number;

  constructor(x: number, y: number, outX = 0, outY = 0, next: Waypoint | undefined = undefined, dx = 0, dy = 0) {
    this.x = x;
    this.y = y;
    // Adding 0 turns −0 into 0, which any writer of JSON keeps.
    this.outX = outX + 0;
    this.outY = outY + 0;
    this.next = next;
    this.dx = dx + 0;
    this.dy = dy + 0;
    this.beyond = next ? next.beyond + lengthOf(dx, dy) : 0;
  }
}

/** The first leg of a route. */
export interface Way {
  readonly waypoint: Waypoint;
  readonly dx: number;
  readonly dy: number;
}

// Whether edits of the ground call for a trip to be searched again.

import type { Point } from '../../../steer/index.ts';
import { distanceBetween } from '../../geometry/space.ts';
import type { Roadmap } from '../roadmap/roadmap.ts';
import { Waypoint } from '../roadmap/waypoint.ts';
import type { Edits } from './edits.ts';
import type { Need, Trip } from './trip.ts';

/** The trip's offset must be up to date for an agent at (x, y). */
export function needAfter(edits: Edits, roadmap: Roadmap, trip: Trip, { x, y }: Point): Need | undefined {
  const { space, radius, isSlow } = roadmap;
  const start = new Waypoint(x, y, 0, 0, trip.waypoint, trip.dx, trip.dy);
  let from = start;
  /** No edit is near the route until less than this is left of it. It spares most of a long route any test. */
  let safeUntil = Infinity;
  let isTouched = false;
  for (; from.next; from = from.next) {
    if (from.next.beyond > safeUntil) continue;
    safeUntil = from.beyond - edits.roomAt(from.x, from.y, radius);
    if (from.next.beyond > safeUntil || !edits.areNear(from.x, from.y, from.dx, from.dy, radius)) continue;
    if (!roadmap.isClear(from.x, from.y, from.dx, from.dy)) return 'blocked';
    isTouched = true;
  }
  if (isTouched && isSlow) return 'better';
  // Length says little of a route over slow ground, and nothing of one that does not get there.
  const shortfall = distanceBetween(space, from.x, from.y, trip.goalX, trip.goalY);
  const length = trip.outcome === 'whole' && !isSlow ? start.beyond + 2 * shortfall : Infinity;
  return edits.mayShorten(x, y, trip.goalX, trip.goalY, length, radius) ? 'better' : undefined;
}

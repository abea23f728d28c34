import { inFirstLap } from './boxes.ts';
import type { Roadmap } from './roadmap.ts';
import { type Way, Waypoint } from './waypoint.ts';

/** Of the next leg: a step back by less than this is only rounding. */
const LEAST_SHARE = 1e-3;

/**
 * A body that touches a round wall is inside the straight sides that wrap it, and may see only the corner behind it.
 * It steps out sideways onto the next leg instead.
 */
export function withoutBackstep(roadmap: Roadmap, x: number, y: number, way: Way): Way {
  const { outX, outY, next, dx: legX, dy: legY } = way.waypoint;
  const share = -(way.dx * legX + way.dy * legY) / (legX * legX + legY * legY);
  if (!(share > LEAST_SHARE && share < 1)) return way;
  const [dx, dy] = [way.dx + legX * share, way.dy + legY * share];
  if (!roadmap.isClear(x, y, dx, dy) || roadmap.costOf(x, y, dx, dy) > roadmap.costOf(x, y, way.dx, way.dy)) return way;
  const [atX, atY] = [inFirstLap(roadmap.space.x, x + dx), inFirstLap(roadmap.space.y, y + dy)];
  return { waypoint: new Waypoint(atX, atY, outX, outY, next, legX * (1 - share), legY * (1 - share)), dx, dy };
}

// Answers `world.route`.

import type { ResolvedObstacle } from '../../../scene/index.ts';
import type { Point } from '../../../steer/index.ts';
import { outlineOf } from '../../geometry/outline.ts';
import { confine, lengthOf } from '../../geometry/space.ts';
import type { Route } from '../../types.ts';
import { GoalSearch } from './goal-search.ts';
import type { Roadmap } from './roadmap.ts';
import type { Waypoint } from './waypoint.ts';

function routeOver(roadmap: Roadmap, from: Point, to: Point): Route | undefined {
  const { space, terrain, radius } = roadmap;
  const start = terrain.nearestFree(from.x, from.y, radius);
  const goal = { x: confine(space.x, to.x), y: confine(space.y, to.y) };
  const found = start && new GoalSearch(roadmap, goal).from(start.x, start.y, false);
  if (!found) return undefined;
  const points = [start];
  for (let waypoint: Waypoint | undefined = found.waypoint; waypoint; waypoint = waypoint.next)
    points.push({ x: waypoint.x, y: waypoint.y });
  return { points, length: lengthOf(found.dx, found.dy) + found.waypoint.beyond };
}

/** `placed` are on the ground for this question only. */
export function findRoute(
  roadmap: Roadmap,
  from: Point,
  to: Point,
  placed: readonly ResolvedObstacle[],
): Route | undefined {
  if (placed.length === 0) return routeOver(roadmap, from, to);
  const { terrain } = roadmap;
  const boxes = placed.map(outlineOf);
  roadmap.edit(terrain.withObstacles(placed), boxes);
  try {
    return routeOver(roadmap, from, to);
  } finally {
    roadmap.edit(terrain, boxes);
  }
}

// The routes to one goal. Where a body cannot stand on the goal, or cannot get there, it chooses where they end.

import type { Point } from '../../../steer/index.ts';
import { distanceBetween } from '../../geometry/space.ts';
import { withoutBackstep } from './backstep.ts';
import type { Roadmap } from './roadmap.ts';
import { LOOKING_WORK, Search } from './search.ts';
import { type Way, Waypoint } from './waypoint.ts';

/** For a goal inside a building: a side counts if it is at most this many times as far from the goal as the nearest. */
const FARTHEST_SIDE = 4;
const MOST_SIDES = 8;
/** What stopping short of the goal costs, as a multiple of the distance. Above 1, it prefers the nearer sides. */
const SHORTFALL_COST = 1.5;

export interface Found extends Way {
  /** Whether it ends short of a goal that cannot be reached. */
  readonly isPartial: boolean;
}

function lastOf(first: Waypoint): Waypoint {
  let waypoint = first;
  while (waypoint.next) waypoint = waypoint.next;
  return waypoint;
}

export class GoalSearch {
  readonly search: Search;
  readonly #roadmap: Roadmap;
  readonly #goal: Point;
  /** The ends that stand in for a goal that cannot be reached: one in each closed-off part of the ground. */
  readonly #fallbacks: Point[] = [];
  /** Where they may be, nearest the goal first. */
  #spots: Iterator<Point> | undefined;
  #nextSpot: Point | undefined;

  constructor(roadmap: Roadmap, goal: Point) {
    this.search = new Search(roadmap);
    this.#roadmap = roadmap;
    this.#goal = goal;
    for (const end of this.#ends()) this.search.addEnd(end, this.#shortfallAt(end) * SHORTFALL_COST);
  }

  /** Undefined if there is no route, or if the search is spent. Ask with the same `partial` each time. */
  from(x: number, y: number, partial: boolean): Found | undefined {
    const { search } = this;
    let way = search.wayFrom(x, y) ?? this.#wayFromBeside(x, y);
    while (!way && partial && !search.isSpent) {
      if (!this.#addFallback(this.#shortfallAt({ x, y }))) {
        return search.isSpent ? undefined : { waypoint: new Waypoint(x, y), dx: 0, dy: 0, isPartial: true };
      }
      way = search.wayFrom(x, y);
    }
    if (!way) return undefined;
    const end = this.#fallbacks.length > 0 && lastOf(way.waypoint);
    const isPartial = end && this.#fallbacks.some((spot) => spot.x === end.x && spot.y === end.y);
    return { ...withoutBackstep(this.#roadmap, x, y, way), isPartial };
  }

  /** In a passage exactly as wide as it, a body that rubs on one wall can sink in just too far to see out. */
  #wayFromBeside(x: number, y: number): Way | undefined {
    const { terrain, radius } = this.#roadmap;
    const free = this.search.isSpent ? undefined : terrain.nearestFree(x, y, radius);
    return free && (free.x !== x || free.y !== y) ? this.search.wayFrom(free.x, free.y) : undefined;
  }

  #shortfallAt({ x, y }: Point): number {
    return distanceBetween(this.#roadmap.space, x, y, this.#goal.x, this.#goal.y);
  }

  #ends(): Point[] {
    const { terrain, radius } = this.#roadmap;
    const { x, y } = this.#goal;
    const nearest = terrain.nearestFree(x, y, radius);
    if (!nearest) return [];
    const depth = this.#shortfallAt(nearest) - radius;
    if (depth <= 0 || !terrain.isBuried(this.#goal)) return [nearest];
    const ends = [nearest];
    for (const spot of terrain.freeSpots(x, y, radius, radius + depth * FARTHEST_SIDE))
      if (ends.push(spot) > MOST_SIDES) break;
    this.search.work += LOOKING_WORK * ends.length;
    return ends;
  }

  /** Adds the next spot that no route so far leads from, unless that is `most` or more from the goal. */
  #addFallback(most: number): boolean {
    const { terrain, radius } = this.#roadmap;
    this.#spots ??= terrain.spotsToward(this.#goal.x, this.#goal.y, radius);
    while (!this.search.isSpent) {
      this.#nextSpot ??= this.#spots.next().value;
      const spot = this.#nextSpot;
      if (!spot || this.#shortfallAt(spot) >= most) return false;
      this.#nextSpot = undefined;
      if (this.search.wayFrom(spot.x, spot.y)) continue;
      this.#fallbacks.push(spot);
      this.search.addEnd(spot, 0);
      return true;
    }
    return false;
  }
}

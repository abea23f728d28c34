import { MAX_WAYPOINTS } from '../../../scene/limits.ts';
import { Terrain } from '../../geometry/terrain.ts';
import type { Ground } from '../../store/ground.ts';
import type { Store } from '../../store/store.ts';
import type { JourneyColumns } from '../columns.ts';
import { Route } from './route.ts';
import { VisibilityGraph } from './visibility-graph.ts';

/** A place that agents are going to. */
export class Goal {
  readonly x: number;
  readonly y: number;
  /** The radii of the bodies that are going there, and the route for each. */
  readonly radii: number[] = [];
  readonly routes: (Route | undefined)[] = [];
  /** The step in which it was last asked for. */
  usedAt = 0;
  /** The sum of the squared radii of those that have arrived. */
  settled = 0;
  /** Whether anyone on the way there is making headway. */
  isFlowing = false;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}

/** Goals that nobody has are dropped once there are this many more than were kept last time. */
const SPARE_GOALS = 16;
/** A power of two, and any number that spreads the goals over it. */
const RECENT_GOALS = 256;
const RECENT_SPREAD = 31.7;

/** Shares a visibility graph among bodies of one radius, and routes among those with one goal. It is only a cache. */
export class RouteCache {
  readonly #store: Store;
  readonly #ground: Ground;
  #knownTerrain: Terrain | undefined;
  readonly #graphs = new Map<number, VisibilityGraph>();
  /** By x, then y. */
  #goals = new Map<number, Map<number, Goal>>();
  #goalCount = 0;
  #keptCount = 0;
  /** In all the routes of the goals on file. */
  #waypoints = 0;
  /** A small hash table in front of the maps, which are slow with keys that are not whole numbers. */
  readonly #recent: (Goal | undefined)[] = Array(RECENT_GOALS).fill(undefined);

  constructor(store: Store, ground: Ground) {
    this.#store = store;
    this.#ground = ground;
  }

  get #terrain(): Terrain {
    this.#knownTerrain ??= new Terrain(this.#store.space, this.#ground.tiles, this.#ground.obstacles, []);
    return this.#knownTerrain;
  }

  goalAt(rows: JourneyColumns, row: number): Goal {
    const x = rows.goalX[row];
    const y = rows.goalY[row];
    const place = (x * RECENT_SPREAD + y) & (RECENT_GOALS - 1);
    let goal = this.#recent[place];
    if (goal?.x !== x || goal.y !== y) goal = this.#goals.get(x)?.get(y) ?? this.#file(new Goal(x, y));
    if (goal.usedAt !== this.#store.steps) {
      goal.settled = 0;
      goal.isFlowing = false;
    }
    goal.usedAt = this.#store.steps;
    this.#recent[place] = goal;
    return goal;
  }

  /** Undefined if a body of this radius fits nowhere. */
  route(goal: Goal, radius: number): Route | undefined {
    const known = goal.radii.indexOf(radius);
    if (known >= 0) return goal.routes[known];
    return this.#newRoute(goal, radius);
  }

  #newRoute(goal: Goal, radius: number): Route | undefined {
    const { heap, space } = this.#store;
    const end = this.#terrain.nearestFree(goal.x, goal.y, radius);
    goal.radii.push(radius);
    goal.routes.push(end && new Route(heap.kernel, space, radius, end, () => this.#graphForRoute(radius)));
    return goal.routes.at(-1);
  }

  /** Call at the end of a step. */
  dropUnused(): void {
    if (this.#goalCount > 2 * this.#keptCount + SPARE_GOALS) this.#keepUsed();
  }

  #keepUsed(): void {
    const goals = [...this.#goals.values()].flatMap((column) => [...column.values()]);
    this.#goals = new Map();
    this.#goalCount = 0;
    this.#waypoints = 0;
    this.#recent.fill(undefined);
    for (const goal of goals) if (goal.usedAt === this.#store.steps) this.#file(goal);
    this.#keptCount = this.#goalCount;
  }

  #file(goal: Goal): Goal {
    this.#goals.set(goal.x, (this.#goals.get(goal.x) ?? new Map()).set(goal.y, goal));
    this.#goalCount++;
    for (const route of goal.routes) this.#waypoints += route?.size ?? 0;
    return goal;
  }

  /** For a route that is about to take a waypoint for each corner. */
  #graphForRoute(radius: number): VisibilityGraph {
    const graph = this.#graphFor(radius);
    const corners = graph.corners.x.length;
    if (this.#waypoints + corners > MAX_WAYPOINTS) this.#keepUsed();
    if (this.#waypoints + corners > MAX_WAYPOINTS) {
      const problem = `The routes of goTo to ${this.#goalCount} goals round ${corners} corners`;
      throw new Error(
        `${problem} need more than ${MAX_WAYPOINTS} waypoints, which is the most. Let agents share goals.`,
      );
    }
    this.#waypoints += corners;
    return graph;
  }

  #graphFor(radius: number): VisibilityGraph {
    const known = this.#graphs.get(radius);
    if (known) return known;
    const { heap, space } = this.#store;
    const others = [...this.#graphs.values()].reduce((sum, { edgeCount }) => sum + edgeCount, 0);
    const graph = new VisibilityGraph(heap.kernel, space, this.#terrain, radius, others);
    this.#graphs.set(radius, graph);
    return graph;
  }
}

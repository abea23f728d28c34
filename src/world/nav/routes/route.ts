// The shortest ways from everywhere to one goal, for bodies of one radius. All who share both share one Route.

import FlatQueue from 'flatqueue';
import type { Point } from '../../../steer/index.ts';
import { lengthOf, nearestImage, type Space, shortWay } from '../../geometry/space.ts';
import type { Kernel } from '../../kernel/generated.ts';
import { OPAQUE } from '../../kernel/generated.ts';
import type { JourneyColumns } from '../columns.ts';
import { grazes } from './corners.ts';
import { FIRST_CORNER, growTree, THE_GOAL, type Tree } from './tree.ts';
import { type VisibilityGraph, wayCount, wayX, wayY } from './visibility-graph.ts';

/** The `waypoint` column of an agent that has yet to choose one. tree.ts has its other values. */
export const UNPLANNED = 0;

/** Planning tries the ways up to these multiples of the straight distance in turn. Most routes are among the first. */
const DETOURS = [1.03, 1.1, 1.4, Infinity];

/** Where one agent is, and where it is heading. */
export class Aim {
  x = 0;
  y = 0;
  waypoint = UNPLANNED;
  /** The offset to the waypoint. In a wrapped world it tells which image is meant. */
  dx = 0;
  dy = 0;
  /** The length of the route after the waypoint. */
  beyond = 0;

  get left(): number {
    return lengthOf(this.dx, this.dy) + this.beyond;
  }

  load(rows: JourneyColumns, row: number): void {
    this.x = rows.x[row];
    this.y = rows.y[row];
    this.waypoint = rows.waypoint[row] | 0;
    this.dx = rows.aimX[row];
    this.dy = rows.aimY[row];
  }
}

const queue = new FlatQueue<number>();

export class Route {
  /** The goal, or the nearest free spot to it. */
  readonly end: Point;
  /** The kernel's skin there. */
  readonly skin: number;
  readonly #kernel: Kernel;
  readonly #space: Space;
  readonly #radius: number;
  readonly #graph: () => VisibilityGraph;
  /** Worked out when the first agent finds its straight way blocked. */
  #tree: Tree | undefined;

  constructor(kernel: Kernel, space: Space, radius: number, end: Point, graph: () => VisibilityGraph) {
    this.#kernel = kernel;
    this.#space = space;
    this.#radius = radius;
    this.end = end;
    this.skin = kernel.skinAt(end.x, end.y);
    this.#graph = graph;
  }

  /** Whether the goal can be reached through a waypoint. Only one from a snapshot can fail this. */
  passes(waypoint: number): boolean {
    return waypoint === THE_GOAL || this.#grown().beyond[waypoint] < Infinity;
  }

  /** How many waypoints it holds. */
  get size(): number {
    return this.#tree?.x.length ?? 0;
  }

  /** Brings the aim up to date for an agent that has moved. */
  follow(aim: Aim): void {
    const tree = aim.waypoint === THE_GOAL ? undefined : this.#grown();
    aim.dx = nearestImage(this.#space.x, (tree ? tree.x[aim.waypoint] : this.end.x) - aim.x, aim.dx);
    aim.dy = nearestImage(this.#space.y, (tree ? tree.y[aim.waypoint] : this.end.y) - aim.y, aim.dy);
    aim.beyond = tree ? tree.beyond[aim.waypoint] : 0;
  }

  /** Aims at the first waypoint of the shortest route. Returns false if there is none. */
  plan(aim: Aim): boolean {
    aim.waypoint = THE_GOAL;
    aim.dx = shortWay(this.#space.x, this.end.x - aim.x);
    aim.dy = shortWay(this.#space.y, this.end.y - aim.y);
    aim.beyond = 0;
    if (this.#isClear(aim)) return true;
    const straight = aim.left;
    for (let round = 0; round < DETOURS.length; round++) {
      this.#queueWays(aim, round === 0 ? 0 : straight * DETOURS[round - 1], straight * DETOURS[round]);
      if (!this.#takeFirstClear(aim)) continue;
      this.cutCorners(aim);
      return true;
    }
    return false;
  }

  /** Moves the aim out from its corner, by a share of the room there. */
  standOff(aim: Aim, share: number): void {
    if (aim.waypoint === THE_GOAL) return;
    const { corners, room } = this.#grown().graph;
    const corner = aim.waypoint - FIRST_CORNER;
    const out = (share * room[corner]) / 2;
    aim.dx += (corners.beforeX[corner] + corners.afterX[corner]) * out;
    aim.dy += (corners.beforeY[corner] + corners.afterY[corner]) * out;
  }

  /** Moves the aim on past each corner that the agent can now cut. Returns whether it moved. */
  cutCorners(aim: Aim): boolean {
    const from = aim.waypoint;
    while (aim.waypoint !== THE_GOAL) {
      const { next, nextX, nextY, beyond } = this.#grown();
      const dx = aim.dx + nextX[aim.waypoint];
      const dy = aim.dy + nextY[aim.waypoint];
      if (!this.#kernel.isPathClear(aim.x, aim.y, dx, dy, this.#radius, ~OPAQUE)) break;
      aim.waypoint = next[aim.waypoint];
      aim.dx = dx;
      aim.dy = dy;
      aim.beyond = beyond[aim.waypoint];
    }
    return aim.waypoint !== from;
  }

  #isClear({ x, y, dx, dy }: Aim): boolean {
    return this.#kernel.isPathClear(x, y, dx, dy, this.#radius, ~OPAQUE) !== 0;
  }

  /** Queues the taut ways to the goal that would be at least `least` and less than `most` long, if they were clear. */
  #queueWays({ x, y }: Aim, least: number, most: number): void {
    const tree = this.#grown();
    const { corners } = tree.graph;
    const space = this.#space;
    const ways = wayCount(space);
    queue.clear();
    for (let way = 0; way < ways; way++) {
      for (let waypoint = THE_GOAL; waypoint < tree.beyond.length; waypoint++) {
        const spare = most - tree.beyond[waypoint];
        if (!(spare > 0)) continue;
        const dx = wayX(space, tree.x[waypoint] - x, way);
        const dy = wayY(space, tree.y[waypoint] - y, way);
        if (dx * dx + dy * dy > spare * spare) continue;
        const corner = waypoint - FIRST_CORNER;
        if (corner >= 0 && !grazes(corners, corner, dx, dy, corners.depth[corner])) continue;
        const length = lengthOf(dx, dy) + tree.beyond[waypoint];
        if (length >= least) queue.push(waypoint * ways + way, length);
      }
    }
  }

  #takeFirstClear(aim: Aim): boolean {
    const tree = this.#grown();
    const ways = wayCount(this.#space);
    while (queue.length > 0) {
      const choice = queue.pop() as number;
      aim.waypoint = (choice / ways) | 0;
      aim.dx = wayX(this.#space, tree.x[aim.waypoint] - aim.x, choice % ways);
      aim.dy = wayY(this.#space, tree.y[aim.waypoint] - aim.y, choice % ways);
      aim.beyond = tree.beyond[aim.waypoint];
      if (this.#isClear(aim)) return true;
    }
    return false;
  }

  #grown(): Tree {
    this.#tree ??= growTree(this.#kernel, this.#space, this.#graph(), this.end, this.#radius);
    return this.#tree;
  }
}

// A* outward from the ends of a route. It can go on toward one start after another, so those with one goal share it.
// It keeps what it knows in the roadmap's nodes, so a roadmap serves one search at a time.

import FlatQueue from 'flatqueue';
import type { Point } from '../../../steer/index.ts';
import { distanceBetween, lengthOf, otherWay, shortWay } from '../../geometry/space.ts';
import { Corner, NO_NODE } from './corner.ts';
import { COST, DX, DY, LINK, TO } from './links.ts';
import type { Nodes } from './nodes.ts';
import type { Roadmap } from './roadmap.ts';
import { type Way, Waypoint } from './waypoint.ts';

/** Work is counted in corners settled. This is about as long as it takes to look all round a point. */
export const LOOKING_WORK = 40;

/** The best way so far from one start. */
class Start {
  readonly x: number;
  readonly y: number;
  cost = Infinity;
  node = NO_NODE;
  dx = 0;
  dy = 0;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}

export class Search {
  work = 0;
  /** It gives up at this much work. */
  limit = Infinity;
  readonly #roadmap: Roadmap;
  readonly #nodes: Nodes;
  readonly #waypoints = new Map<number, Waypoint>();
  /** The nodes that are reached and not settled, and some that have been settled since the last start. */
  #frontier: number[] = [];
  /** Those that may better the start's route, by the cost of the route through each if the way there were clear. */
  readonly #open = new FlatQueue<number>();
  #start = new Start(0, 0);

  constructor(roadmap: Roadmap) {
    this.#roadmap = roadmap;
    this.#nodes = roadmap.beginSearch();
  }

  get isSpent(): boolean {
    return this.work >= this.limit;
  }

  /** Lets routes end at a free point, at an extra cost. */
  addEnd({ x, y }: Point, cost: number): void {
    const nodes = this.#nodes;
    const { node } = nodes.add(new Corner(x, y));
    nodes.ends.push(node);
    nodes.cost[node] = cost;
    nodes.isSettled[node] = true;
    nodes.links.set(node, this.#roadmap.linksFrom(x, y));
    this.#relax(node);
    this.work += 2 * LOOKING_WORK;
  }

  /** The best route from a free point. Undefined if there is none, or if the search is spent. */
  wayFrom(x: number, y: number): Way | undefined {
    const { isSettled, ends } = this.#nodes;
    const open = this.#open;
    const start = new Start(x, y);
    this.#start = start;
    const near = this.#roadmap.cornersNear(x, y);
    this.work += LOOKING_WORK;
    for (const end of ends) this.#tryEveryWay(end);
    // Only the ways that are listed may be tried. Which hidden ones are among them depends on the roadmap's cells.
    const awaited = new Map<number, number[]>();
    for (let at = 0; at < near.length; at += LINK) {
      const node = near[at + TO] | 0;
      if (isSettled[node]) this.#try(node, near[at + DX], near[at + DY]);
      else awaited.set(node, awaited.get(node)?.concat(at) ?? [at]);
    }
    this.#refocus();
    while (open.length > 0 && (open.peekValue() as number) < start.cost) {
      if (this.isSpent) return undefined;
      const node = open.pop() as number;
      if (isSettled[node]) continue;
      this.#settle(node);
      const ways = awaited.get(node);
      if (ways) for (const at of ways) this.#try(node, near[at + DX], near[at + DY]);
    }
    if (start.node === NO_NODE) return undefined;
    // A crossing that is the nearest in its cone may hide a straighter way.
    while (this.#roadmap.isSlow && this.#cutsCorner()) this.work++;
    return { waypoint: this.#waypointOf(start.node), dx: start.dx, dy: start.dy };
  }

  /** Builds the waypoints from a node to its end, as far as no other route has. */
  #waypointOf(first: number): Waypoint {
    const { corners, next, dx, dy } = this.#nodes;
    const unbuilt: number[] = [];
    let node = first;
    for (; node !== NO_NODE && !this.#waypoints.has(node); node = next[node]) unbuilt.push(node);
    let waypoint = this.#waypoints.get(node);
    for (const each of unbuilt.reverse()) {
      const { x, y, beforeX, beforeY, afterX, afterY } = corners[each];
      waypoint = new Waypoint(x, y, (beforeX + afterX) / 2, (beforeY + afterY) / 2, waypoint, dx[each], dy[each]);
      this.#waypoints.set(each, waypoint);
    }
    return waypoint as Waypoint;
  }

  #enqueue(node: number): void {
    const { cost, x, y } = this.#nodes;
    const start = this.#start;
    const estimate = cost[node] + distanceBetween(this.#roadmap.space, start.x, start.y, x[node], y[node]);
    if (estimate < start.cost) this.#open.push(node, estimate);
  }

  /** What is settled stays so, since the estimate never falls along a route. Only the order of the rest changes. */
  #refocus(): void {
    const { isSettled } = this.#nodes;
    this.#frontier = this.#frontier.filter((node) => !isSettled[node]);
    this.#open.clear();
    for (const node of this.#frontier) this.#enqueue(node);
  }

  #settle(node: number): void {
    const nodes = this.#nodes;
    nodes.isSettled[node] = true;
    this.work++;
    if (this.#roadmap.isSlow) this.#straighten(node);
    if (!nodes.isLinked[node]) this.#roadmap.link(nodes.corners[node]);
    this.#relax(node);
  }

  #relax(from: number): void {
    const nodes = this.#nodes;
    const costs = nodes.cost;
    const beyond = costs[from];
    const links = nodes.links.values;
    const end = nodes.links.end[from];
    for (let at = nodes.links.first[from]; at < end; at += LINK) {
      const node = links[at + TO] | 0;
      let cost = beyond + Math.abs(links[at + COST]);
      if (cost >= costs[node] || nodes.isSettled[node]) continue;
      if (links[at + COST] < 0) {
        links[at + COST] = this.#testedCost(from, links[at + DX], links[at + DY]);
        cost = beyond + links[at + COST];
        if (cost >= costs[node]) continue;
      }
      if (costs[node] === Infinity) {
        nodes.reached.push(node);
        this.#frontier.push(node);
      }
      costs[node] = cost;
      nodes.lead(node, from, -links[at + DX], -links[at + DY]);
      this.#enqueue(node);
    }
  }

  #testedCost(from: number, dx: number, dy: number): number {
    const [x, y] = [this.#nodes.x[from], this.#nodes.y[from]];
    return this.#roadmap.isClear(x, y, dx, dy) ? this.#roadmap.costOf(x, y, dx, dy) : Infinity;
  }

  /** Skips the next corner if that is no slower, as Theta* does. */
  #straighten(node: number): void {
    const nodes = this.#nodes;
    const via = nodes.next[node];
    const after = nodes.next[via];
    if (after === NO_NODE) return;
    const [dx, dy] = [nodes.dx[node] + nodes.dx[via], nodes.dy[node] + nodes.dy[via]];
    const cost = nodes.cost[after] + this.#roadmap.costOf(nodes.x[node], nodes.y[node], dx, dy);
    if (!isNoMore(cost, nodes.cost[node]) || !this.#roadmap.isClear(nodes.x[node], nodes.y[node], dx, dy)) return;
    nodes.cost[node] = cost;
    nodes.lead(node, after, dx, dy);
  }

  #cutsCorner(): boolean {
    const [start, nodes] = [this.#start, this.#nodes];
    const node = nodes.next[start.node];
    if (node === NO_NODE) return false;
    const [dx, dy] = [start.dx + nodes.dx[start.node], start.dy + nodes.dy[start.node]];
    const cost = nodes.cost[node] + this.#roadmap.costOf(start.x, start.y, dx, dy);
    if (!isNoMore(cost, start.cost) || !this.#roadmap.isClear(start.x, start.y, dx, dy)) return false;
    Object.assign(start, { cost, node, dx, dy });
    return true;
  }

  /** In a wrapped world there are four ways between two points: the short or the other way along each axis. */
  #tryEveryWay(node: number): void {
    const { x, y, edges } = this.#roadmap.space;
    const [dx, dy] = [this.#nodes.x[node] - this.#start.x, this.#nodes.y[node] - this.#start.y];
    for (let way = 0; way < (edges === 'wrap' ? 4 : 1); way++)
      this.#try(node, (way & 1 ? otherWay : shortWay)(x, dx), (way & 2 ? otherWay : shortWay)(y, dy));
  }

  #try(node: number, dx: number, dy: number): void {
    const roadmap = this.#roadmap;
    const start = this.#start;
    const beyond = this.#nodes.cost[node];
    if (beyond + lengthOf(dx, dy) > start.cost) return;
    const cost = beyond + roadmap.costOf(start.x, start.y, dx, dy);
    // Of two as good, the same one must win in whatever order the cells offered them.
    if (cost > start.cost || (cost === start.cost && (dx - start.dx || dy - start.dy) >= 0)) return;
    if (roadmap.isClear(start.x, start.y, dx, dy)) Object.assign(start, { cost, node, dx, dy });
  }
}

/** But for rounding, which would otherwise leave a waypoint at every tile of a straight road. */
function isNoMore(cost: number, other: number): boolean {
  return cost <= other * (1 + 1e-12);
}

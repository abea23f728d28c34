// A* outward from the ends of a route. It can go on toward one start after another, so those with one goal share it.
// It notes its entries in the corners, so a roadmap serves one search at a time.

import FlatQueue from 'flatqueue';
import type { Point } from '../../../steer/index.ts';
import { lengthOf, otherWay, shortWay } from '../../geometry/space.ts';
import { type Corner, LEG, type Links } from './corner.ts';
import type { Roadmap } from './roadmap.ts';
import { type Way, Waypoint } from './waypoint.ts';

/** Work is counted in corners settled. This is about as long as it takes to look all round a point. */
export const LOOKING_WORK = 40;

/** A place that the search has reached: a corner, or an end. */
class Entry {
  readonly x: number;
  readonly y: number;
  readonly corner: Corner | undefined;
  /** Of the best route from it so far, which goes by (dx, dy) to `next`. */
  cost = Infinity;
  next: Entry | undefined = undefined;
  dx = 0;
  dy = 0;
  isSettled = false;
  /** The start that may be in sight of it, by its number. */
  nearStart = 0;
  waypoint: Waypoint | undefined = undefined;

  constructor({ x, y }: Point, corner: Corner | undefined) {
    this.x = x;
    this.y = y;
    this.corner = corner;
  }
}

/** The best way so far from one start. */
class Start {
  readonly x: number;
  readonly y: number;
  cost = Infinity;
  entry: Entry | undefined = undefined;
  dx = 0;
  dy = 0;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}

/** Builds the waypoints from an entry to its end, as far as no other route has. */
function waypointOf(first: Entry): Waypoint {
  const unbuilt: Entry[] = [];
  for (let entry: Entry | undefined = first; entry && !entry.waypoint; entry = entry.next) unbuilt.push(entry);
  for (const entry of unbuilt.reverse()) {
    const { x, y, corner, next, dx, dy } = entry;
    const outX = corner ? (corner.beforeX + corner.afterX) / 2 : 0;
    const outY = corner ? (corner.beforeY + corner.afterY) / 2 : 0;
    entry.waypoint = new Waypoint(x, y, outX, outY, next?.waypoint, dx, dy);
  }
  return first.waypoint as Waypoint;
}

export class Search {
  work = 0;
  /** It gives up at this much work. */
  limit = Infinity;
  readonly #roadmap: Roadmap;
  readonly #entries: Entry[] = [];
  readonly #ends: Entry[] = [];
  /** By the cost of the route through each from the focus, if the way there were clear. */
  readonly #open = new FlatQueue<Entry>();
  #focus: Point = { x: 0, y: 0 };
  #starts = 0;

  constructor(roadmap: Roadmap) {
    roadmap.tidy();
    this.#roadmap = roadmap;
  }

  get isSpent(): boolean {
    return this.work >= this.limit;
  }

  /** Lets routes end at a free point, at an extra cost. */
  addEnd(point: Point, cost: number): void {
    const end = new Entry(point, undefined);
    Object.assign(end, { cost, isSettled: true });
    this.#ends.push(end);
    this.#relax(end, this.#roadmap.linksFrom(end.x, end.y));
    this.work += 2 * LOOKING_WORK;
  }

  /** The best route from a free point. Undefined if there is none, or if the search is spent. */
  wayFrom(x: number, y: number): Way | undefined {
    const start = new Start(x, y);
    const near = this.#roadmap.cornersNear(x, y);
    this.work += LOOKING_WORK;
    this.#starts++;
    for (const end of this.#ends) this.#tryEveryWay(start, end);
    for (let index = 0; index < near.corners.length; index++) {
      const entry = this.#entryOf(near.corners[index]);
      entry.nearStart = this.#starts;
      if (entry.isSettled) this.#try(start, entry, near.legs[index * LEG], near.legs[index * LEG + 1]);
    }
    this.#refocus(start);
    while (this.#open.length > 0 && (this.#open.peekValue() as number) < start.cost) {
      if (this.isSpent) return undefined;
      const entry = this.#open.pop() as Entry;
      if (entry.isSettled) continue;
      this.#settle(entry);
      if (entry.nearStart === this.#starts) this.#tryEveryWay(start, entry);
    }
    if (!start.entry) return undefined;
    // A crossing that is the nearest in its cone may hide a straighter way.
    while (this.#roadmap.isSlow && this.#cutsCorner(start, start.entry)) this.work++;
    return { waypoint: waypointOf(start.entry), dx: start.dx, dy: start.dy };
  }

  #entryOf(corner: Corner): Entry {
    const entries = this.#entries;
    if (corner.entry >= entries.length || entries[corner.entry].corner !== corner)
      corner.entry = entries.push(new Entry(corner, corner)) - 1;
    return entries[corner.entry];
  }

  #estimate(entry: Entry): number {
    const { space } = this.#roadmap;
    return (
      entry.cost + lengthOf(shortWay(space.x, entry.x - this.#focus.x), shortWay(space.y, entry.y - this.#focus.y))
    );
  }

  /** What is settled stays so, since the estimate never falls along a route. Only the order of the rest changes. */
  #refocus(start: Start): void {
    this.#focus = start;
    const waiting = new Set<Entry>();
    for (let index = 0; index < this.#open.length; index++) waiting.add(this.#open.ids[index] as Entry);
    this.#open.clear();
    for (const entry of waiting) if (!entry.isSettled) this.#open.push(entry, this.#estimate(entry));
  }

  #settle(entry: Entry): void {
    entry.isSettled = true;
    this.work++;
    if (this.#roadmap.isSlow) this.#straighten(entry);
    this.#relax(entry, this.#roadmap.linksOf(entry.corner as Corner));
  }

  #relax(from: Entry, { corners, legs }: Links): void {
    for (let index = 0; index < corners.length; index++) {
      const entry = this.#entryOf(corners[index]);
      const cost = from.cost + legs[index * LEG + 2];
      if (cost >= entry.cost || entry.isSettled) continue;
      entry.cost = cost;
      entry.next = from;
      entry.dx = -legs[index * LEG];
      entry.dy = -legs[index * LEG + 1];
      this.#open.push(entry, this.#estimate(entry));
    }
  }

  /** Skips the next corner if that is no slower, as Theta* does. */
  #straighten(entry: Entry): void {
    const via = entry.next as Entry;
    if (!via.next) return;
    const [dx, dy] = [entry.dx + via.dx, entry.dy + via.dy];
    const cost = via.next.cost + this.#roadmap.costOf(entry.x, entry.y, dx, dy);
    if (isNoMore(cost, entry.cost) && this.#roadmap.isClear(entry.x, entry.y, dx, dy))
      Object.assign(entry, { cost, next: via.next, dx, dy });
  }

  #cutsCorner(start: Start, via: Entry): boolean {
    if (!via.next) return false;
    const [dx, dy] = [start.dx + via.dx, start.dy + via.dy];
    const cost = via.next.cost + this.#roadmap.costOf(start.x, start.y, dx, dy);
    if (!isNoMore(cost, start.cost) || !this.#roadmap.isClear(start.x, start.y, dx, dy)) return false;
    Object.assign(start, { cost, entry: via.next, dx, dy });
    return true;
  }

  /** In a wrapped world there are four ways between two points: the short or the other way along each axis. */
  #tryEveryWay(start: Start, entry: Entry): void {
    const { x, y, edges } = this.#roadmap.space;
    const [dx, dy] = [entry.x - start.x, entry.y - start.y];
    for (let way = 0; way < (edges === 'wrap' ? 4 : 1); way++)
      this.#try(start, entry, (way & 1 ? otherWay : shortWay)(x, dx), (way & 2 ? otherWay : shortWay)(y, dy));
  }

  #try(start: Start, entry: Entry, dx: number, dy: number): void {
    const roadmap = this.#roadmap;
    if (entry.cost + lengthOf(dx, dy) > start.cost) return;
    const cost = entry.cost + roadmap.costOf(start.x, start.y, dx, dy);
    // Of two as good, the same one must win in whatever order the cells offered them.
    if (cost > start.cost || (cost === start.cost && (dx - start.dx || dy - start.dy) >= 0)) return;
    if (roadmap.isClear(start.x, start.y, dx, dy)) Object.assign(start, { cost, entry, dx, dy });
  }
}

/** But for rounding, which would otherwise leave a waypoint at every tile of a straight road. */
function isNoMore(cost: number, other: number): boolean {
  return cost <= other * (1 + 1e-12);
}

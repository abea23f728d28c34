// The places that a search can reach, by number, and what the current search knows of each. They are kept in columns,
// since most of a search is comparing one cost after another.

import { type Corner, NO_NODE } from './corner.ts';
import { LinkTable } from './links.ts';

export class Nodes {
  readonly corners: Corner[] = [];
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly links = new LinkTable();
  /** Whether its links are there, and suit the ground as it is. */
  readonly isLinked: boolean[] = [];
  /** Of the best route from each so far, which goes by (dx, dy) to `next`. */
  readonly cost: number[] = [];
  readonly next: number[] = [];
  readonly dx: number[] = [];
  readonly dy: number[] = [];
  readonly isSettled: boolean[] = [];
  /** Those whose cost the search has lowered. */
  readonly reached: number[] = [];
  /** The numbers that are free to be given again. */
  readonly #spare: number[] = [];
  /** The ends of the current search's routes, which last no longer than it does. */
  readonly ends: number[] = [];

  /** Gives a corner its number. */
  add(corner: Corner): Corner {
    const node = this.#spare.pop() ?? this.corners.length;
    corner.node = node;
    this.corners[node] = corner;
    this.x[node] = corner.x;
    this.y[node] = corner.y;
    this.links.set(node, []);
    this.isLinked[node] = false;
    this.cost[node] = Infinity;
    this.isSettled[node] = false;
    this.lead(node, NO_NODE, 0, 0);
    return corner;
  }

  /** No link may be followed to it again. */
  remove(node: number): void {
    this.#spare.push(node);
  }

  lead(node: number, next: number, dx: number, dy: number): void {
    this.next[node] = next;
    this.dx[node] = dx;
    this.dy[node] = dy;
  }

  /** Forgets the last search. */
  reset(): void {
    for (const node of this.reached) {
      this.cost[node] = Infinity;
      this.isSettled[node] = false;
    }
    this.reached.length = 0;
    for (const end of this.ends.splice(0)) this.remove(end);
  }
}

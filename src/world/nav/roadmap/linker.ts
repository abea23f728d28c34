// Joins corners by straight ways, when a search first needs them. After an edit it looks again only through the edit.

import { type Box, boxAround } from '../../geometry/outline.ts';
import { lengthOf } from '../../geometry/space.ts';
import { meet, shifted, shiftsOnto, twoLapsOf } from './boxes.ts';
import type { CellGrid } from './cell-grid.ts';
import type { Corner } from './corner.ts';
import { COST, DX, DY, inOrder, LINK, type Links, TO } from './links.ts';
import { Lookout } from './lookout.ts';
import { costOver, hasSlowGround } from './slow-ground.ts';

/** What a corner itself takes up, in links. */
const CORNER_SIZE = 16;
/** With more edits in sight than this, it is quicker to link a corner afresh. */
const MOST_EDITS = 6;
/**
 * In cells. A longer link is tested only when a search would take it. A corner on a straight aisle has links all along
 * it, and few of them better any route.
 */
const LONGEST_TESTED = 8;

/** Following a link across a cell takes about this share of the time that a sweep takes to look at one. */
const CROSSING_WORK = 0.125;

/** Whether a line that grazes a corner can pass through a box. */
function looksInto(corner: Corner, { left, top, right, bottom }: Box): boolean {
  const [dx, dy] = [(left + right) / 2 - corner.x, (top + bottom) / 2 - corner.y];
  return corner.isGrazed(dx, dy, (right - left + bottom - top) / 2);
}

/** Whether a leg from a corner meets a box. */
function crosses({ x, y }: Corner, dx: number, dy: number, { left, top, right, bottom }: Box): boolean {
  if (x + Math.max(dx, 0) < left || x + Math.min(dx, 0) > right) return false;
  if (y + Math.max(dy, 0) < top || y + Math.min(dy, 0) > bottom) return false;
  const aside = (left + right - 2 * x) * dy - (top + bottom - 2 * y) * dx;
  return Math.abs(aside) <= (right - left) * Math.abs(dy) + (bottom - top) * Math.abs(dx);
}

export class Linker {
  readonly lookout: Lookout;
  readonly #grid: CellGrid;
  readonly #isSlow: boolean;
  /** Those that have links. */
  #linked: Corner[] = [];
  /** The length of all the ways that it has tested, along the two axes. */
  #tested = 0;

  constructor(grid: CellGrid) {
    this.lookout = new Lookout(grid);
    this.#grid = grid;
    this.#isSlow = hasSlowGround(grid.terrain);
  }

  /** The memory that it holds, in links. */
  get size(): number {
    return this.#grid.nodes.links.size + this.#linked.length * CORNER_SIZE;
  }

  /** All that it has done, in cells looked at. */
  get work(): number {
    return this.lookout.sweep.work + (this.#tested / this.#grid.columns.size) * CROSSING_WORK;
  }

  /** From any free point, or from a corner there. */
  linksFrom(x: number, y: number, corner?: Corner): Links {
    const near = this.lookout.list(x, y, corner);
    const links: Links = [];
    for (let at = 0; at < near.length; at += LINK) this.#add(links, x, y, near[at + TO], near[at + DX], near[at + DY]);
    return inOrder(links);
  }

  /** Brings a corner's links up to date. */
  link(corner: Corner): void {
    const { links, isLinked } = this.#grid.nodes;
    if (!corner.seen) {
      links.set(corner.node, this.linksFrom(corner.x, corner.y, corner));
      corner.seen = this.lookout.seen;
      this.#linked.push(corner);
    }
    for (const box of corner.edited ?? []) links.set(corner.node, this.#relink(corner, box));
    corner.edited = undefined;
    isLinked[corner.node] = true;
  }

  /** Notes which corners may have lost or gained links by a change within a box. */
  forget(changed: Box): void {
    const { space } = this.#grid;
    const { x, y } = space;
    const inReach = { left: -x.period, top: -y.period, right: 2 * x.period, bottom: 2 * y.period };
    const near = twoLapsOf(space, changed);
    const shifts = x.period > 0 ? shiftsOnto(space, near, inReach) : [[0, 0]];
    for (const [dx, dy] of shifts) {
      const box = shifted(near, dx, dy);
      this.#linked = this.#linked.filter((corner) => this.#keepsLinks(corner, box));
    }
  }

  #keepsLinks(corner: Corner, box: Box): boolean {
    if (!meet(corner.seen as Box, box)) return true;
    if (!this.#isSlow && !looksInto(corner, box)) return true;
    this.#grid.nodes.isLinked[corner.node] = false;
    corner.edited ??= [];
    // On slow ground a link depends on what else is near it, and a corner within the edit may be gone.
    if (!this.#isSlow && !crosses(corner, 0, 0, box) && corner.edited.push(box) <= MOST_EDITS) return true;
    corner.seen = undefined;
    corner.edited = undefined;
    return false;
  }

  #relink(corner: Corner, box: Box): Links {
    const old = this.#grid.nodes.links.get(corner.node);
    const links: Links = [];
    for (let at = 0; at < old.length; at += LINK) {
      const dx = old[at + DX];
      const dy = old[at + DY];
      if (!crosses(corner, dx, dy, box)) links.push(old[at + TO], dx, dy, old[at + COST]);
    }
    const kept = links.length;
    const near = this.lookout.listToward(corner, box);
    for (let at = 0; at < near.length; at += LINK) {
      const dx = near[at + DX];
      const dy = near[at + DY];
      if (crosses(corner, dx, dy, box)) this.#add(links, corner.x, corner.y, near[at + TO], dx, dy);
    }
    corner.seen = boxAround([corner.seen as Box, this.lookout.seen]);
    return links.length > kept ? inOrder(links) : links;
  }

  #add(links: Links, x: number, y: number, to: number, dx: number, dy: number): void {
    const extent = Math.abs(dx) + Math.abs(dy);
    if (extent > this.#grid.columns.size * LONGEST_TESTED) {
      links.push(to, dx, dy, -lengthOf(dx, dy));
      return;
    }
    this.#tested += extent;
    if (!this.#grid.isClear(x, y, dx, dy)) return;
    links.push(to, dx, dy, this.#isSlow ? costOver(this.#grid.terrain, x, y, dx, dy) : lengthOf(dx, dy));
  }
}

// Joins corners by straight ways, when a search first needs them. After an edit it looks again only through the edit.

import { type Box, boxAround } from '../../geometry/outline.ts';
import { lengthOf } from '../../geometry/space.ts';
import type { CellGrid } from './cell-grid.ts';
import { type Corner, LEG, Links } from './corner.ts';
import { meet, shifted, shiftsOnto, twoLapsOf } from './features.ts';
import { Lookout } from './lookout.ts';
import { costOver, hasSlowGround } from './slow-ground.ts';

/** What a corner itself takes up, in links. */
const CORNER_SIZE = 16;
/** With more edits in sight than this, it is quicker to link a corner afresh. */
const MOST_EDITS = 6;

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

/** The order decides between routes of equal length, so it must follow neither the cells nor the edits. */
function inOrder({ corners, legs }: Links): Links {
  const order = corners.map((_, index) => index * LEG).sort((a, b) => legs[a] - legs[b] || legs[a + 1] - legs[b + 1]);
  const links = new Links();
  for (const at of order) links.add(corners[at / LEG], legs[at], legs[at + 1], legs[at + 2]);
  return links;
}

export class Linker {
  readonly lookout: Lookout;
  /** The memory that it holds, in links. */
  size = 0;
  readonly #grid: CellGrid;
  readonly #isSlow: boolean;
  /** Those that have links. */
  #linked: Corner[] = [];

  constructor(grid: CellGrid) {
    this.lookout = new Lookout(grid);
    this.#grid = grid;
    this.#isSlow = hasSlowGround(grid.terrain);
  }

  /** From any free point, or from a corner there. */
  linksFrom(x: number, y: number, corner?: Corner): Links {
    const { corners, legs } = this.lookout.list(x, y, corner);
    const links = new Links();
    for (let index = 0; index < corners.length; index++)
      this.#addIfClear(links, x, y, corners[index], legs[index * LEG], legs[index * LEG + 1]);
    return inOrder(links);
  }

  linksOf(corner: Corner): Links {
    if (!corner.links) {
      corner.links = this.linksFrom(corner.x, corner.y, corner);
      corner.seen = this.lookout.seen;
      this.#linked.push(corner);
      this.size += corner.links.corners.length + CORNER_SIZE;
    } else if (corner.edited) {
      for (const box of corner.edited) corner.links = this.#relink(corner, corner.links, box);
      corner.edited = undefined;
    }
    return corner.links;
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
    corner.edited ??= [];
    // On slow ground a link depends on what else is near it, and a corner within the edit may be gone.
    if (!this.#isSlow && !crosses(corner, 0, 0, box) && corner.edited.push(box) <= MOST_EDITS) return true;
    this.size -= (corner.links as Links).corners.length + CORNER_SIZE;
    corner.links = undefined;
    corner.edited = undefined;
    return false;
  }

  #relink(corner: Corner, old: Links, box: Box): Links {
    const links = new Links();
    for (let index = 0; index < old.corners.length; index++) {
      const dx = old.legs[index * LEG];
      const dy = old.legs[index * LEG + 1];
      if (!crosses(corner, dx, dy, box)) links.add(old.corners[index], dx, dy, old.legs[index * LEG + 2]);
    }
    const kept = links.corners.length;
    const { corners, legs } = this.lookout.listToward(corner, box);
    for (let index = 0; index < corners.length; index++) {
      const dx = legs[index * LEG];
      const dy = legs[index * LEG + 1];
      if (crosses(corner, dx, dy, box)) this.#addIfClear(links, corner.x, corner.y, corners[index], dx, dy);
    }
    corner.seen = boxAround([corner.seen as Box, this.lookout.seen]);
    this.size += links.corners.length - old.corners.length;
    return links.corners.length > kept ? inOrder(links) : links;
  }

  #addIfClear(links: Links, x: number, y: number, to: Corner, dx: number, dy: number): void {
    if (!this.#grid.isClear(x, y, dx, dy)) return;
    links.add(to, dx, dy, this.#isSlow ? costOver(this.#grid.terrain, x, y, dx, dy) : lengthOf(dx, dy));
  }
}

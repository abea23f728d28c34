// The visibility graph for bodies of one radius on one terrain. It is exact for gaps of any scale. It is only a cache:
// whatever edits led to a terrain, each corner has the same links, in the same order.

import { type Box, boxAround } from '../../geometry/outline.ts';
import { lengthOf, type Space } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import { holds } from './boxes.ts';
import { CellGrid } from './cell-grid.ts';
import type { Corner } from './corner.ts';
import { Linker } from './linker.ts';
import type { Links } from './links.ts';
import type { Nodes } from './nodes.ts';
import { costOver, hasSlowGround } from './slow-ground.ts';

/** Cells looked at, a second or two at most: how much of a roadmap is built ahead of need. */
const MOST_PREPARED = 600_000;
/** About 200 MB. Past this it starts afresh before the next search. */
const MOST_LINKS = 6_000_000;
/** More edits than this at once count as one that spans them all. */
const MOST_EDITS = 32;
/** When the obstacles have grown or shrunk by this factor, the cells no longer suit them. */
const OUTGROWN = 4;
const FEW_OBSTACLES = 8;

export class Roadmap {
  readonly radius: number;
  readonly space: Space;
  readonly isSlow: boolean;
  #terrain: Terrain;
  #grid!: CellGrid;
  #linker!: Linker;
  #laidOutFor = 0;
  /** Those that it has yet to take in, so that many edits in a row cost little more than one. */
  #edits: Box[] = [];

  constructor(terrain: Terrain, radius: number) {
    this.radius = radius;
    this.space = terrain.space;
    this.isSlow = hasSlowGround(terrain);
    this.#terrain = terrain;
    this.#layOut();
  }

  get terrain(): Terrain {
    return this.#terrain;
  }

  /** Whether nothing can be in anyone's way. */
  get isOpen(): boolean {
    return this.#terrain.outlines.length === 0 && !this.#terrain.tiles;
  }

  /** Takes a terrain that differs from the last only within the boxes. */
  edit(terrain: Terrain, boxes: readonly Box[]): void {
    this.#terrain = terrain;
    const edits = [...this.#edits, ...boxes];
    this.#edits = edits.length > MOST_EDITS ? [boxAround(edits)] : edits;
  }

  /** Builds what searches will need, as far as that is quick. */
  prepare(): void {
    if (this.isOpen || !this.#terrain.nearestFree(0, 0, this.radius)) return;
    const grid = this.#currentGrid();
    const across = grid.columns.count;
    for (let cell = 0; cell < grid.cells.length && cell + this.#linker.work < MOST_PREPARED; cell++)
      for (const corner of grid.cornersIn(cell % across, Math.floor(cell / across))) this.link(corner);
  }

  /** Ends the last search, and gives the nodes to the next. */
  beginSearch(): Nodes {
    if (this.#linker.size > MOST_LINKS) this.#layOut();
    const { nodes } = this.#currentGrid();
    nodes.reset();
    return nodes;
  }

  /** Whether a body can move in a straight line. `clipping` is how much narrower than itself it counts as. */
  isClear(x: number, y: number, dx: number, dy: number, clipping = 0): boolean {
    return this.#currentGrid().isClear(x, y, dx, dy, clipping);
  }

  /** The length of a straight way, or more where the ground is slow. */
  costOf(x: number, y: number, dx: number, dy: number): number {
    return this.isSlow ? costOver(this.#terrain, x, y, dx, dy) : lengthOf(dx, dy);
  }

  /** Whether a straight way is clear and at full speed, so that nothing can be better. */
  isDirect(x: number, y: number, dx: number, dy: number, clipping = 0): boolean {
    return this.isClear(x, y, dx, dy, clipping) && (!this.isSlow || this.costOf(x, y, dx, dy) <= lengthOf(dx, dy));
  }

  /** The corners that a route from a free point may go to first, in no order. Some may be hidden, and none has a cost. */
  cornersNear(x: number, y: number): Links {
    return this.#linker.lookout.list(x, y);
  }

  linksFrom(x: number, y: number): Links {
    return this.#linker.linksFrom(x, y);
  }

  link(corner: Corner): void {
    this.#linker.link(corner);
  }

  #layOut(): void {
    this.#grid = new CellGrid(this.#terrain, this.radius);
    this.#linker = new Linker(this.#grid);
    this.#laidOutFor = this.#terrain.outlines.length + FEW_OBSTACLES;
    this.#edits = [];
  }

  #currentGrid(): CellGrid {
    if (this.#edits.length > 0) this.#takeEdits();
    return this.#grid;
  }

  #takeEdits(): void {
    const grid = this.#grid;
    grid.terrain = this.#terrain;
    const changed = this.#edits.map((box) => grid.forget(box));
    this.#edits = [];
    const growth = (this.#terrain.outlines.length + FEW_OBSTACLES) / this.#laidOutFor;
    const isOutside = this.space.edges === 'open' && !changed.every((box) => holds(grid.area, box));
    if (isOutside || growth > OUTGROWN || growth < 1 / OUTGROWN) this.#layOut();
    else for (const box of changed) this.#linker.forget(box);
  }
}

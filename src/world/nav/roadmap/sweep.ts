// Finds the corners that may be in sight of a point, by shadow casting: it goes outward one band of cells at a time,
// and looks only where no nearer wall has cast a shadow. It never misses one, but may offer one that is hidden.

import type { Box } from '../../geometry/outline.ts';
import type { Barrier } from './barrier.ts';
import type { CellGrid } from './cell-grid.ts';
import type { Corner } from './corner.ts';

/** The share of a barrier's width that casts a shadow. The rest is room for rounding. */
const SHADING = 0.9;

/** The directions within less than a right angle of an axis. A slope is the offset across that, over the depth. */
export interface Wedge {
  readonly isAlongX: boolean;
  readonly sign: 1 | -1;
  readonly lowSlope: number;
  readonly highSlope: number;
}

export interface Viewer {
  /** The corner is (dx, dy) away. It may call the sweep's `shade`. */
  offer(corner: Corner, dx: number, dy: number, depth: number, slope: number): void;
}

export class Sweep {
  /** Holds all that it has looked at, since it was last replaced. */
  seen: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  /** How many cells it has looked at in all. */
  work = 0;
  readonly #grid: CellGrid;
  /** The ranges of slopes that no shadow covers, in order, as low and high in turn. */
  #lit: number[] = [];
  #spare: number[] = [];
  #litCount = 0;
  /** The same for those that this band casts, in no order. They fall only on later bands. */
  readonly #shadows: number[] = [];
  #shadowCount = 0;

  constructor(grid: CellGrid) {
    this.#grid = grid;
  }

  shade(lowSlope: number, highSlope: number): void {
    this.#shadows[this.#shadowCount++] = lowSlope;
    this.#shadows[this.#shadowCount++] = highSlope;
  }

  run(x: number, y: number, wedge: Wedge, viewer: Viewer): void {
    const { isAlongX, sign } = wedge;
    const ahead = isAlongX ? this.#grid.columns : this.#grid.rows;
    const across = isAlongX ? this.#grid.rows : this.#grid.columns;
    const [origin, aside] = isAlongX ? [x, y] : [y, x];
    // In a wrapped world, no route gains by going more than once round in one leg.
    const [farthest, widest] = [ahead.period || Infinity, across.period || Infinity];
    this.#lit[0] = wedge.lowSlope;
    this.#lit[1] = wedge.highSlope;
    this.#litCount = 2;
    for (let band = ahead.at(origin); this.#litCount > 0; band += sign) {
      const near = Math.max((ahead.edgeOf(sign > 0 ? band : band + 1) - origin) * sign, 0);
      const far = Math.max((ahead.edgeOf(sign > 0 ? band + 1 : band) - origin) * sign, 0);
      if (ahead.period === 0 ? ahead.lapsOf(band) !== 0 : near > farthest) return;
      let done = -Infinity;
      for (let index = 0; index < this.#litCount; index += 2) {
        const low = aside + Math.max(Math.min(this.#lit[index] * near, this.#lit[index] * far), -widest);
        const high = aside + Math.min(Math.max(this.#lit[index + 1] * near, this.#lit[index + 1] * far), widest);
        const last = across.at(high);
        for (let cell = Math.max(across.at(low), done + 1); cell <= last; cell++) {
          this.#look(x, y, isAlongX ? band : cell, isAlongX ? cell : band, far, wedge, viewer);
        }
        done = Math.max(done, last);
        if (isAlongX) this.#note(x + far * sign, low, x + far * sign, high);
        else this.#note(low, y + far * sign, high, y + far * sign);
      }
      while (this.#shadowCount > 0) this.#darken();
    }
  }

  #note(left: number, top: number, right: number, bottom: number): void {
    const { seen } = this;
    seen.left = Math.min(seen.left, left);
    seen.top = Math.min(seen.top, top);
    seen.right = Math.max(seen.right, right);
    seen.bottom = Math.max(seen.bottom, bottom);
  }

  #look(fromX: number, fromY: number, column: number, row: number, far: number, wedge: Wedge, viewer: Viewer): void {
    const grid = this.#grid;
    const { columns, rows } = grid;
    const [lapsX, lapsY] = [columns.lapsOf(column), rows.lapsOf(row)];
    const x = fromX - lapsX * columns.period;
    const y = fromY - lapsY * rows.period;
    const corners = grid.cornersIn(column - lapsX * columns.count, row - lapsY * rows.count);
    for (let index = 0; index < corners.length; index++) {
      const dx = corners[index].x - x;
      const dy = corners[index].y - y;
      const depth = (wedge.isAlongX ? dx : dy) * wedge.sign;
      const slope = (wedge.isAlongX ? dy : dx) / depth;
      if (!(depth > 0 && this.#isLit(slope))) continue;
      if (columns.period > 0 && (Math.abs(dx) > columns.period || Math.abs(dy) > rows.period)) continue;
      viewer.offer(corners[index], dx, dy, depth, slope);
    }
    const barriers = grid.barriersIn(column - lapsX * columns.count, row - lapsY * rows.count);
    for (let index = 0; index < barriers.length; index++) this.#castShadow(barriers[index], x, y, far, wedge);
    this.work++;
  }

  #isLit(slope: number): boolean {
    const lit = this.#lit;
    for (let index = 0; index < this.#litCount && slope >= lit[index]; index += 2)
      if (slope <= lit[index + 1]) return true;
    return false;
  }

  /** For the part of a barrier that is ahead, and no deeper than `far`. */
  #castShadow(barrier: Barrier, x: number, y: number, far: number, { isAlongX, sign }: Wedge): void {
    const depth = (isAlongX ? barrier.x - x : barrier.y - y) * sign;
    const deeper = (isAlongX ? barrier.alongX : barrier.alongY) * sign * barrier.length;
    if (Math.max(depth, depth + deeper) <= 0 || Math.min(depth, depth + deeper) >= far) return;
    const side = isAlongX ? barrier.y - y : barrier.x - x;
    const wider = (isAlongX ? barrier.alongY : barrier.alongX) * barrier.length;
    const startDepth = Math.min(Math.max(depth, Number.EPSILON), far);
    const endDepth = Math.min(Math.max(depth + deeper, Number.EPSILON), far);
    const start = deeper === 0 ? side : side + (wider * (startDepth - depth)) / deeper;
    const end = deeper === 0 ? side + wider : side + (wider * (endDepth - depth)) / deeper;
    const width = barrier.reach * SHADING;
    const low = Math.min((start - width) / startDepth, (end - width) / endDepth);
    const high = Math.max((start + width) / startDepth, (end + width) / endDepth);
    if (high > this.#lit[0] && low < this.#lit[this.#litCount - 1]) this.shade(low, high);
  }

  /** Takes the last shadow out of the lit ranges. */
  #darken(): void {
    const high = this.#shadows[--this.#shadowCount];
    const low = this.#shadows[--this.#shadowCount];
    const [lit, left] = [this.#lit, this.#spare];
    let count = 0;
    for (let index = 0; index < this.#litCount; index += 2) {
      if (lit[index] < low) {
        left[count++] = lit[index];
        left[count++] = Math.min(lit[index + 1], low);
      }
      if (lit[index + 1] > high) {
        left[count++] = Math.max(lit[index], high);
        left[count++] = lit[index + 1];
      }
    }
    this.#lit = left;
    this.#spare = lit;
    this.#litCount = count;
  }
}

import type { Point } from 'turnwise';
import type { ResolvedScene } from 'turnwise/world';
import { distance } from '../draw/outline.ts';
import type { Ink, Pen } from '../draw/pen.ts';
import { imageNear, middleOf } from '../draw/wrap.ts';
import { type Cell, cellAt } from './brushes.ts';

/** Points tried along each tile's length of a stroke, so that a quick hand leaves no gap. */
const SAMPLES_A_TILE = 3;
/** For one move. Far out, a move can cross an open world's map many times over. */
const MOST_SAMPLES = 20_000;

/** The tile at a point, which may lie past a wrapped edge. */
export function cellUnder(scene: ResolvedScene, point: Point): Cell | undefined {
  return scene.tiles && cellAt(scene.tiles, imageNear(scene, point, middleOf(scene)));
}

export function drawCell(pen: Pen, { tiles }: ResolvedScene, { column, row }: Cell, ink: Ink): void {
  const size = tiles?.size ?? 0;
  const corner = (across: number, down: number): Point => ({ x: (column + across) * size, y: (row + down) * size });
  pen.polygon([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)], ink);
}

/** The tiles that a drag has crossed. */
export class Stroke {
  readonly #scene: ResolvedScene;
  readonly #cells = new Map<string, Cell>();
  #last: Point;

  constructor(scene: ResolvedScene, start: Point) {
    this.#scene = scene;
    this.#last = start;
  }

  get cells(): Cell[] {
    return [...this.#cells.values()];
  }

  /** Returns whether it reached a new tile. */
  extend(to: Point): boolean {
    const [from, before] = [this.#last, this.#cells.size];
    const tiles = distance(from, to) / (this.#scene.tiles?.size ?? Infinity);
    const samples = Math.min(Math.ceil(tiles * SAMPLES_A_TILE) + 1, MOST_SAMPLES);
    for (let sample = 0; sample <= samples; sample++) {
      const share = sample / samples;
      const cell = cellUnder(this.#scene, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      if (cell) this.#cells.set(`${cell.column} ${cell.row}`, cell);
    }
    this.#last = to;
    return this.#cells.size > before;
  }
}

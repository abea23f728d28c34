import type { Point } from 'turnwise';

/** The corners so far of a polygon that is being drawn. Undo and redo work on them before they reach the scene. */
export class Corners {
  placed: Point[] = [];
  #undone: Point[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get canUndo(): boolean {
    return this.placed.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  add(corner: Point): void {
    this.#set([...this.placed, corner], []);
  }

  undo(): void {
    this.#set(this.placed.slice(0, -1), [...this.placed.slice(-1), ...this.#undone]);
  }

  redo(): void {
    this.#set([...this.placed, ...this.#undone.slice(0, 1)], this.#undone.slice(1));
  }

  clear(): void {
    if (this.canUndo || this.canRedo) this.#set([], []);
  }

  #set(placed: Point[], undone: Point[]): void {
    this.placed = placed;
    this.#undone = undone;
    this.#onChange();
  }
}

/** Rounding can add a cell at either end of a line, along either axis. */
const SPARE_STEPS = 4;

/** Visits the cells of a grid that a line crosses, in order (Amanatides and Woo). Lengths are in cells. */
export class GridWalk {
  column = 0;
  row = 0;
  /** The shares of the line at which it enters and leaves this cell. */
  from = 0;
  to = 0;
  #end = 0;
  /** Along a line that is far longer than the grid, a step is lost in rounding and the shares never reach the end. */
  #stepsLeft = 0;
  #stepX = 0;
  #stepY = 0;
  /** The shares at which it next crosses a line of the grid along each axis, and the shares between two crossings. */
  #nextX = 0;
  #nextY = 0;
  #spanX = 0;
  #spanY = 0;

  /** Starts on the whole of a line, in a grid that has no end. */
  start(x: number, y: number, dx: number, dy: number): void {
    this.#begin(x, y, dx, dy, 0, 1);
    this.#stepsLeft = Math.ceil(Math.abs(dx) + Math.abs(dy)) + SPARE_STEPS;
  }

  /** Starts on the part of a line that is inside a grid. Returns false if none is. */
  startWithin(x: number, y: number, dx: number, dy: number, columns: number, rows: number): boolean {
    const from = Math.max(0, entersAt(x, dx, columns), entersAt(y, dy, rows));
    const end = Math.min(1, -entersAt(x, -dx, columns), -entersAt(y, -dy, rows));
    this.#begin(x, y, dx, dy, from, end);
    this.#stepsLeft = columns + rows + SPARE_STEPS;
    return from <= end;
  }

  /** Returns false if the line ended in the last cell. */
  advance(): boolean {
    if (this.to >= this.#end || this.#stepsLeft-- === 0) return false;
    if (this.#nextX < this.#nextY) {
      this.column += this.#stepX;
      this.#nextX += this.#spanX;
    } else {
      this.row += this.#stepY;
      this.#nextY += this.#spanY;
    }
    this.from = this.to;
    this.to = Math.min(this.#nextX, this.#nextY, this.#end);
    return true;
  }

  #begin(x: number, y: number, dx: number, dy: number, from: number, end: number): void {
    this.column = Math.floor(x + dx * from) | 0;
    this.row = Math.floor(y + dy * from) | 0;
    this.#stepX = dx > 0 ? 1 : -1;
    this.#stepY = dy > 0 ? 1 : -1;
    this.#nextX = dx === 0 ? Infinity : (this.column + (dx > 0 ? 1 : 0) - x) / dx;
    this.#nextY = dy === 0 ? Infinity : (this.row + (dy > 0 ? 1 : 0) - y) / dy;
    this.#spanX = 1 / Math.abs(dx);
    this.#spanY = 1 / Math.abs(dy);
    this.#end = end;
    this.from = from;
    this.to = Math.min(this.#nextX, this.#nextY, end);
  }
}

/** The share of a line at which a coordinate comes into the span from 0 to `size`. */
function entersAt(from: number, change: number, size: number): number {
  if (change === 0) return from >= 0 && from <= size ? -Infinity : Infinity;
  return ((change > 0 ? 0 : size) - from) / change;
}

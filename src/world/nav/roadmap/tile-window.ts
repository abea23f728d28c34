// Reads the tiles in a box: their faces, their convex vertices, and the places where their speed changes.

import type { Box, Wall } from '../../geometry/outline.ts';
import type { TileMap } from '../../geometry/tile-map.ts';
import { type Arc, QUARTERS, quarter } from './features.ts';

/** The tiles that meet a box, as one species finds them. */
export class TileWindow {
  readonly #size: number;
  /** The map's column and row of the first speed. */
  readonly #column: number;
  readonly #row: number;
  readonly #across: number;
  readonly #down: number;
  /** Row by row, with one more tile on every side, since a face or a vertex lies between tiles. */
  readonly #speeds: number[] = [];

  constructor({ size, columns, rows, cells }: TileMap, speeds: Float64Array, box: Box) {
    this.#size = size;
    this.#column = Math.max(Math.floor(box.left / size), 0) - 1;
    this.#row = Math.max(Math.floor(box.top / size), 0) - 1;
    this.#across = Math.min(Math.floor(box.right / size), columns - 1) + 2 - this.#column;
    this.#down = Math.min(Math.floor(box.bottom / size), rows - 1) + 2 - this.#row;
    for (let row = this.#row; row < this.#row + this.#down; row++) {
      for (let column = this.#column; column < this.#column + this.#across; column++) {
        const isOnMap = column >= 0 && column < columns && row >= 0 && row < rows;
        this.#speeds.push(isOnMap ? speeds[cells[row * columns + column]] : 1);
      }
    }
  }

  /** The faces between solid and open tiles, with those that continue each other joined. */
  walls(): Wall[] {
    return [...this.#faces(1, 0), ...this.#faces(0, 1)];
  }

  /** One at each vertex that has exactly one solid tile. Two that touch there leave no way between them. */
  arcs(): Arc[] {
    const arcs: Arc[] = [];
    this.#eachVertex((x, y, round) => {
      const solid = round.indexOf(0);
      if (solid >= 0 && solid === round.lastIndexOf(0)) arcs.push(quarter(x, y, 0, (solid + 2) % QUARTERS.length));
    });
    return arcs;
  }

  /** The vertices and the middles of the sides between open tiles of different speeds, `step` toward the faster. */
  crossings(step: number): { x: number; y: number }[] {
    const crossings: { x: number; y: number }[] = [];
    this.#eachVertex((x, y, round) => {
      const [own, left, , above] = round;
      const half = this.#size / 2;
      if (own * above > 0 && own !== above) crossings.push({ x: x + half, y: y + Math.sign(own - above) * step });
      if (own * left > 0 && own !== left) crossings.push({ x: x + Math.sign(own - left) * step, y: y + half });
      if (round.includes(0)) return;
      const [fromX, fromY, toX, toY] = QUARTERS[round.indexOf(Math.max(...round))];
      const [slowFromX, slowFromY, slowToX, slowToY] = QUARTERS[round.indexOf(Math.min(...round))];
      const isLone = round.filter((speed) => speed < Math.max(...round)).length === 1;
      // Round the tip of a slow patch, only the diagonal away from it clears both of its sides.
      const [dx, dy] = isLone ? [-slowFromX - slowToX, -slowFromY - slowToY] : [fromX + toX, fromY + toY];
      crossings.push({ x: x + dx * step, y: y + dy * step });
    });
    return crossings;
  }

  /** For each vertex whose tiles differ. `round` has their speeds, in the order of `QUARTERS`. */
  #eachVertex(visit: (x: number, y: number, round: readonly number[]) => void): void {
    const [speeds, across] = [this.#speeds, this.#across];
    for (let row = 1; row < this.#down; row++) {
      for (let column = 1; column < across; column++) {
        const at = row * across + column;
        const speed = speeds[at];
        if (speed === speeds[at - 1] && speed === speeds[at - across - 1] && speed === speeds[at - across]) continue;
        const round = [speed, speeds[at - 1], speeds[at - across - 1], speeds[at - across]];
        visit((this.#column + column) * this.#size, (this.#row + row) * this.#size, round);
      }
    }
  }

  /** Those that run along one axis. */
  #faces(alongX: number, alongY: number): Wall[] {
    const [speeds, size] = [this.#speeds, this.#size];
    const [lines, tiles] = alongX ? [this.#down, this.#across] : [this.#across, this.#down];
    const [lineStride, tileStride] = alongX ? [this.#across, 1] : [1, this.#across];
    const walls: Wall[] = [];
    for (let line = 1; line < lines; line++) {
      let run = 0;
      for (let tile = 0; tile <= tiles; tile++) {
        const at = line * lineStride + tile * tileStride;
        if (tile < tiles && (speeds[at] === 0) !== (speeds[at - lineStride] === 0)) run++;
        else if (run > 0) {
          const x = (this.#column + (alongX ? tile - run : line)) * size;
          const y = (this.#row + (alongX ? line : tile - run)) * size;
          walls.push({ x, y, alongX, alongY, length: run * size, radius: 0 });
          run = 0;
        }
      }
    }
    return walls;
  }
}

// Reads the ground in a box: the walls that bound it, and the convex bends in them that routes wrap round.

import { type Box, type Image, type Outline, outlineOf, type Wall } from '../../geometry/outline.ts';
import type { Space } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import type { TileMap } from '../../geometry/tile-map.ts';

/** The sine of a bend below which two sides count as one straight line. */
const STRAIGHT = 1e-9;

/** A convex bend round a point, over which the outward normal turns from one unit vector to another. */
export interface Arc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
}

/** The normals of the four quarters of a circle, in the order that headings grow. */
const QUARTERS = [
  [1, 0, 0, 1],
  [0, 1, -1, 0],
  [-1, 0, 0, -1],
  [0, -1, 1, 0],
] as const;

function quarter(x: number, y: number, radius: number, index: number): Arc {
  const [fromX, fromY, toX, toY] = QUARTERS[index];
  return { x, y, radius, fromX, fromY, toX, toY };
}

export function widen({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function meet(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

export function shifted({ left, top, right, bottom }: Box, dx: number, dy: number): Box {
  return { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy };
}

export function boxOfTiles({ size, columns, rows }: TileMap): Box {
  return { left: 0, top: 0, right: columns * size, bottom: rows * size };
}

/** The shifts by whole periods that make `moved` meet `fixed`. */
export function shiftsOnto({ x, y }: Space, moved: Box, fixed: Box): [dx: number, dy: number][] {
  if (x.period === 0) return meet(moved, fixed) ? [[0, 0]] : [];
  const shifts: [number, number][] = [];
  const [firstX, lastX] = [Math.ceil((fixed.left - moved.right) / x.period), (fixed.right - moved.left) / x.period];
  const [firstY, lastY] = [Math.ceil((fixed.top - moved.bottom) / y.period), (fixed.bottom - moved.top) / y.period];
  for (let across = firstX; across <= lastX; across++) {
    for (let down = firstY; down <= lastY; down++) shifts.push([across * x.period, down * y.period]);
  }
  return shifts;
}

export function imagesIn(terrain: Terrain, { left, top, right, bottom }: Box): Image[] {
  if (terrain.outlines.length === 0) return [];
  return terrain.imagesNear((left + right) / 2, (top + bottom) / 2, Math.max(right - left, bottom - top) / 2);
}

export function bordersOf({ edges, x, y }: Space): Wall[] {
  return edges === 'wall' ? outlineOf({ shape: 'rect', x: 0, y: 0, width: x.size, height: y.size }).walls : [];
}

/** The arcs of an outline that reach into a box. */
export function arcsOf({ walls }: Outline, box: Box): Arc[] {
  const arcs: Arc[] = [];
  walls.forEach(({ x, y, alongX, alongY, length, radius }, index) => {
    if (x + radius < box.left || x - radius > box.right || y + radius < box.top || y - radius > box.bottom) return;
    const last = walls[(index || walls.length) - 1];
    if (length === 0) arcs.push(...QUARTERS.map((_, each) => quarter(x, y, radius, each)));
    else if (last.alongX * alongY - last.alongY * alongX > STRAIGHT)
      arcs.push({ x, y, radius, fromX: last.alongY, fromY: -last.alongX, toX: alongY, toY: -alongX });
  });
  return arcs;
}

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

  /** The vertices among open tiles of different speeds, each moved by `step` toward the fastest of them. */
  crossings(step: number): { x: number; y: number }[] {
    const crossings: { x: number; y: number }[] = [];
    this.#eachVertex((x, y, round) => {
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

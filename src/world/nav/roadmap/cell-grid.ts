// The ground as bodies of one radius find it, cell by cell. A cell is read when it is first needed, and forgotten when
// an edit touches it.

import { type Box, boxAround, boxOf, type Outline, type Wall } from '../../geometry/outline.ts';
import { lengthOf, type Space, skinAt } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import { Barrier } from './barrier.ts';
import { inFirstLap, isOverwound, meet, shifted, shiftsOnto, twoLapsOf, widen } from './boxes.ts';
import { Corner } from './corner.ts';
import { arcsOf, bordersOf, imagesIn } from './features.ts';
import { GridWalk } from './grid-walk.ts';
import { inflate, LEAST_BERTH, type Surroundings } from './inflate.ts';
import { type Bands, layOut } from './layout.ts';
import { Nodes } from './nodes.ts';
import { TileWindow } from './tile-window.ts';

/** In tiles: how far a crossing lies from its vertex, so that a way along a boundary is on the faster side. */
const CROSSING_STEP = 1 / 16;
/** As a share of a circle's radius: the farthest that its corners stand off it, for a small body. */
const CIRCLE_STANDOFF = 1 / 16;

interface Cell {
  /** All that reach into it. */
  barriers: Barrier[] | undefined;
  corners: Corner[];
  /** Whether `corners` is up to date. Stale ones are kept, since those that come out the same keep their links. */
  isCurrent: boolean;
}

const walk = new GridWalk();

function isCircle({ walls }: Outline): boolean {
  return walls[0].radius > 0;
}

function widestCircle(outlines: readonly Outline[]): number {
  return outlines.reduce((most, { walls }) => Math.max(most, walls[0].radius), 0);
}

export class CellGrid implements Surroundings {
  readonly space: Space;
  readonly radius: number;
  readonly area: Box;
  readonly columns: Bands;
  readonly rows: Bands;
  /** The farthest from a side or a vertex that its corners, or anything that they depend on, can be. */
  readonly margin: number;
  /** Row by row. */
  readonly cells: (Cell | undefined)[];
  readonly nodes = new Nodes();
  readonly #borders: readonly Wall[];
  /** Since the last edit. A large circle covers thousands of cells, and each of its corners depends on many of them. */
  readonly #roundCircles = new Map<Outline, readonly Corner[]>();
  #terrain!: Terrain;
  /** How much farther than the margin from its rim the corners of any circle can be. */
  #standoff = 0;

  constructor(terrain: Terrain, radius: number) {
    const { space } = terrain;
    this.terrain = terrain;
    this.space = space;
    this.radius = radius;
    const rough = layOut(terrain, 2 * radius).area;
    const skin = skinAt(space, Math.max(-rough.left, rough.right), Math.max(-rough.top, rough.bottom));
    this.margin = 2 * (radius + skin * LEAST_BERTH);
    ({ area: this.area, columns: this.columns, rows: this.rows } = layOut(terrain, this.margin));
    this.cells = Array(this.columns.count * this.rows.count).fill(undefined);
    this.#borders = bordersOf(space);
  }

  get terrain(): Terrain {
    return this.#terrain;
  }

  /** Follow it with `forget`, for each place where the new one differs. */
  set terrain(terrain: Terrain) {
    this.#terrain = terrain;
    this.#standoff = widestCircle(terrain.outlines) * CIRCLE_STANDOFF;
  }

  /** The column and row must be inside the grid. */
  barriersIn(column: number, row: number): readonly Barrier[] {
    const cell = this.#cellAt(column, row);
    cell.barriers ??= this.#readBarriers(this.#boxOf(column, row));
    return cell.barriers;
  }

  cornersIn(column: number, row: number): readonly Corner[] {
    const cell = this.#cellAt(column, row);
    if (!cell.isCurrent) this.#renewCorners(cell, column, row);
    return cell.corners;
  }

  /** Whether a body can move in a straight line. `clipping` is how much narrower than itself it counts as. */
  isClear(x: number, y: number, dx: number, dy: number, clipping = 0): boolean {
    if (isOverwound(this.space, dx, dy)) return false;
    const { columns, rows } = this;
    const [fromX, fromY] = [(x - columns.start) / columns.size, (y - rows.start) / rows.size];
    const wraps = columns.period > 0;
    if (wraps) walk.start(fromX, fromY, dx / columns.size, dy / rows.size);
    else if (!walk.startWithin(fromX, fromY, dx / columns.size, dy / rows.size, columns.count, rows.count)) return true;
    do {
      const lapsX = wraps ? columns.lapsOf(walk.column) : 0;
      const lapsY = wraps ? rows.lapsOf(walk.row) : 0;
      const column = columns.clamp(walk.column - lapsX * columns.count);
      const barriers = this.barriersIn(column, rows.clamp(walk.row - lapsY * rows.count));
      for (let index = 0; index < barriers.length; index++) {
        if (barriers[index].blocks(x - lapsX * columns.period, y - lapsY * rows.period, dx, dy, clipping)) return false;
      }
    } while (walk.advance());
    return true;
  }

  /** Whether a body touches no wall. It may still be deep inside one, where no route leads. */
  isFree(x: number, y: number): boolean {
    const { space, columns, rows } = this;
    const [homeX, homeY] = [inFirstLap(space.x, x), inFirstLap(space.y, y)];
    const barriers = this.barriersIn(columns.clamp(columns.at(homeX)), rows.clamp(rows.at(homeY)));
    const isInside = space.edges !== 'wall' || Math.min(x, y, space.x.size - x, space.y.size - y) > 0;
    return isInside && barriers.every((barrier) => barrier.distanceTo(homeX, homeY) >= barrier.reach);
  }

  eachBarrier(box: Box, visit: (barrier: Barrier, shiftX: number, shiftY: number) => void): void {
    this.#eachCell(box, (column, row, shiftX, shiftY) => {
      for (const barrier of this.barriersIn(column, row)) visit(barrier, shiftX, shiftY);
    });
  }

  /** Forgets what an edit within a box may have changed, and returns the box that holds all of that. */
  forget(edited: Box): Box {
    this.#roundCircles.clear();
    // The corners of a circle are far apart, and one may be split for a wall anywhere along its side.
    const asCircle = Math.min(edited.right - edited.left, edited.bottom - edited.top) / 2;
    const near = widen(edited, 2 * this.margin + this.#crossingStep + asCircle * CIRCLE_STANDOFF);
    const images = imagesIn(this.terrain, widen(near, this.#standoff));
    const changed = widen(near, widestCircle(images.map(([outline]) => outline)));
    // A cell's barriers run on past it, along as many as two tiles.
    const withFaces = widen(edited, this.margin + (this.terrain.tiles?.size ?? 0));
    this.#eachCell(boxAround([changed, withFaces]), (column, row) => {
      const cell = this.cells[row * this.columns.count + column];
      if (cell) Object.assign(cell, { barriers: undefined, isCurrent: false });
    });
    return changed;
  }

  #eachCell(box: Box, visit: (column: number, row: number, shiftX: number, shiftY: number) => void): void {
    const { columns, rows } = this;
    const near = twoLapsOf(this.space, box);
    // An obstacle can lie so many laps away that its cells could not be counted.
    const homeX = columns.period && Math.floor(near.left / columns.period) * columns.period;
    const homeY = rows.period && Math.floor(near.top / rows.period) * rows.period;
    const { left, top, right, bottom } = shifted(near, -homeX, -homeY);
    const [lastColumn, lastRow] = [columns.at(right), rows.at(bottom)];
    for (let row = rows.at(top); row <= lastRow; row++) {
      for (let column = columns.at(left); column <= lastColumn; column++) {
        const [lapsX, lapsY] = [columns.lapsOf(column), rows.lapsOf(row)];
        const [shiftX, shiftY] = [homeX + lapsX * columns.period, homeY + lapsY * rows.period];
        visit(column - lapsX * columns.count, row - lapsY * rows.count, shiftX, shiftY);
      }
    }
  }

  get #crossingStep(): number {
    return (this.terrain.tiles?.size ?? 0) * CROSSING_STEP;
  }

  #cellAt(column: number, row: number): Cell {
    const index = row * this.columns.count + column;
    this.cells[index] ??= { barriers: undefined, corners: [], isCurrent: false };
    return this.cells[index];
  }

  #boxOf(column: number, row: number): Box {
    const { columns, rows } = this;
    const [left, top] = [columns.edgeOf(column), rows.edgeOf(row)];
    return { left, top, right: left + columns.size, bottom: top + rows.size };
  }

  /** The tiles in a box, once for each image of the map that meets it. */
  #windowsOn(box: Box): [window: TileWindow, shiftX: number, shiftY: number][] {
    const { tiles, tileSpeeds } = this.terrain;
    if (!tiles) return [];
    const shifts = shiftsOnto(this.space, tiles.bounds, twoLapsOf(this.space, box));
    return shifts.map(([dx, dy]) => [new TileWindow(tiles, tileSpeeds, shifted(box, -dx, -dy)), dx, dy]);
  }

  #readBarriers(cell: Box): Barrier[] {
    const box = widen(cell, this.margin / 2);
    const [middleX, middleY] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const halfDiagonal = lengthOf(box.right - middleX, box.bottom - middleY);
    const barriers: Barrier[] = [];
    const add = (walls: readonly Wall[], dx: number, dy: number): void => {
      const there = shifted(box, -dx, -dy);
      for (const wall of walls) {
        if (!meet(boxOf(wall), there)) continue;
        const barrier = new Barrier(wall, dx, dy, this.radius, this.space);
        if (barrier.distanceTo(middleX, middleY) <= halfDiagonal + wall.radius) barriers.push(barrier);
      }
    };
    add(this.#borders, 0, 0);
    for (const [{ walls }, dx, dy] of imagesIn(this.terrain, box)) add(walls, dx, dy);
    for (const [window, dx, dy] of this.#windowsOn(box)) add(window.walls(), dx, dy);
    return barriers;
  }

  #renewCorners(cell: Cell, column: number, row: number): void {
    const { columns, rows } = this;
    const corners: Corner[] = [];
    for (const corner of this.#readCorners(this.#boxOf(column, row))) {
      if (columns.clamp(columns.at(corner.x)) !== column || rows.clamp(rows.at(corner.y)) !== row) continue;
      const isSame = (other: Corner): boolean => other.isSameAs(corner);
      if (!corners.some(isSame)) corners.push(cell.corners.find(isSame) ?? this.nodes.add(corner));
    }
    for (const corner of cell.corners) if (!corners.includes(corner)) this.nodes.remove(corner.node);
    Object.assign(cell, { corners, isCurrent: true });
  }

  /** All that are in a cell, and maybe more. */
  #readCorners(cell: Box): Corner[] {
    const { space, terrain } = this;
    const step = this.#crossingStep;
    const box = widen(cell, this.margin + step);
    const windows = this.#windowsOn(box).map(([window]) => window);
    const wide = widen(box, this.#standoff);
    const images = imagesIn(terrain, wide);
    const ofCircles = images.flatMap(([outline]) => (isCircle(outline) ? this.#cornersRound(outline) : []));
    const ofObstacles = images.flatMap(([outline, dx, dy]) =>
      isCircle(outline) ? [] : arcsOf(outline, shifted(wide, -dx, -dy)),
    );
    const arcs = [...ofObstacles, ...windows.flatMap((window) => window.arcs())];
    const crossings = windows
      .flatMap((window) => window.crossings(step))
      .filter(({ x, y }) => this.isFree(x, y))
      .map(({ x, y }) => new Corner(inFirstLap(space.x, x), inFirstLap(space.y, y)));
    return [...ofCircles, ...arcs.flatMap((arc) => inflate(arc, this, cell)), ...crossings];
  }

  #cornersRound(circle: Outline): readonly Corner[] {
    const corners = this.#roundCircles.get(circle) ?? arcsOf(circle, circle).flatMap((arc) => inflate(arc, this));
    this.#roundCircles.set(circle, corners);
    return corners;
  }
}

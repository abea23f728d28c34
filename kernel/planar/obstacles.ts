// Casts and distances against the obstacles. An outline is a set of one-sided Wall records, filed in a grid.

import { at, world } from '../core/context';
import { Edges } from '../core/layout';
import { BORDER, best, entersAt, found, leastClosing, offer, searchReach, touchesAt } from '../core/nearest-wall';
import { castCorner } from './corner';

/** One side of a polygon, with the solid on the side that headings grow toward; or, with no length, a circle. */
// @shared
export class Wall {
  x: f64;
  y: f64;
  /** A unit vector from its start to its end. Zero for a circle. */
  alongX: f64;
  alongY: f64;
  length: f64;
  radius: f64;
  /** The bit of its layer, and OPAQUE if it is that. */
  layers: i32;
  id: i32;
}

/** A grid of the walls. In a wrapped world it spans the world, and holds a copy of a wall for each image in it. */
// @shared
export class WallGrid {
  left: f64;
  top: f64;
  /** Cells per unit of length. */
  scaleX: f64;
  scaleY: f64;
  across: i32;
  down: i32;
  /** The `layers` of all its walls together; 0 if there are no obstacles. */
  layers: i32;
  /** For each cell, row by row, its first entry in `members`; then their count. */
  starts: usize;
  /** Indexes into `list`. */
  members: usize;
  /** Wall records. */
  list: usize;
}

/** A cast searches the grid a piece at a time, so that it can stop at the first wall. In cells. */
const PIECE_CELLS: f64 = 1.5;
/** Or in laps, if that is less: across a wrapped world that is thinner than the body, its reach would be many. */
const PIECE_LAPS: f64 = 1.5;
/** A cast that has gone this far, round and round a wrapped world, counts as stopped there. */
const MOST_PIECES: i32 = 4096;

export function wallGrid(): WallGrid {
  return changetype<WallGrid>(world.wallGrid);
}

/** (x, y) is relative to the wall's start. Each wall answers for its face and the corner at its start. */
function castWall(wall: Wall, x: f64, y: f64, dx: f64, dy: f64, radius: f64, least: f64): void {
  const front = x * wall.alongY - y * wall.alongX;
  const closing = dy * wall.alongX - dx * wall.alongY;
  if (closing > least && front >= 0 && front - radius < best * closing) {
    const share = touchesAt(front - radius, closing);
    const along = (x + dx * share) * wall.alongX + (y + dy * share) * wall.alongY;
    if (along >= 0 && along <= wall.length) found(share, wall.alongY, -wall.alongX, 0, wall.id);
  }
  castCorner(x, y, dx, dy, wall.radius + radius, least, wall.id);
}

/** (x, y) is relative to the wall's start. */
function measureWall(wall: Wall, x: f64, y: f64, skipX: f64, skipY: f64): void {
  const along = min(max(x * wall.alongX + y * wall.alongY, 0), wall.length);
  const awayX = x - along * wall.alongX;
  const awayY = y - along * wall.alongY;
  const squared = awayX * awayX + awayY * awayY;
  if (squared >= (best + wall.radius) * (best + wall.radius)) return;
  const distance = sqrt(squared);
  if (distance > 0) offer(distance - wall.radius, awayX / distance, awayY / distance, 0, skipX, skipY, 0, wall.id);
  else offer(-wall.radius, wall.alongY, -wall.alongX, 0, skipX, skipY, 0, wall.id);
}

/** The cell that a coordinate lies in: kept within a lap of the world if it wraps, else within the grid. */
function cellAt(coordinate: f64, scale: f64, cells: i32, slack: i32): i32 {
  const cell = floor(coordinate * scale);
  return i32(world.edges === Edges.Wrap ? cell : min(max(cell, f64(-slack)), f64(cells - slack)));
}

/** Casts against, or measures, the walls in a box. For measuring, (dx, dy) is the facing to skip. */
// @inline
function visitBox(
  left: f64,
  top: f64,
  right: f64,
  bottom: f64,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  radius: f64,
  layers: i32,
  casting: bool,
): void {
  const grid = wallGrid();
  const least = casting ? leastClosing(dx, dy, 0) : 0;
  const firstColumn = cellAt(left - grid.left, grid.scaleX, grid.across, 0);
  const lastColumn = cellAt(right - grid.left, grid.scaleX, grid.across, 1);
  const lastRow = cellAt(bottom - grid.top, grid.scaleY, grid.down, 1);
  for (let row = cellAt(top - grid.top, grid.scaleY, grid.down, 0); row <= lastRow; row++) {
    const lapsY = u32(row) < u32(grid.down) ? 0 : i32(floor(f64(row) / f64(grid.down)));
    for (let column = firstColumn; column <= lastColumn; column++) {
      const lapsX = u32(column) < u32(grid.across) ? 0 : i32(floor(f64(column) / f64(grid.across)));
      const cell = at(grid.starts, (row - lapsY * grid.down) * grid.across + column - lapsX * grid.across);
      for (let index = load<i32>(cell), end = load<i32>(cell, 4); index < end; index++) {
        const wall = changetype<Wall>(grid.list + load<usize>(at(grid.members, index)) * offsetof<Wall>());
        if ((wall.layers & layers) === 0) continue;
        const fromX = x - f64(lapsX) * world.periodX - wall.x;
        const fromY = y - f64(lapsY) * world.periodY - wall.y;
        if (casting) castWall(wall, fromX, fromY, dx, dy, radius, least);
        else measureWall(wall, fromX, fromY, dx, dy);
      }
    }
  }
}

export function castObstacles(x: f64, y: f64, dx: f64, dy: f64, radius: f64, layers: i32): void {
  const grid = wallGrid();
  const reachX = searchReach(radius, world.periodX);
  const reachY = searchReach(radius, world.periodY);
  let from: f64 = 0;
  let to: f64 = 1;
  if (world.edges === Edges.Open) {
    const right = grid.left + f64(grid.across) / grid.scaleX + radius;
    const bottom = grid.top + f64(grid.down) / grid.scaleY + radius;
    from = max(0, max(entersAt(x, dx, grid.left - radius, right), entersAt(y, dy, grid.top - radius, bottom)));
    to = min(1, -max(entersAt(x, -dx, grid.left - radius, right), entersAt(y, -dy, grid.top - radius, bottom)));
  }

  const cells = max(abs(dx) * grid.scaleX, abs(dy) * grid.scaleY);
  const laps = max(abs(dx) * world.inversePeriodX, abs(dy) * world.inversePeriodY);
  let piece = min(max(PIECE_CELLS, max(reachX * grid.scaleX, reachY * grid.scaleY)) / cells, 1);
  if (piece * laps > PIECE_LAPS) piece = PIECE_LAPS / laps;
  for (let pieces = 0; from <= to && from < best; pieces++, from += piece) {
    if (pieces === MOST_PIECES) {
      found(from, 0, 0, 0, BORDER);
      return;
    }
    const end = min(from + piece, to);
    const left = x + min(dx * from, dx * end) - reachX;
    const right = x + max(dx * from, dx * end) + reachX;
    const top = y + min(dy * from, dy * end) - reachY;
    const bottom = y + max(dy * from, dy * end) + reachY;
    visitBox(left, top, right, bottom, x, y, dx, dy, radius, layers, true);
  }
}

export function measureObstacles(x: f64, y: f64, skipX: f64, skipY: f64, layers: i32): void {
  const reachX = searchReach(best, world.periodX);
  const reachY = searchReach(best, world.periodY);
  visitBox(x - reachX, y - reachY, x + reachX, y + reachY, x, y, skipX, skipY, 0, layers, false);
}

// Geometry against everything solid that is not an agent: the outlines of the obstacles, and a walled world's borders.
//
// An outline is a set of one-sided Wall records, filed in a grid. All arithmetic here is f64, so that the only
// rounding to allow for is that of an agent's own f32 position.

import { at, world } from './context';
import { Edges } from './layout';
import { lengthOf } from './plane';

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
}

/** A grid of the walls. In a wrapped world it spans the world, and holds a copy of a wall for each image in it. */
// @shared
export class WallGrid {
  left: f64;
  top: f64;
  /** Cells per unit of length. */
  scaleX: f64;
  scaleY: f64;
  /** 0 if there are no obstacles. */
  across: i32;
  down: i32;
  /** For each cell, row by row, its first entry in `members`; then their count. */
  starts: usize;
  /** Indexes into `list`. */
  members: usize;
  /** Wall records. */
  list: usize;
}

/** Four times the most that rounding to an f32 moves a coordinate, as a share of it. */
const SKIN: f64 = 1.0 / f64(1 << 22);
/** Keeps the skin above zero at the origin. */
const LEAST_SCALE: f64 = 1e-3;
/** A cast searches the grid a piece at a time, so that it can stop at the first wall. In cells. */
const PIECE_CELLS: f64 = 1.5;
/** A cast that has gone this far, round and round a wrapped world, counts as stopped there. */
const MOST_PIECES: i32 = 4096;
/** Motion this close to parallel with a wall, in radians, slides along it. */
const GRAZING: f64 = 1e-9;
/** The cosine above which two walls face the same way. */
const SAME_FACING: f64 = 0.95;

/** The outward normal of the wall that the last `castDisc` or `clearance` found. */
export let normalX: f64 = 0;
export let normalY: f64 = 0;

/** The best so far: a share of the way for `castDisc`, a distance for `clearance`. */
let best: f64 = 0;

export function hasObstacles(): bool {
  return changetype<WallGrid>(world.wallGrid).across > 0;
}

/** The gap that bodies near this point keep from walls, so that rounding can never put them inside. */
export function skinAt(x: f64, y: f64): f64 {
  return (max(max(abs(x), abs(y)), f64(max(world.periodX, world.periodY))) + LEAST_SCALE) * SKIN;
}

function found(value: f64, x: f64, y: f64): void {
  best = value;
  normalX = x;
  normalY = y;
}

/** The share of the way at which a disc `gap` in front of a line, closing on it by `closing`, touches it. */
function touchesAt(gap: f64, closing: f64): f64 {
  return max(gap, 0) / closing;
}

/** (x, y) is relative to the wall's start. Each wall answers for its face and the corner at its start. */
function castWall(wall: Wall, x: f64, y: f64, dx: f64, dy: f64, radius: f64, least: f64): void {
  const front = x * wall.alongY - y * wall.alongX;
  const closing = dy * wall.alongX - dx * wall.alongY;
  if (closing > least && front >= 0 && front - radius < best * closing) {
    const share = touchesAt(front - radius, closing);
    const along = (x + dx * share) * wall.alongX + (y + dy * share) * wall.alongY;
    if (along >= 0 && along <= wall.length) found(share, wall.alongY, -wall.alongX);
  }

  const toward = -(x * dx + y * dy);
  if (toward <= 0) return;
  const reach = wall.radius + radius;
  const across = x * dy - y * dx;
  const room = (dx * dx + dy * dy) * reach * reach - across * across;
  if (room <= 0 || toward <= least * reach) return;
  const share = touchesAt(x * x + y * y - reach * reach, toward + sqrt(room));
  if (share >= best) return;
  const hitX = x + dx * share;
  const hitY = y + dy * share;
  const distance = lengthOf(hitX, hitY);
  found(share, hitX / distance, hitY / distance);
}

function offer(distance: f64, x: f64, y: f64, skipX: f64, skipY: f64): void {
  if (distance < best && x * skipX + y * skipY < SAME_FACING) found(distance, x, y);
}

/** (x, y) is relative to the wall's start. */
function measureWall(wall: Wall, x: f64, y: f64, skipX: f64, skipY: f64): void {
  const along = min(max(x * wall.alongX + y * wall.alongY, 0), wall.length);
  const awayX = x - along * wall.alongX;
  const awayY = y - along * wall.alongY;
  const squared = awayX * awayX + awayY * awayY;
  if (squared >= (best + wall.radius) * (best + wall.radius)) return;
  const distance = sqrt(squared);
  if (distance > 0) offer(distance - wall.radius, awayX / distance, awayY / distance, skipX, skipY);
  else offer(-wall.radius, wall.alongY, -wall.alongX, skipX, skipY);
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
  casting: bool,
): void {
  const grid = changetype<WallGrid>(world.wallGrid);
  const least = casting ? GRAZING * (abs(dx) + abs(dy)) : 0;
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
        const fromX = x - f64(lapsX) * world.periodX - wall.x;
        const fromY = y - f64(lapsY) * world.periodY - wall.y;
        if (casting) castWall(wall, fromX, fromY, dx, dy, radius, least);
        else measureWall(wall, fromX, fromY, dx, dy);
      }
    }
  }
}

/** In a wrapped world, one period each way holds the nearest image of every wall. */
function searchReach(reach: f64, period: f32): f64 {
  return period > 0 ? min(reach, f64(period)) : reach;
}

function castBorder(gap: f64, closing: f64, x: f64, y: f64, least: f64): void {
  if (closing > least && touchesAt(gap, closing) < best) found(touchesAt(gap, closing), x, y);
}

/** The share of the way at which a coordinate reaches the near end of a span that it is heading for. */
function entersAt(from: f64, change: f64, low: f64, high: f64): f64 {
  return change === 0 ? -Infinity : min((low - from) / change, (high - from) / change);
}

function castObstacles(x: f64, y: f64, dx: f64, dy: f64, radius: f64): void {
  const grid = changetype<WallGrid>(world.wallGrid);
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
  const piece = min(max(PIECE_CELLS, max(reachX * grid.scaleX, reachY * grid.scaleY)) / cells, 1);
  for (let pieces = 0; from <= to && from < best; pieces++, from += piece) {
    if (pieces === MOST_PIECES) {
      found(from, 0, 0);
      return;
    }
    const end = min(from + piece, to);
    const left = x + min(dx * from, dx * end) - reachX;
    const right = x + max(dx * from, dx * end) + reachX;
    const top = y + min(dy * from, dy * end) - reachY;
    const bottom = y + max(dy * from, dy * end) + reachY;
    visitBox(left, top, right, bottom, x, y, dx, dy, radius, true);
  }
}

/** The share of the way, up to 1, that a disc can go before a wall. One that it overlaps blocks only motion into it. */
export function castDisc(x: f64, y: f64, dx: f64, dy: f64, radius: f64): f64 {
  best = 1;
  if (world.edges === Edges.Wall) {
    const least = GRAZING * (abs(dx) + abs(dy));
    castBorder(x - radius, -dx, 1, 0, least);
    castBorder(y - radius, -dy, 0, 1, least);
    castBorder(f64(world.width) - radius - x, dx, -1, 0, least);
    castBorder(f64(world.height) - radius - y, dy, 0, -1, least);
  }
  if (hasObstacles()) castObstacles(x, y, dx, dy, radius);
  return best;
}

/** Whether a disc, or a line of sight if the radius is 0, can go the whole way. */
export function isPathClear(x: f64, y: f64, dx: f64, dy: f64, radius: f64): bool {
  // A line with no width at all could slip along the seam between two obstacles.
  return castDisc(x, y, dx, dy, max(radius, skinAt(x, y) / 8)) === 1;
}

/** The distance to the nearest wall, or `reach` if none is nearer. Walls that face along (skipX, skipY) are skipped. */
export function clearance(x: f64, y: f64, reach: f64, skipX: f64, skipY: f64): f64 {
  best = reach;
  if (world.edges === Edges.Wall) {
    offer(x, 1, 0, skipX, skipY);
    offer(y, 0, 1, skipX, skipY);
    offer(f64(world.width) - x, -1, 0, skipX, skipY);
    offer(f64(world.height) - y, 0, -1, skipX, skipY);
  }
  if (hasObstacles()) {
    const reachX = searchReach(best, world.periodX);
    const reachY = searchReach(best, world.periodY);
    visitBox(x - reachX, y - reachY, x + reachX, y + reachY, x, y, skipX, skipY, 0, false);
  }
  return best;
}

// Casts and distances against the tile map, read straight from its array.
//
// A tile has a face only where its neighbour is open, and a corner only between two such faces. So a wall of many
// tiles is as smooth as one obstacle, and two tiles that touch at a corner leave no way between them.

import { world } from '../core/context';
import { BORDER, best, entersAt, found, leastClosing, offer, searchReach, touchesAt } from '../core/nearest-wall';
import { skinAt } from '../core/skin';
import { castCorner } from './corner';
import { lengthOf } from './plane';

// @shared
export class TileType {
  /** The bit of its layer if it is solid, and OPAQUE if it is that. */
  blocks: i32;
  /** The bit of its layer. */
  layer: i32;
  /** The share of its speed that an agent keeps there. */
  speed: f32;
}

/** The map's low corner is at the origin, and all that is outside it is open. */
// @shared
export class TileGrid {
  size: f64;
  columns: i32;
  rows: i32;
  /** Whether the map spans a wrapped world, so that its first and last columns, or rows, are neighbours. */
  joinsColumns: i32;
  joinsRows: i32;
  /** The `blocks` of all its types together; 0 if there is no map. */
  layers: i32;
  /** The same for the `layer` of those that are slow but not solid. */
  slowLayers: i32;
  /** For each tile, row by row, a u16 index into `types`. */
  cells: usize;
  /** TileType records. */
  types: usize;
}

/** A cast searches the map a piece at a time, so that it can stop at the first wall. In tiles. */
const PIECE_TILES: f64 = 2;
/** A cast that has gone round a wrapped world this many times counts as stopped there. */
const MOST_LAPS: i32 = 16;
/** In skins: how far a face runs on over the next in line, so that rounding leaves no crack between them. */
const OVERLAP: f64 = 0.5;

export function tileGrid(): TileGrid {
  return changetype<TileGrid>(world.tileGrid);
}

function typeAt(grid: TileGrid, cell: i32): TileType {
  return changetype<TileType>(grid.types + usize(load<u16>(grid.cells + (usize(cell) << 1))) * offsetof<TileType>());
}

/** For a tile of the map, or one step outside it. */
function isOpen(grid: TileGrid, column: i32, row: i32, layers: i32): bool {
  const across = grid.joinsColumns && u32(column) >= u32(grid.columns) ? grid.columns - abs(column) : column;
  const down = grid.joinsRows && u32(row) >= u32(grid.rows) ? grid.rows - abs(row) : row;
  if (u32(across) >= u32(grid.columns) || u32(down) >= u32(grid.rows)) return true;
  return (typeAt(grid, down * grid.columns + across).blocks & layers) === 0;
}

/** The share of its speed that a body keeps at a point, if it does not pass the layer there. */
export function groundSpeedAt(x: f64, y: f64, layers: i32): f32 {
  const grid = tileGrid();
  const column = floor(x / grid.size);
  const row = floor(y / grid.size);
  if (column < 0 || row < 0 || column >= f64(grid.columns) || row >= f64(grid.rows)) return 1;
  const type = typeAt(grid, i32(row) * grid.columns + i32(column));
  return type.layer & layers ? type.speed : 1;
}

/** When a disc, `front` before a face and at `along` it, meets it between `low` and `high`; Infinity if not first. */
function meetsFaceAt(front: f64, closing: f64, along: f64, drift: f64, radius: f64, low: f64, high: f64): f64 {
  if (front < 0 || front - radius >= best * closing) return Infinity;
  const share = touchesAt(front - radius, closing);
  const met = along + drift * share;
  return met >= low && met <= high ? share : Infinity;
}

/** (x, y) is relative to the tile's low corner. */
function castTile(column: i32, row: i32, x: f64, y: f64, dx: f64, dy: f64, radius: f64, layers: i32): void {
  const grid = tileGrid();
  const left = isOpen(grid, column - 1, row, layers);
  const right = isOpen(grid, column + 1, row, layers);
  const top = isOpen(grid, column, row - 1, layers);
  const bottom = isOpen(grid, column, row + 1, layers);
  const size = grid.size;
  const id = ~(row * grid.columns + column);
  const least = leastClosing(dx, dy, 0);
  const overlap = skinAt(f64(column + 1) * size, f64(row + 1) * size, 0) * OVERLAP;

  if (abs(dx) > least && (dx > 0 ? left : right)) {
    const front = dx > 0 ? -x : x - size;
    const share = meetsFaceAt(front, abs(dx), y, dy, radius, top ? 0 : -overlap, bottom ? size : size + overlap);
    if (share < best) found(share, dx > 0 ? -1 : 1, 0, 0, id);
  }
  if (abs(dy) > least && (dy > 0 ? top : bottom)) {
    const front = dy > 0 ? -y : y - size;
    const share = meetsFaceAt(front, abs(dy), x, dx, radius, left ? 0 : -overlap, right ? size : size + overlap);
    if (share < best) found(share, 0, dy > 0 ? -1 : 1, 0, id);
  }
  if (left && top) castCorner(x, y, dx, dy, radius, least, id);
  if (right && top) castCorner(x - size, y, dx, dy, radius, least, id);
  if (left && bottom) castCorner(x, y - size, dx, dy, radius, least, id);
  if (right && bottom) castCorner(x - size, y - size, dx, dy, radius, least, id);
}

/** (x, y) is relative to the tile's low corner. */
function measureTile(column: i32, row: i32, x: f64, y: f64, skipX: f64, skipY: f64, layers: i32): void {
  const grid = tileGrid();
  const awayX = x - min(max(x, 0), grid.size);
  const awayY = y - min(max(y, 0), grid.size);
  if (awayX * awayX + awayY * awayY >= best * best) return;
  // A wall on the point's side of this tile is nearer, and hides it.
  if (awayX !== 0 && !isOpen(grid, awayX < 0 ? column - 1 : column + 1, row, layers)) return;
  if (awayY !== 0 && !isOpen(grid, column, awayY < 0 ? row - 1 : row + 1, layers)) return;
  const distance = lengthOf(awayX, awayY);
  const id = ~(row * grid.columns + column);
  if (distance > 0) offer(distance, awayX / distance, awayY / distance, 0, skipX, skipY, 0, id);
  else found(0, 0, 0, 0, id);
}

function firstTile(coordinate: f64, size: f64, count: i32): i32 {
  return i32(min(max(ceil(coordinate / size) - 1, 0), f64(count)));
}

function lastTile(coordinate: f64, size: f64, count: i32): i32 {
  return i32(min(max(floor(coordinate / size), -1), f64(count - 1)));
}

/** Casts against, or measures, the tiles in a box. For measuring, (dx, dy) is the facing to skip. */
// @inline
function visitTiles(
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
  const grid = tileGrid();
  const size = grid.size;
  const firstColumn = firstTile(left, size, grid.columns);
  const lastColumn = lastTile(right, size, grid.columns);
  for (let row = firstTile(top, size, grid.rows), lastRow = lastTile(bottom, size, grid.rows); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      if ((typeAt(grid, row * grid.columns + column).blocks & layers) === 0) continue;
      const fromX = x - f64(column) * size;
      const fromY = y - f64(row) * size;
      if (casting) castTile(column, row, fromX, fromY, dx, dy, radius, layers);
      else measureTile(column, row, fromX, fromY, dx, dy, layers);
    }
  }
}

/** Casts over the shares of the way from `start` to `stop`. (x, y) is relative to one image of the map. */
function castImage(x: f64, y: f64, dx: f64, dy: f64, radius: f64, layers: i32, start: f64, stop: f64): void {
  const grid = tileGrid();
  const reach = radius + skinAt(x, y, 0);
  const farX = f64(grid.columns) * grid.size + reach;
  const farY = f64(grid.rows) * grid.size + reach;
  const from = max(start, max(entersAt(x, dx, -reach, farX), entersAt(y, dy, -reach, farY)));
  const to = min(stop, -max(entersAt(x, -dx, -reach, farX), entersAt(y, -dy, -reach, farY)));
  const piece = min(max(PIECE_TILES * grid.size, reach) / max(abs(dx), abs(dy)), 1);
  for (let near = from; near <= to && near < best; near += piece) {
    const far = min(near + piece, to);
    const left = x + min(dx * near, dx * far) - reach;
    const right = x + max(dx * near, dx * far) + reach;
    const top = y + min(dy * near, dy * far) - reach;
    const bottom = y + max(dy * near, dy * far) + reach;
    visitTiles(left, top, right, bottom, x, y, dx, dy, radius, layers, true);
  }
}

/** Which copy of a wrapped world a coordinate lies in; 0 if it does not wrap. */
function lapOf(coordinate: f64, period: f32): f64 {
  return period > 0 ? floor(coordinate / period) : 0;
}

export function castTiles(x: f64, y: f64, dx: f64, dy: f64, radius: f64, layers: i32): void {
  const periodX = world.periodX;
  const periodY = world.periodY;
  if (periodX === 0) {
    castImage(x, y, dx, dy, radius, layers, 0, 1);
    return;
  }
  const reachX = searchReach(radius, periodX);
  const reachY = searchReach(radius, periodY);
  const lap = min(min(f64(periodX) / abs(dx), f64(periodY) / abs(dy)), 1);
  let from: f64 = 0;
  for (let laps = 0; from < best; laps++, from += lap) {
    if (laps === MOST_LAPS) {
      found(from, 0, 0, 0, BORDER);
      return;
    }
    const to = min(from + lap, 1);
    const lastX = lapOf(x + max(dx * from, dx * to) + reachX, periodX);
    const lastY = lapOf(y + max(dy * from, dy * to) + reachY, periodY);
    for (let lapY = lapOf(y + min(dy * from, dy * to) - reachY, periodY); lapY <= lastY; lapY++) {
      for (let lapX = lapOf(x + min(dx * from, dx * to) - reachX, periodX); lapX <= lastX; lapX++)
        castImage(x - lapX * periodX, y - lapY * periodY, dx, dy, radius, layers, from, to);
    }
  }
}

export function measureTiles(x: f64, y: f64, skipX: f64, skipY: f64, layers: i32): void {
  const reachX = searchReach(best, world.periodX);
  const reachY = searchReach(best, world.periodY);
  const lastX = lapOf(x + reachX, world.periodX);
  const lastY = lapOf(y + reachY, world.periodY);
  for (let lapY = lapOf(y - reachY, world.periodY); lapY <= lastY; lapY++) {
    for (let lapX = lapOf(x - reachX, world.periodX); lapX <= lastX; lapX++) {
      const inX = x - lapX * world.periodX;
      const inY = y - lapY * world.periodY;
      visitTiles(inX - reachX, inY - reachY, inX + reachX, inY + reachY, inX, inY, skipX, skipY, 0, layers, false);
    }
  }
}

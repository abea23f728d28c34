// Each species is sorted into a table of cells, row by row, so the agents in a box are a few contiguous runs.
//
// The table repeats across the plane like a tile. In a wrapped world a whole number of tiles spans the world, so
// the world's edge needs no special case. Cells are sized by how crowded the agents are, not by how far apart the
// farthest two are: a straggler or a huge empty world only makes distant agents share cells, and the distance test
// drops those.

import { at, workspace, world } from './context';
import { Grid, Species } from './layout';

/** Cells are thin so that a run starts and ends close to the box. Rows cost a run each, so they stay tall. */
export const CELL_ASPECT: f32 = 4;
const CELLS_PER_AGENT: i32 = 2;
const SPARE_CELLS: i32 = 16;
/** Cell numbers stay small enough for f32 arithmetic on them to be exact. */
const FARTHEST_CELL: f32 = f32(1 << 22);
const MOST_CELLS_ACROSS: f32 = f32(1 << 20);
/** A few units in the last place of an f32: boxes grow by this share of the coordinates, to cover rounding. */
export const ROUNDING: f32 = 1.0 / f32(1 << 21);

/** The most cells that the table of a species of this size has. */
export function mostGridCells(count: i32): i32 {
  return count * CELLS_PER_AGENT + SPARE_CELLS;
}

/** The most rows that it has. A search finds at most two runs a row. */
export function mostGridRows(count: i32): i32 {
  return 2 * i32(sqrt<f32>(f32(mostGridCells(count))));
}

function cellsAlong(extent: f32, cell: f32): i32 {
  return i32(max<f32>(1, min<f32>(extent / cell, MOST_CELLS_ACROSS)));
}

/** Shapes the table for cells about `cellHeight` tall. */
export function shapeTable(grid: Grid, count: i32, cellHeight: f32): void {
  const width = grid.width;
  const height = grid.height;
  const wantedAcross = cellsAlong(width, cellHeight / CELL_ASPECT);
  const wantedDown = cellsAlong(height, cellHeight);

  const budget = mostGridCells(count);
  const squareDown = i32(sqrt<f32>(f32(budget) / CELL_ASPECT));
  const mostDown = min(max(squareDown, budget / wantedAcross), mostGridRows(count));
  const tilesDown = (wantedDown + mostDown - 1) / mostDown;
  grid.down = wantedDown / tilesDown;
  const mostAcross = budget / grid.down;
  const tilesAcross = (wantedAcross + mostAcross - 1) / mostAcross;
  grid.across = wantedAcross / tilesAcross;

  grid.scaleX = f32(grid.across * tilesAcross) / width;
  grid.scaleY = f32(grid.down * tilesDown) / height;
  grid.cellHeight = cellHeight;
}

/** The number of the cell that a coordinate lies in, counted across the whole plane. */
export function planeCell(coordinate: v128, origin: v128, scale: v128): v128 {
  return clampSize(floorEach((coordinate - origin) * scale), splat(FARTHEST_CELL));
}

/** Where a cell of the plane falls in a table of `size` cells. */
export function tableCell(cell: v128, size: v128): v128 {
  return cell - size * floorEach(cell / size);
}

/** How many runs the last `findRuns` left in the workspace. */
export let runCount: i32 = 0;

export function runStart(run: i32): i32 {
  return load<i32>(at(workspace.runs, 2 * run));
}

export function runEnd(run: i32): i32 {
  return load<i32>(at(workspace.runs, 2 * run + 1));
}

/** Notes the agents of the cells from `first` up to `end` as a run, if there are any, and returns how many. */
function addRun(starts: usize, first: i32, end: i32): i32 {
  const startRow = load<i32>(at(starts, first));
  const endRow = load<i32>(at(starts, end));
  const run = at(workspace.runs, 2 * runCount);
  store<i32>(run, startRow);
  store<i32>(run, endRow, 4);
  runCount += i32(endRow > startRow);
  return endRow - startRow;
}

/**
 * Finds runs of sorted rows that hold, once each, every agent within `halfWidth` and `halfHeight` of a point, across
 * wrapped edges too. Returns the number of rows in them.
 */
export function findRuns(species: Species, x: f32, y: f32, halfWidth: f32, halfHeight: f32): i32 {
  runCount = 0;
  if (species.count === 0) return 0;
  const grid = species.grid;
  const across = grid.across;
  const down = grid.down;
  const starts = grid.starts;

  // The lanes are left, top, right, bottom.
  const reachX = halfWidth + (abs(x) + halfWidth + world.periodX) * ROUNDING;
  const reachY = halfHeight + (abs(y) + halfHeight + world.periodY) * ROUNDING;
  const box = planeCell(
    f32x4(x - reachX, y - reachY, x + reachX, y + reachY),
    f32x4(grid.originX, grid.originY, grid.originX, grid.originY),
    f32x4(grid.scaleX, grid.scaleY, grid.scaleX, grid.scaleY),
  );
  const corner = tableCell(box, f32x4.convert_i32x4_s(i32x4(across, down, across, down)));
  const wide = i32(f32x4.extract_lane(box, 2) - scalar(box)) + 1;
  const tall = min(i32(f32x4.extract_lane(box, 3) - f32x4.extract_lane(box, 1)) + 1, down);
  const left = i32(scalar(corner));
  let row = i32(f32x4.extract_lane(corner, 1));

  if (wide >= across) {
    if (tall === down) return addRun(starts, 0, down * across);
    const rows = addRun(starts, row * across, min(row + tall, down) * across);
    return rows + addRun(starts, 0, max(row + tall - down, 0) * across);
  }

  const right = min(left + wide, across);
  const overhang = left + wide - right;
  let rows = 0;
  for (let remaining = tall; remaining > 0; remaining--) {
    const rowStart = row * across;
    rows += addRun(starts, rowStart + left, rowStart + right);
    if (overhang > 0) rows += addRun(starts, rowStart, rowStart + overhang);
    row = row + 1 === down ? 0 : row + 1;
  }
  return rows;
}

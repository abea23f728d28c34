// Files walls in the grid that the kernel searches. See the WallGrid record in kernel/core/walls.ts.

import { type Box, boxOf, type Wall } from './outline.ts';

const CELLS_PER_WALL = 4;
const MOST_CELLS_ALONG = 512;
/** Over all cells. Walls that are many and large get coarser cells, or they would fill the memory. */
const MOST_ENTRIES = 4_000_000;
/** In cells. A wall on the line between two cells is filed in both. */
const SLACK = 1e-6;

export interface WallGrid {
  left: number;
  top: number;
  scaleX: number;
  scaleY: number;
  across: number;
  down: number;
  /** For each cell, indexes into `list`. */
  cells: number[][];
  list: Wall[];
}

/** The least and greatest x of a wall between two values of y. */
function spanOf(wall: Wall, box: Box, top: number, bottom: number): [number, number] {
  if (wall.alongY === 0) return [box.left, box.right];
  const ends = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  const xs = ends.map((y) =>
    Math.min(Math.max(wall.x + ((y - wall.y) * wall.alongX) / wall.alongY, box.left), box.right),
  );
  return [Math.min(...xs), Math.max(...xs)];
}

/** About how many cells the walls pass through, added up. */
function entriesOf(walls: readonly Wall[], area: Box, wraps: boolean, across: number, down: number): number {
  const mostWorlds = wraps ? Infinity : 1;
  return walls.reduce((sum, wall) => {
    const { left, top, right, bottom } = boxOf(wall);
    const columns = 1 + across * Math.min((right - left) / (area.right - area.left), mostWorlds);
    const rows = 1 + down * Math.min((bottom - top) / (area.bottom - area.top), mostWorlds);
    return sum + (wall.length > 0 ? columns + rows : columns * rows);
  }, 0);
}

/** If the area wraps, each image of a wall that enters it is filed; if not, whatever lies outside it is left out. */
export function fileWalls(walls: readonly Wall[], area: Box, wraps: boolean): WallGrid {
  const width = area.right - area.left;
  const height = area.bottom - area.top;
  const side = Math.sqrt((width * height) / (walls.length * CELLS_PER_WALL));
  let [across, down] = [width, height].map((size) => Math.min(Math.ceil(size / side), MOST_CELLS_ALONG));
  while (across * down > 1 && entriesOf(walls, area, wraps, across, down) > MOST_ENTRIES) {
    [across, down] = [Math.ceil(across / 2), Math.ceil(down / 2)];
  }
  const scaleX = across / width;
  const scaleY = down / height;
  const cells: number[][] = Array.from({ length: across * down }, () => []);
  const list: Wall[] = [];

  const range = (low: number, high: number, count: number): [number, number] => [
    Math.max(Math.floor(low - SLACK), wraps ? -Infinity : 0),
    Math.min(Math.floor(high + SLACK), wraps ? Infinity : count - 1),
  ];
  for (const wall of walls) {
    const box = boxOf(wall);
    const images = new Map<string, number>();
    const [firstRow, lastRow] = range((box.top - area.top) * scaleY, (box.bottom - area.top) * scaleY, down);
    for (let row = firstRow; row <= lastRow; row++) {
      const [left, right] = spanOf(wall, box, area.top + (row - SLACK) / scaleY, area.top + (row + 1 + SLACK) / scaleY);
      const [first, last] = range((left - area.left) * scaleX, (right - area.left) * scaleX, across);
      for (let column = first; column <= last; column++) {
        const lapsX = Math.floor(column / across);
        const lapsY = Math.floor(row / down);
        const key = `${lapsX} ${lapsY}`;
        const image =
          images.get(key) ?? list.push({ ...wall, x: wall.x - lapsX * width, y: wall.y - lapsY * height }) - 1;
        images.set(key, image);
        cells[(row - lapsY * down) * across + column - lapsX * across].push(image);
      }
    }
  }
  return { left: area.left, top: area.top, scaleX, scaleY, across, down, cells, list };
}

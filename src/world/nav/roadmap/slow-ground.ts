// What tiles that slow a body add to the cost of a way. A cost is the length that takes as long at full speed.

import { lengthOf } from '../../geometry/space.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import type { TileMap } from '../../geometry/tile-map.ts';
import { isOverwound, shiftsOnto } from './boxes.ts';
import { GridWalk } from './grid-walk.ts';

const walk = new GridWalk();

export function hasSlowGround({ tiles, tileSpeeds }: Terrain): boolean {
  return tiles !== undefined && tileSpeeds.some((speed) => speed > 0 && speed < 1);
}

/** As a share of the time that the whole line takes at full speed. */
function delayOn(tiles: TileMap, speeds: Float64Array, x: number, y: number, dx: number, dy: number): number {
  const { size, columns, rows, cells } = tiles;
  if (!walk.startWithin(x / size, y / size, dx / size, dy / size, columns, rows)) return 0;
  let delay = 0;
  do {
    const { column, row } = walk;
    const speed = column >= 0 && column < columns && row >= 0 && row < rows ? speeds[cells[row * columns + column]] : 1;
    if (speed > 0 && speed < 1) delay += (walk.to - walk.from) * (1 / speed - 1);
  } while (walk.advance());
  return delay;
}

export function costOver({ space, tiles, tileSpeeds }: Terrain, x: number, y: number, dx: number, dy: number): number {
  const map = tiles as TileMap;
  if (space.edges !== 'wrap') return lengthOf(dx, dy) * (1 + delayOn(map, tileSpeeds, x, y, dx, dy));
  if (isOverwound(space, dx, dy)) return Infinity;
  const [left, top] = [x + Math.min(dx, 0), y + Math.min(dy, 0)];
  const line = { left, top, right: left + Math.abs(dx), bottom: top + Math.abs(dy) };
  let time = 1;
  for (const [shiftX, shiftY] of shiftsOnto(space, map.bounds, line))
    time += delayOn(map, tileSpeeds, x - shiftX, y - shiftY, dx, dy);
  return lengthOf(dx, dy) * time;
}

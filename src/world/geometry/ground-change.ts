// How the ground differs after an edit, and whom that puts in the way.

import type { ResolvedObstacle } from '../../scene/index.ts';
import { USUAL_LAYER } from '../../scene/tiles.ts';
import { isFree } from './fit.ts';
import { mayReach } from './images.ts';
import { type Box, boxAround, outlineOf } from './outline.ts';
import { SolidTiles } from './solid-tiles.ts';
import { type NewWalls, Solids } from './solids.ts';
import { skinAt } from './space.ts';
import type { Terrain } from './terrain.ts';
import { type CellChange, OPEN, type TileMap } from './tile-map.ts';

export interface GroundChange {
  readonly added: readonly ResolvedObstacle[];
  readonly removed: readonly ResolvedObstacle[];
  readonly cells: readonly CellChange[];
}

/** Obstacles are the same only if they are one object. */
export function obstacleChange(
  before: readonly ResolvedObstacle[],
  after: readonly ResolvedObstacle[],
): Omit<GroundChange, 'cells'> {
  if (before === after) return { added: [], removed: [] };
  // Most edits change one, so the two ends are skipped before any set is made.
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [had, has] = [before, after].map((list) => new Set(list.slice(head, list.length - tail)));
  return { added: [...has].filter((each) => !had.has(each)), removed: [...had].filter((each) => !has.has(each)) };
}

export interface ChangedBox extends Box {
  /** Whether the change may have made a way quicker. */
  readonly opens: boolean;
}

export function changedBoxes({ added, removed, cells }: GroundChange, tiles: TileMap | undefined): ChangedBox[] {
  const ofObstacles = (obstacles: readonly ResolvedObstacle[], opens: boolean): ChangedBox[] =>
    obstacles.map((each) => ({ ...boxAround([outlineOf(each)]), opens }));
  const ofTiles = tiles ? cells.map(({ cell, before }) => ({ ...tiles.boxOf(cell), opens: before !== OPEN })) : [];
  return [...ofObstacles(added, false), ...ofObstacles(removed, true), ...ofTiles];
}

/** What has become solid on a terrain that already has the change. */
export function newWallsOf({ added, cells }: GroundChange, { passes, tileSpeeds }: Terrain): NewWalls {
  const closed = cells.filter(({ before, after }) => tileSpeeds[before] > 0 && tileSpeeds[after] === 0);
  return {
    outlines: new Set(added.filter(({ layer = USUAL_LAYER }) => !passes.includes(layer)).map(outlineOf)),
    cells: new Set(closed.map(({ cell }) => cell)),
  };
}

/** A test of whether a body must make way for the new walls; undefined if there are none. */
export function inTheWayOf(
  change: GroundChange,
  terrain: Terrain,
  radius: number,
): ((x: number, y: number) => boolean) | undefined {
  const { space, tiles, tileSpeeds } = terrain;
  const { outlines, cells } = newWallsOf(change, terrain);
  if (outlines.size + cells.size === 0) return undefined;
  const newTiles = tiles && cells.size > 0 ? new SolidTiles(space, tiles, tileSpeeds, cells) : undefined;
  const solids = new Solids(space, [...outlines], newTiles);
  // The first obstacle also gives the borders a skin, which a body anywhere along them may lack.
  if (!tiles && outlines.size === terrain.outlines.length) return (x, y) => !isFree(solids, x, y, radius);

  const ofTiles = tiles ? Array.from(cells, (cell) => tiles.boxOf(cell)) : [];
  const { left, top, right, bottom } = boxAround([...outlines, ...ofTiles]);
  const reach = radius + skinAt(space, Math.max(-left, right) + radius, Math.max(-top, bottom) + radius);
  const [periodX, periodY] = [space.x.period, space.y.period];
  return (x, y) =>
    mayReach(left, right, x, reach, periodX) &&
    mayReach(top, bottom, y, reach, periodY) &&
    !isFree(solids, x, y, radius);
}

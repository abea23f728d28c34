import { runnerOf } from '../api/runner-of.ts';
import type { TileMap } from '../geometry/tile-map.ts';
import type { AnyWorld } from './motion.ts';

/** A world's map, to draw. It is live: do not write to `cells`. */
export type TileReport = Readonly<
  Pick<TileMap, 'size' | 'columns' | 'rows' | 'types' | 'cells' | 'revision' | 'changedSince'>
>;

/** The same object for as long as edits change it in place. After `setScene` it may be another, to be drawn afresh. */
export function tilesOf(world: AnyWorld): TileReport | undefined {
  return runnerOf(world).engine.ground.tiles;
}

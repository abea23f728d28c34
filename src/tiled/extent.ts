// How many tiles wide and high a map's world is.
import { refuse } from '../scene/errors.ts';
import { MAX_TILES, MAX_TILES_ALONG } from '../scene/limits.ts';
import type { Point } from '../scene/value-types.ts';
import { gidsOf } from './decode.ts';
import { ID_BITS, type MAP_FIELDS, type Read } from './format.ts';
import type { Layer } from './layers.ts';

/** The most tiles in all of a map's layers. Compression lets a small file hold any number. */
const MAX_TILED_TILES = 8 * MAX_TILES;

export interface Extent {
  readonly columns: number;
  readonly rows: number;
}

/** Calls `visit` for each tile that is not empty, at its place in the world, to the nearest tile. */
export function forEachTile(
  layer: Layer,
  size: number,
  visit: (id: number, column: number, row: number) => void,
): void {
  for (const chunk of layer.chunks) {
    const gids = gidsOf(chunk);
    const left = chunk.x + Math.round(layer.offset.x / size);
    const top = chunk.y + Math.round(layer.offset.y / size);
    for (let row = 0; row < chunk.height; row++) {
      for (let column = 0; column < chunk.width; column++) {
        const id = gids[row * chunk.width + column] & ID_BITS;
        if (id !== 0) visit(id, left + column, top + row);
      }
    }
  }
}

/** An infinite map's own width and height say nothing of where its tiles are. Undefined if it has none. */
function extentOfTiles(layers: readonly Layer[], size: number, offset: Point): Extent | undefined {
  let [left, top, columns, rows] = [0, 0, 0, 0];
  for (const layer of layers) {
    forEachTile(layer, size, (_, column, row) => {
      left = Math.min(left, column);
      top = Math.min(top, row);
      columns = Math.max(columns, column + 1);
      rows = Math.max(rows, row + 1);
    });
  }
  if (left < 0 || top < 0) {
    throw new Error(
      "The map has tiles left of or above (0, 0), where a world's tiles start. Move them in Tiled, or pass " +
        `offset: { x: ${offset.x - left * size}, y: ${offset.y - top * size} } and draw the map that much further on.`,
    );
  }
  return columns > 0 ? { columns, rows } : undefined;
}

export function extentOf(map: Read<typeof MAP_FIELDS>, layers: readonly Layer[], offset: Point): Extent {
  const size = map.tilewidth;
  if (offset.x % size !== 0 || offset.y % size !== 0) refuse('options.offset', offset, `whole tiles of ${size} pixels`);
  const total = layers.flatMap(({ chunks }) => chunks).reduce((sum, { width, height }) => sum + width * height, 0);
  if (total > MAX_TILED_TILES)
    refuse("The number of tiles in all the map's layers", total, `at most ${MAX_TILED_TILES}`);
  const drawn = map.infinite ? extentOfTiles(layers, size, offset) : undefined;
  const { columns, rows } = drawn ?? { columns: map.width + offset.x / size, rows: map.height + offset.y / size };
  if (Math.min(columns, rows) < 1 || Math.max(columns, rows) > MAX_TILES_ALONG || columns * rows > MAX_TILES) {
    const allowed = `from 1 to ${MAX_TILES} tiles, and at most ${MAX_TILES_ALONG} along a side`;
    throw new Error(`The map is ${columns} × ${rows} tiles; a map can have ${allowed}.`);
  }
  return { columns, rows };
}

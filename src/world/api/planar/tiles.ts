// Checks what a caller asks of a running world's map.

import { refuse } from '../../../scene/errors.ts';
import type { Tile } from '../../../scene/index.ts';
import { isKnownTile, knownCharacters } from '../../../scene/tiles.ts';
import type { TileEdit, TileMap } from '../../geometry/tile-map.ts';

function checkMap(action: string, tiles: TileMap | undefined): TileMap {
  if (!tiles) throw new Error(`Cannot ${action}: the scene has no tiles.`);
  return tiles;
}

function checkIndex(field: string, index: number, count: number): void {
  if (!Number.isInteger(index) || index < 0 || index >= count)
    refuse(field, index, `a whole number from 0 to ${count - 1}`);
}

export function readTile(map: TileMap | undefined, column: number, row: number): Tile | undefined {
  const tiles = checkMap('read a tile', map);
  if (!Number.isInteger(column)) refuse('column', column, 'a whole number');
  if (!Number.isInteger(row)) refuse('row', row, 'a whole number');
  return column >= 0 && column < tiles.columns && row >= 0 && row < tiles.rows ? tiles.tileAt(column, row) : undefined;
}

/** A row is all characters or all numbers, so a tile of the other form becomes one that means the same. */
export function checkTileEdit(map: TileMap | undefined, column: number, row: number, given: unknown): TileEdit {
  const tiles = checkMap('set a tile', map);
  checkIndex('column', column, tiles.columns);
  checkIndex('row', row, tiles.rows);
  const form = typeof tiles.tileAt(column, row);
  const { legend } = tiles;
  const allowed = form === 'string' ? `one of ${knownCharacters(legend)}` : 'a whole number';
  if (!isKnownTile(given, legend)) refuse('tile', given, allowed);
  const spellings = [given, String(given), Number(given), '#', '.', ' ', 1, 0];
  const tile = spellings.find(
    (each) => typeof each === form && isKnownTile(each, legend) && tiles.typeOf(each) === tiles.typeOf(given),
  );
  return { column, row, tile: tile ?? refuse('tile', given, `${allowed}, like the rest of row ${row}`) };
}

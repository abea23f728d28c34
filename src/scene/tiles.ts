// Reads a scene's tile map.

import { errorAt, keyErrorAt, mustBe, refuseAt } from './errors.ts';
import { LEGEND_FIELDS, TILES_FIELDS } from './fields.ts';
import { MAX_LEGEND_ENTRIES, MAX_MAGNITUDE, MAX_TILES, MAX_TILES_ALONG, MAX_WRAPPED_TILES } from './limits.ts';
import { checkName, pathTo, readFields } from './read.ts';
import type { ResolvedScene, ResolvedTiles } from './resolved.ts';
import type { Tile } from './types.ts';

type Legend = ResolvedTiles['legend'];
type Row = ResolvedTiles['rows'][number];

/** The layer of a wall that names none. */
export const USUAL_LAYER = 'wall';
export const OPEN_TILES: readonly Tile[] = ['.', ' ', 0];
const WALL_TILE = '#';
const MOST_LISTED_TILES = 20;
const SURROGATE = /[\ud800-\udfff]/;

/** A row's tiles. An emoji that takes two UTF-16 units is one tile. */
export function tilesIn(row: Row): ArrayLike<Tile> {
  return typeof row === 'string' && SURROGATE.test(row) ? Array.from(row) : row;
}

export function columnsOf({ rows }: Pick<ResolvedTiles, 'rows'>): number {
  return tilesIn(rows[0]).length;
}

function isCharacter(text: string): boolean {
  return text.length <= 2 && Array.from(text).length === 1;
}

export function isKnownTile(tile: unknown, legend: Legend): tile is Tile {
  if (typeof tile !== 'string') return Number.isSafeInteger(tile);
  return tile === WALL_TILE || OPEN_TILES.includes(tile) || (Object.hasOwn(legend, tile) && isCharacter(tile));
}

function charactersOf(legend: Legend): string[] {
  return [...new Set([WALL_TILE, '.', ' ', ...Object.keys(legend).filter(isCharacter)])];
}

/** The characters that a map may use, as a message lists them. */
export function knownCharacters(legend: Legend): string {
  const known = charactersOf(legend);
  const listed = known.slice(0, MOST_LISTED_TILES).map((tile) => JSON.stringify(tile));
  return listed.join(', ') + (known.length > MOST_LISTED_TILES ? ', …' : '');
}

function readLegend(input: Record<string, unknown>): Legend {
  const keys = Object.keys(input);
  if (keys.length > MAX_LEGEND_ENTRIES) {
    const allowed = `at most ${MAX_LEGEND_ENTRIES}`;
    throw errorAt('tiles.legend', mustBe('The number of entries in tiles.legend', keys.length, allowed));
  }
  const entries = keys.map((key) => {
    const path = pathTo('tiles.legend', checkName(key, 'tiles.legend'));
    if (!isCharacter(key) && !(Number.isSafeInteger(Number(key)) && String(Number(key)) === key))
      throw keyErrorAt(path, mustBe('A key of tiles.legend', key, 'one character, or a whole number'));
    return [key, readFields(LEGEND_FIELDS, input[key], path)];
  });
  return Object.fromEntries(entries);
}

/** Matches a character that is no tile. It passes a good row many times faster than a loop would. */
function unknownCharacter(legend: Legend): RegExp {
  const known = charactersOf(legend);
  return new RegExp(`[^${known.map((tile) => `\\u{${tile.codePointAt(0)?.toString(16)}}`).join('')}]`, 'u');
}

/** `columns` is the length of the first row, or undefined if this is it. */
function readRow(row: unknown, path: string, legend: Legend, unknown: RegExp, columns: number | undefined): Row {
  if (typeof row !== 'string' && !Array.isArray(row)) refuseAt(path, row, 'a string, or a list of tile numbers');
  // A row that is far too long is refused before it is split.
  const tiles: ArrayLike<unknown> = row.length > 2 * MAX_TILES_ALONG ? row : tilesIn(row);
  if (columns === undefined && (tiles.length === 0 || tiles.length > MAX_TILES_ALONG))
    throw errorAt(path, mustBe(`The number of tiles in ${path}`, tiles.length, `from 1 to ${MAX_TILES_ALONG}`));
  if (columns !== undefined && tiles.length !== columns)
    throw errorAt(path, mustBe(`The number of tiles in ${path}`, tiles.length, `${columns}, as in the first row`));

  if (typeof row === 'string' && !unknown.test(row)) return row;
  for (let column = 0; column < tiles.length; column++) {
    const tile = tiles[column];
    if (typeof row !== 'string') {
      if (!Number.isSafeInteger(tile)) refuseAt(`${path}[${column}]`, tile, 'a whole number');
    } else if (!isKnownTile(tile, legend)) {
      const problem = `Unknown tile ${JSON.stringify(tile)} in column ${column} of ${path}.`;
      throw errorAt(path, `${problem} Give it an entry in tiles.legend, or use ${knownCharacters(legend)}.`);
    }
  }
  return typeof row === 'string' ? row : [...row];
}

/** Checks a scene's `tiles` and returns a copy. */
function resolveTiles(input: unknown): ResolvedTiles {
  const { size, rows, ...fields } = readFields(TILES_FIELDS, input, 'tiles');
  const legend = readLegend(fields.legend);
  const unknown = unknownCharacter(legend);
  const columns = tilesIn(readRow(rows[0], 'tiles.rows[0]', legend, unknown, undefined)).length;
  if (columns * rows.length > MAX_TILES) {
    const problem = `tiles.rows has ${columns} × ${rows.length} tiles`;
    throw errorAt('tiles.rows', `${problem}; a map can have at most ${MAX_TILES}.`);
  }
  const longest = Math.max(columns, rows.length);
  if (size * longest > MAX_MAGNITUDE)
    refuseAt('tiles.size', size, `at most ${MAX_MAGNITUDE / longest}, for a map that is ${longest} tiles long`);
  return {
    size,
    rows: Array.from(rows, (row, index) => readRow(row, `tiles.rows[${index}]`, legend, unknown, columns)),
    legend,
  };
}

type MapFields = Pick<ResolvedScene, 'width' | 'height' | 'tiles'>;

/** `given` is the scene as it was written. A map gives the world its size, unless the scene does. */
export function resolveMap(
  given: Record<string, unknown>,
  world: Pick<ResolvedScene, 'width' | 'height' | 'edges'>,
): MapFields {
  const tiles = resolveTiles(given.tiles);
  const sideOf = (side: 'width' | 'height', count: number): number => {
    const length = count * tiles.size;
    if (given[side] === undefined) return length;
    if (world.edges === 'wrap' && Math.fround(world[side]) < Math.fround(length))
      refuseAt(side, world[side], `at least the map's, ${length}, when the edges wrap`);
    const most = tiles.size * MAX_WRAPPED_TILES;
    if (world.edges === 'wrap' && world[side] > most)
      refuseAt(side, world[side], `at most ${MAX_WRAPPED_TILES} tiles, which is ${most}, when the edges wrap`);
    return world[side];
  };
  return { width: sideOf('width', columnsOf(tiles)), height: sideOf('height', tiles.rows.length), tiles };
}

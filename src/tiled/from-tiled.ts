import { refuse, refuseUnknown, show } from '../scene/errors.ts';
import { isRecord } from '../scene/read.ts';
import type { Scene, Tiles } from '../scene/types.ts';
import { extentOf } from './extent.ts';
import { MAP_FIELDS, readPart } from './format.ts';
import { type Layer, readLayers } from './layers.ts';
import { readObstacles } from './objects.ts';
import { type ResolvedOptions, resolveOptions, type TiledOptions } from './options.ts';
import { stackTiles } from './tiles.ts';
import { classOf, Tilesets } from './tilesets.ts';

const GLOBAL_ID = /^[1-9]\d*$/;
const MOST_LISTED_LAYERS = 20;

function checkIsMap(map: unknown): void {
  if (isRecord(map) && map.layers !== undefined) return;
  const isInCache = isRecord(map) && isRecord(map.data);
  const hint = isInCache ? "in Phaser's cache, that is the entry's data" : 'a .tmj or .json file, not a .tmx';
  refuse('map', map, `the parsed JSON of a Tiled map (${hint})`);
}

function checkClasses({ legend }: ResolvedOptions, layers: readonly Layer[], tilesets: Tilesets): void {
  const classes = new Set([...tilesets.classes(), ...layers.flatMap(({ objects }) => objects.map(classOf))]);
  classes.delete('');
  for (const key of legend.keys())
    if (!GLOBAL_ID.test(key) && !classes.has(key)) refuseUnknown('class', key, [...classes], 'options.legend');
}

function refuseUnmarked(layers: readonly Layer[]): never {
  const names = layers.slice(0, MOST_LISTED_LAYERS).map(({ name }) => show(name));
  throw new Error(
    'Nothing in the map is marked as a wall. Name its layers of walls, as in { layers: { Walls: true } }, or give ' +
      `tiles a bool property "collides" in Tiled. Pass { layers: {} } if it has none. Its layers: ${names.join(', ')}.`,
  );
}

/**
 * A scene with the walls of a map that Tiled saved as JSON, in the map's pixels. Tile layers become its `tiles`, and
 * objects its `obstacles`. Add the species: `createWorld({ ...fromTiled(map, { layers: { Walls: true } }), species })`.
 */
export function fromTiled(
  map: unknown,
  options: TiledOptions = {},
): Required<Pick<Scene, 'width' | 'height' | 'edges' | 'obstacles'>> & {
  tiles: Required<Omit<Tiles, 'rows'>> & { rows: number[][] };
} {
  checkIsMap(map);
  const resolved = resolveOptions(options);
  const fields = readPart(MAP_FIELDS, map, 'map');
  const size = fields.tilewidth;
  if (fields.tileheight !== size)
    refuse('map.tileheight', fields.tileheight, `${size}, as map.tilewidth is: a world's tiles are square`);
  const layers = readLayers(fields.layers, resolved);
  const tilesets = new Tilesets(fields.tilesets, resolved);
  checkClasses(resolved, layers, tilesets);
  const extent = extentOf(fields, layers, resolved.offset);
  const tiles = stackTiles(layers, size, extent, tilesets, resolved);
  const obstacles = readObstacles(layers, tilesets, resolved);
  const isBare = obstacles.length === 0 && tiles.rows.every((row) => !row.some(Boolean));
  if (isBare && resolved.needsProperties) refuseUnmarked(layers);
  return { width: extent.columns * size, height: extent.rows * size, edges: 'wall', tiles, obstacles };
}

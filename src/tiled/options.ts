import * as v from 'valibot';
import { refuseAt } from '../scene/errors.ts';
import { LEGEND_FIELDS } from '../scene/fields.ts';
import { checkName, isRecord, pathTo, readFields } from '../scene/read.ts';
import type { TileKind } from '../scene/types.ts';
import type { Point } from '../scene/value-types.ts';
import { nested } from '../scene/values.ts';
import { POINT_FIELDS } from './format.ts';
import type { Marks } from './marks.ts';

/** Which parts of a Tiled map are in the way. `true` is a plain wall, and `false` is left out. */
export interface TiledOptions {
  /** What every tile or object is in the layers and groups of these names. */
  layers?: Readonly<Record<string, TileKind | boolean>>;
  /** What the tiles of these global IDs are, and the tiles and objects of these classes. It wins over `layers`. */
  legend?: Readonly<Record<string | number, TileKind | boolean>>;
  /** The parsed JSON of external tilesets, by file name. */
  tilesets?: Readonly<Record<string, unknown>>;
  /** Where Tiled's (0, 0) lies in the world, in pixels that make whole tiles. Default (0, 0). */
  offset?: Point;
}

/** `false` stands for what is left out. */
type MarksByName = ReadonlyMap<string, Marks | false>;

export interface ResolvedOptions {
  readonly layers: MarksByName;
  readonly legend: MarksByName;
  readonly tilesets: ReadonlyMap<string, unknown>;
  readonly offset: Point;
  /** Whether the map's custom properties are all that there is to go by. */
  readonly needsProperties: boolean;
}

const OPTION_FIELDS = {
  layers: v.optional(nested('an object by name of layer, such as { Walls: true }')),
  legend: v.optional(nested('an object by global tile ID or class, such as { 17: true }'), {}),
  tilesets: v.optional(nested('an object of parsed tilesets by file name'), {}),
  offset: v.optional(nested('a point, { x, y }'), { x: 0, y: 0 }),
};

/** Names every mark, so that an entry takes none from the layer or group round it. */
const PLAIN_WALL: Marks = { speed: 0, layer: undefined, opaque: undefined };

function readEntry(entry: unknown, path: string): Marks | false {
  if (typeof entry === 'boolean') return entry && PLAIN_WALL;
  if (!isRecord(entry)) refuseAt(path, entry, 'true, false or { speed, layer, opaque }');
  return { ...PLAIN_WALL, ...readFields(LEGEND_FIELDS, entry, path) };
}

function readEntries(entries: Record<string, unknown>, path: string): MarksByName {
  return new Map(
    Object.entries(entries).map(([name, entry]) => [name, readEntry(entry, pathTo(path, checkName(name, path)))]),
  );
}

export function resolveOptions(input: unknown): ResolvedOptions {
  const fields = readFields(OPTION_FIELDS, input, 'options');
  const layers = readEntries(fields.layers ?? {}, 'options.layers');
  const legend = readEntries(fields.legend, 'options.legend');
  const saysThereAreNone = fields.layers !== undefined && layers.size === 0;
  return {
    layers,
    legend,
    tilesets: new Map(Object.entries(fields.tilesets)),
    offset: readFields(POINT_FIELDS, fields.offset, 'options.offset'),
    needsProperties: !saysThereAreNone && ![...layers.values(), ...legend.values()].some(Boolean),
  };
}

// The parts of Tiled's JSON map format that say where walls are.
// https://doc.mapeditor.org/en/stable/reference/json-map-format/
import * as v from 'valibot';
import { refuseAt } from '../scene/errors.ts';
import { MAX_MAGNITUDE, MAX_TILES_ALONG } from '../scene/limits.ts';
import { isRecord, readFields } from '../scene/read.ts';
import { anyList, flag, integerFrom, nonNegative, oneOf, positive, signed, text } from '../scene/values.ts';

/** A global tile ID has 32 bits, of which the highest four say how the tile is flipped. */
export const MAX_GID = 0xffff_ffff;
export const ID_BITS = 0x0fff_ffff;
export const FLIPPED_ACROSS = 0x8000_0000;
export const FLIPPED_DOWN = 0x4000_0000;

/** Where a tile object's position lies in its picture, as shares of its width and height. */
export const ANCHORS = {
  unspecified: [0, 1],
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
} as const;

const anything = v.optional(v.unknown());
const name = v.optional(text, '');
const length = v.optional(nonNegative, 0);
const shift = v.optional(signed, 0);
const count = integerFrom(0, MAX_TILES_ALONG);
const place = v.optional(integerFrom(-MAX_MAGNITUDE, MAX_MAGNITUDE), 0);
const points = v.optional(anyList('a list of points'));
/** Tiled 1.9 alone writes `class` where the others write `type`. */
const CLASS_FIELDS = { type: name, class: name, properties: anything };

export const MAP_FIELDS = {
  orientation: v.optional(v.literal('orthogonal', '"orthogonal", as a world\'s tiles are upright squares')),
  infinite: v.optional(flag, false),
  width: count,
  height: count,
  tilewidth: positive,
  tileheight: positive,
  layers: anyList('a list of layers'),
  tilesets: v.optional(anyList('a list of tilesets'), []),
};

export const LAYER_FIELDS = {
  type: oneOf(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name,
  offsetx: shift,
  offsety: shift,
  properties: anything,
  layers: v.optional(anyList('a list of layers'), []),
  objects: v.optional(anyList('a list of objects'), []),
  chunks: v.optional(anyList('a list of chunks')),
  compression: name,
};

/** A finite map's tile layer has the fields of a chunk. */
export const CHUNK_FIELDS = { x: place, y: place, width: count, height: count, data: anything };

export const OBJECT_FIELDS = {
  ...CLASS_FIELDS,
  id: v.optional(nonNegative),
  x: shift,
  y: shift,
  width: length,
  height: length,
  rotation: shift,
  gid: v.optional(integerFrom(0, MAX_GID), 0),
  ellipse: v.optional(flag),
  capsule: v.optional(flag),
  point: v.optional(flag),
  polygon: points,
  polyline: points,
  text: anything,
  template: v.optional(text),
};

export const POINT_FIELDS = { x: signed, y: signed };

export const TILESET_REFERENCE_FIELDS = { firstgid: integerFrom(1, ID_BITS), source: v.optional(text) };

export const TILESET_FIELDS = {
  tilewidth: length,
  tileheight: length,
  objectalignment: v.optional(oneOf(Object.keys(ANCHORS) as (keyof typeof ANCHORS)[]), 'unspecified'),
  tileoffset: v.optional(v.unknown(), { x: 0, y: 0 }),
  tiles: v.optional(anyList('a list of tiles, as Tiled has written since 1.2: export the map again'), []),
  tileproperties: v.optional(v.never('left out, as Tiled has done since 1.2: export the map again')),
};

export const TILE_FIELDS = {
  ...CLASS_FIELDS,
  id: integerFrom(0, ID_BITS),
  width: length,
  height: length,
  imagewidth: length,
  imageheight: length,
  objectgroup: v.optional(v.unknown(), {}),
};

export const COLLISION_FIELDS = { objects: LAYER_FIELDS.objects };

export type Read<Fields extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Fields, undefined>>;
export type TiledObject = Read<typeof OBJECT_FIELDS>;

/** `readFields`, for an object that has other fields too. */
export function readPart<Fields extends v.ObjectEntries>(fields: Fields, input: unknown, path: string): Read<Fields> {
  if (!isRecord(input)) refuseAt(path, input, 'an object of plain data');
  return readFields(fields, Object.fromEntries(Object.keys(fields).map((key) => [key, input[key]])), path);
}

// Looks up a tile by its global ID.
import { refuse, refuseUnknown, show } from '../scene/errors.ts';
import { isRecord, pathTo } from '../scene/read.ts';
import type { Point } from '../scene/value-types.ts';
import {
  ANCHORS,
  COLLISION_FIELDS,
  OBJECT_FIELDS,
  POINT_FIELDS,
  type Read,
  readPart,
  TILE_FIELDS,
  TILESET_FIELDS,
  TILESET_REFERENCE_FIELDS,
  type TiledObject,
} from './format.ts';
import { type Marks, readMarks } from './marks.ts';
import type { ResolvedOptions } from './options.ts';

type Definition = Read<typeof TILE_FIELDS> & { shapes: TiledObject[] };

/** How a tile is drawn as an object. Lengths are in the pixels of its own picture. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly anchor: readonly [number, number];
  readonly offset: Point;
  /** What was drawn on it in Tiled's collision editor. */
  readonly shapes: readonly TiledObject[];
}

interface Contents extends Omit<Picture, 'shapes'> {
  /** By local ID. A tile that has nothing but its picture is not listed. */
  readonly tiles: ReadonlyMap<number, Definition>;
}

/** `contents` is undefined for an external tileset that was not given. */
type Tileset = Read<typeof TILESET_REFERENCE_FIELDS> & { readonly contents: Contents | undefined };

function readDefinition(input: unknown, path: string): Definition {
  const tile = readPart(TILE_FIELDS, input, path);
  const { objects } = readPart(COLLISION_FIELDS, tile.objectgroup, `${path}.objectgroup`);
  const shapes = Array.from(objects, (each, at) => readPart(OBJECT_FIELDS, each, `${path}.objectgroup.objects[${at}]`));
  return { ...tile, shapes: shapes.filter(({ point }) => !point) };
}

function readContents(input: unknown, path: string): Contents {
  if (!isRecord(input)) refuse(path, input, 'a tileset, parsed from a file that Tiled saved as JSON');
  const fields = readPart(TILESET_FIELDS, input, path);
  const tiles = Array.from(fields.tiles, (tile, index) => readDefinition(tile, `${path}.tiles[${index}]`));
  return {
    width: fields.tilewidth,
    height: fields.tileheight,
    anchor: ANCHORS[fields.objectalignment],
    offset: readPart(POINT_FIELDS, fields.tileoffset, `${path}.tileoffset`),
    tiles: new Map(tiles.map((tile) => [tile.id, tile])),
  };
}

function namesOf(source: string): string[] {
  return [source, source.slice(source.lastIndexOf('/') + 1)];
}

function readTileset(input: unknown, path: string, given: ResolvedOptions['tilesets']): Tileset {
  const reference = readPart(TILESET_REFERENCE_FIELDS, input, path);
  if (reference.source === undefined) return { ...reference, contents: readContents(input, path) };
  const name = namesOf(reference.source).find((each) => given.has(each));
  const contents = name === undefined ? undefined : readContents(given.get(name), pathTo('options.tilesets', name));
  return { ...reference, contents };
}

function refuseExternal({ source }: Tileset): never {
  throw new Error(
    `The map needs the tileset ${show(source)}, which is in a file of its own. In Tiled, tick "Embed tilesets" in ` +
      'the preferences and export the map again. Or save the tileset as JSON, and pass it in options.tilesets.',
  );
}

/** Every `id` here is a global one, without its flip bits. */
export class Tilesets {
  /** From the highest first ID down. */
  readonly #sets: readonly Tileset[];
  readonly #options: ResolvedOptions;

  constructor(inputs: readonly unknown[], options: ResolvedOptions) {
    const sets = Array.from(inputs, (input, index) => readTileset(input, `map.tilesets[${index}]`, options.tilesets));
    this.#sets = sets.sort((one, other) => other.firstgid - one.firstgid);
    this.#options = options;
    const files = sets.flatMap(({ source }) => (source === undefined ? [] : namesOf(source)));
    for (const name of options.tilesets.keys())
      if (!files.includes(name)) refuseUnknown('external tileset', name, [...new Set(files)], 'options.tilesets');
  }

  classes(): string[] {
    return this.#sets.flatMap(({ contents }) => Array.from(contents?.tiles.values() ?? [], classOf));
  }

  /** `false` for a tile that is left out. */
  marksOf(id: number): Marks | false {
    const { legend, needsProperties } = this.#options;
    const set = this.#setOf(id);
    if (set && !set.contents && needsProperties) refuseExternal(set);
    const tile = set?.contents?.tiles.get(id - set.firstgid);
    const entry = legend.get(String(id)) ?? (tile && legend.get(classOf(tile)));
    if (entry !== undefined || !tile) return entry ?? {};
    const marks = readMarks(tile.properties, `the tile with global ID ${id}`);
    return tile.shapes.length > 0 ? { collides: true, ...marks } : marks;
  }

  pictureOf(id: number): Picture {
    const set = this.#setOf(id) ?? refuse('The global ID of a tile object', id, "that of a tile in the map's tilesets");
    const { tiles, width, height, anchor, offset } = set.contents ?? refuseExternal(set);
    const tile = tiles.get(id - set.firstgid);
    return {
      width: tile?.width || tile?.imagewidth || width,
      height: tile?.height || tile?.imageheight || height,
      anchor,
      offset,
      shapes: tile?.shapes ?? [],
    };
  }

  #setOf(id: number): Tileset | undefined {
    return this.#sets.find(({ firstgid }) => firstgid <= id);
  }
}

export function classOf(thing: { type: string; class: string }): string {
  return thing.type || thing.class;
}

// Flattens a map's tree of layers.
import { refuse, refuseUnknown, show } from '../scene/errors.ts';
import { MAX_FILE_DEPTH } from '../scene/limits.ts';
import type { Point } from '../scene/value-types.ts';
import { CHUNK_FIELDS, LAYER_FIELDS, OBJECT_FIELDS, type Read, readPart, type TiledObject } from './format.ts';
import { type Marks, readMarks, within } from './marks.ts';
import type { ResolvedOptions } from './options.ts';

/** A block of a tile layer, not yet decoded. Its place and size are in tiles. */
export type Chunk = Read<typeof CHUNK_FIELDS> & { readonly compression: string; readonly path: string };

/** What a layer takes from the groups that hold it. */
interface Inherited {
  /** The names of its groups and its own, joined by "/", as Phaser has them. */
  readonly name: string;
  /** In pixels. */
  readonly offset: Point;
  /** `false` if it is left out. */
  readonly marks: Marks | false;
}

export interface Layer extends Inherited {
  readonly marks: Marks;
  readonly chunks: readonly Chunk[];
  readonly objects: readonly TiledObject[];
}

function answersTo(fullName: string, name: string): boolean {
  return fullName === name || fullName.endsWith(`/${name}`);
}

function readChunks(layer: unknown, { chunks, compression }: Read<typeof LAYER_FIELDS>, path: string): Chunk[] {
  const read = (chunk: unknown, at: string): Chunk => ({ ...readPart(CHUNK_FIELDS, chunk, at), compression, path: at });
  return chunks ? Array.from(chunks, (chunk, index) => read(chunk, `${path}.chunks[${index}]`)) : [read(layer, path)];
}

/** The tile and object layers from the bottom up, hidden ones too: a layer of walls is often hidden. */
export function readLayers(inputs: readonly unknown[], options: ResolvedOptions): Layer[] {
  const layers: Layer[] = [];
  const names: string[] = [];
  const entries = [...options.layers].sort(([one], [other]) => other.length - one.length);

  function visit(input: unknown, path: string, group: Inherited, depth: number): void {
    if (depth > MAX_FILE_DEPTH) refuse("The depth of the map's groups", depth, `at most ${MAX_FILE_DEPTH}`);
    const fields = readPart(LAYER_FIELDS, input, path);
    if (fields.type === 'imagelayer') return;
    const name = depth === 1 ? fields.name : `${group.name}/${fields.name}`;
    const offset = { x: group.offset.x + fields.offsetx, y: group.offset.y + fields.offsety };
    const entry = entries.find(([key]) => answersTo(name, key))?.[1];
    const own = entry ?? (group.marks && readMarks(fields.properties, `the layer ${show(name)}`));
    const marks = own && within(group.marks || {}, own);
    names.push(name);
    if (fields.type === 'group') {
      for (const [index, layer] of fields.layers.entries())
        visit(layer, `${path}.layers[${index}]`, { name, offset, marks }, depth + 1);
    } else if (marks) {
      const chunks = fields.type === 'tilelayer' ? readChunks(input, fields, path) : [];
      const objects = Array.from(fields.objects, (each, at) => readPart(OBJECT_FIELDS, each, `${path}.objects[${at}]`));
      layers.push({ name, offset, marks, chunks, objects });
    }
  }

  const root = { name: '', offset: options.offset, marks: {} };
  for (const [index, layer] of inputs.entries()) visit(layer, `map.layers[${index}]`, root, 1);
  for (const key of options.layers.keys())
    if (!names.some((name) => answersTo(name, key))) refuseUnknown('layer', key, names, 'options.layers');
  return layers;
}

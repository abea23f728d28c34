// Stacks a map's tile layers into a scene's tiles.
import { refuse, show } from '../scene/errors.ts';
import type { Tiles } from '../scene/types.ts';
import { type Extent, forEachTile } from './extent.ts';
import type { Layer } from './layers.ts';
import { Legend } from './legend.ts';
import { kindOf, within } from './marks.ts';
import type { ResolvedOptions } from './options.ts';
import type { Tilesets } from './tilesets.ts';

const SCENERY = -1;

/** The scene's number for the tile `id` in this layer, or SCENERY. */
function numberOf(id: number, layer: Layer, size: number, tilesets: Tilesets, legend: Legend): number {
  const own = tilesets.marksOf(id);
  const kind = own && kindOf(within(layer.marks, own));
  if (!kind) return SCENERY;
  const { speed = 0 } = kind;
  const name = `the layer ${show(layer.name)}`;
  if (!(speed >= 0 && speed <= 1))
    refuse(`The speed of the tile with global ID ${id} in ${name}`, speed, 'a share of full speed, from 0 to 1');
  if (layer.offset.x % size !== 0 || layer.offset.y % size !== 0)
    refuse(`The offset of ${name}, with those of its groups,`, layer.offset, `whole tiles of ${size} pixels`);
  return legend.numberOf(kind);
}

/** The highest tile that is more than scenery decides each place, so a bridge can lie over water. */
export function stackTiles(
  layers: readonly Layer[],
  size: number,
  extent: Extent,
  tilesets: Tilesets,
  options: ResolvedOptions,
): Required<Omit<Tiles, 'rows'>> & { rows: number[][] } {
  const legend = new Legend();
  // Maps that are read with the same options then agree on these numbers.
  for (const marks of [...options.layers.values(), ...options.legend.values()])
    if (marks) legend.numberOf(kindOf(marks) ?? {});
  const rows = Array.from({ length: extent.rows }, () => new Array<number>(extent.columns).fill(0));
  for (const layer of layers) {
    const numbers = new Map<number, number>();
    forEachTile(layer, size, (id, column, row) => {
      let number = numbers.get(id);
      if (number === undefined) {
        number = numberOf(id, layer, size, tilesets, legend);
        numbers.set(id, number);
      }
      const isInside = column >= 0 && column < extent.columns && row >= 0 && row < extent.rows;
      if (number !== SCENERY && isInside) rows[row][column] = number;
    });
  }
  return { size, rows, legend: legend.entries };
}

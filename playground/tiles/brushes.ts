// What can be painted on a scene's map, and the scene that painting gives.
import type { Point } from 'turnwise';
import type { Scene, Tile, Tiles } from 'turnwise/world';
import { setIn } from '../editor/data.ts';

export type Cell = { column: number; row: number };
export type TileKind = NonNullable<Tiles['legend']>[string];

/** A row of text takes its `character`, and a row of numbers its `number`. */
export type Brush = { name: string; kind: TileKind; character?: string; number?: number };

/** A legend may have thousands of entries. */
const MOST_BRUSHES = 26;

function nameOf({ speed = 0, layer, opaque }: TileKind): string {
  if (layer !== undefined) return layer.replace(/^./u, (first) => first.toUpperCase());
  if (speed === 0) return opaque === false ? 'Low wall' : 'Wall';
  if (opaque) return 'Cover';
  return speed < 1 ? 'Slow' : 'Floor';
}

/** A wall, the floor, and the legend's tiles. No two have the same name. */
export function brushesOf({ tiles }: Scene): Brush[] {
  if (!tiles) return [];
  const { rows, legend = {} } = tiles;
  const isFree = (tile: Tile): boolean => !Object.hasOwn(legend, tile);
  let wall = 1;
  while (!isFree(wall)) wall++;
  const all: Brush[] = [
    { name: 'Wall', kind: {}, character: ['#'].find(isFree), number: wall },
    { name: 'Floor', kind: { speed: 1 }, character: ['.', ' '].find(isFree), number: [0].find(isFree) },
    ...Object.entries(legend).map(([key, kind]) => ({
      name: nameOf(kind),
      kind,
      character: Array.from(key).length === 1 ? key : undefined,
      number: /^-?\d+$/.test(key) ? Number(key) : undefined,
    })),
  ];
  const [hasText, hasNumbers] = [true, false].map((isText) => rows.some((row) => (typeof row === 'string') === isText));
  return all
    .filter(({ character, number }) => (hasText && character !== undefined) || (hasNumbers && number !== undefined))
    .slice(0, MOST_BRUSHES)
    .map((brush, index, brushes) => {
      const isRepeat = brushes.findIndex(({ name }) => name === brush.name) < index;
      return isRepeat ? { ...brush, name: `${brush.name} ${brush.character ?? brush.number}` } : brush;
    });
}

/** Undefined outside the map. */
export function cellAt({ size, rows }: Tiles, { x, y }: Point): Cell | undefined {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  return column >= 0 && column < Array.from<Tile>(rows[row] ?? []).length ? { column, row } : undefined;
}

export function painted(scene: Scene, cells: readonly Cell[], { character, number }: Brush): Scene {
  const rows = scene.tiles?.rows;
  if (!rows) return scene;
  const edited = new Map<number, Tile[]>();
  for (const { column, row } of cells) {
    const tile = typeof rows[row] === 'string' ? character : number;
    const tiles = edited.get(row) ?? Array.from<Tile>(rows[row] ?? []);
    if (tile === undefined || column >= tiles.length) continue;
    tiles[column] = tile;
    edited.set(row, tiles);
  }
  const rowAfter = (row: Tiles['rows'][number], index: number): unknown =>
    (typeof row === 'string' ? edited.get(index)?.join('') : edited.get(index)) ?? row;
  return setIn(scene, ['tiles', 'rows'], rows.map(rowAfter));
}

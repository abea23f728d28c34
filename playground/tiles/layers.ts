// The layers of a scene's tiles and obstacles, and their colours.
import type { ViewOptions } from 'turnwise/view';
import type { Scene } from 'turnwise/world';
import type { TileKind } from './brushes.ts';

export const WALL_LAYER = 'wall';

const WALL = 'rgb(112 134 176 / 0.4)';
const EARTH = 'rgb(190 125 45 / 0.9)';
const BY_NAME = new Map([
  [WALL_LAYER, WALL],
  ['water', 'rgb(20 140 255 / 0.8)'],
  ['mud', EARTH],
]);
const OTHERS = ['rgb(168 104 240 / 0.7)', 'rgb(40 176 96 / 0.7)', 'rgb(240 80 64 / 0.7)', 'rgb(0 184 184 / 0.7)'];

/** In the order in which the scene first names them. */
export function layersOf({ tiles, obstacles = [] }: Pick<Scene, 'tiles' | 'obstacles'>): string[] {
  return [...new Set([...Object.values(tiles?.legend ?? {}), ...obstacles].flatMap(({ layer }) => layer ?? []))];
}

export function groundLook(scene: Pick<Scene, 'tiles' | 'obstacles'>): Required<ViewOptions>['obstacles'] {
  let taken = 0;
  const layers = layersOf(scene).map((name) => [name, BY_NAME.get(name) ?? OTHERS[taken++ % OTHERS.length]]);
  return { layers: Object.fromEntries(layers) };
}

export function swatchOf(scene: Scene, { speed = 0, layer = WALL_LAYER, opaque }: TileKind): string | undefined {
  if (speed === 1 && !opaque) return 'transparent';
  if (layer === WALL_LAYER) return speed > 0 ? EARTH : WALL;
  return groundLook(scene).layers?.[layer];
}

import { createWorld, goTo, type Scene, type World } from 'turnwise/world';
import { type Grid, TILE, type TileMap } from './map.ts';

/** Seconds in a step. */
export const DT = 1 / 60;
export const UNIT = { radius: 4, speed: 120, turnRate: 2 * Math.PI };
export const WALKING = { ...UNIT, steer: [goTo()] };
export const WALL = '#';
export const GROUND = '.';

export function sceneOf({ width, height, open }: Grid, species: Scene['species'] = { unit: WALKING }): Scene {
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from(open.subarray(row * width, (row + 1) * width), (tile) => (tile === 1 ? GROUND : WALL)).join(''),
  );
  return { dt: DT, edges: 'wall', tiles: { size: TILE, rows }, species };
}

/** A world that has found one route for a `unit`, so that what it builds on first use is built. */
export function readyWorld(map: TileMap, species?: Scene['species']): World {
  const world = createWorld(sceneOf(map, species));
  world.route('unit', map.trips[0].from, map.trips[0].to);
  return world;
}

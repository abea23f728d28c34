// Turns the Tiled map into a world. The map's own layer properties say what is wall, water and mud.

import type { Point } from 'turnwise';
import { createWorld, fromTiled, goTo, type Species, type World } from 'turnwise/world';
import type { CreepKind } from './balance.ts';

/** The parts of Tiled's JSON that the game reads for itself. */
export interface TiledMap {
  width: number;
  tilewidth: number;
  layers: { name: string; data?: number[]; objects?: Point[] }[];
}

export interface Cell {
  column: number;
  row: number;
}

export interface Level {
  world: World<CreepKind | 'bullet' | 'rocket'>;
  tileSize: number;
  gates: Point[];
  exit: Point;
  isGrass(cell: Cell): boolean;
}

export function createLevel(map: TiledMap): Level {
  const pointsOf = (layer: string): Point[] =>
    map.layers.find(({ name }) => name === layer)?.objects?.map(({ x, y }) => ({ x, y })) ?? [];
  const [exit] = pointsOf('Exit');

  const creep: Species<never> = { solid: true, turnRate: '540deg', steer: [goTo(exit, { within: 16 })] };
  // A shot flies over everything, to the creep that it is given as its `targetAgent`.
  const shot: Species<never> = { radius: 4, passes: ['wall', 'water'], steer: [goTo()] };
  const world = createWorld({
    ...fromTiled(map),
    species: {
      beetle: { ...creep, radius: 11, speed: 65 },
      newt: { ...creep, radius: 9, speed: 90, passes: ['water'] },
      // Wider than a tile, so a gap that lets the others through can be shut to it.
      tortoise: { ...creep, radius: 27, speed: 42, turnRate: '180deg' },
      bullet: { ...shot, speed: 420, minSpeed: 420 },
      rocket: { ...shot, speed: 240, minSpeed: 240, turnRate: '400deg' },
    },
  });
  // To the world, grass and paving are the same open ground, so this asks the map which layer is on top.
  const isGrass = ({ column, row }: Cell): boolean =>
    world.tile(column, row) !== undefined &&
    map.layers.findLast(({ data }) => data?.[row * map.width + column])?.name === 'Grass';
  return { world, tileSize: map.tilewidth, gates: pointsOf('Gates'), exit, isGrass };
}

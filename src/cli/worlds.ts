// The command takes scenes of either dimension. `formatOf` says which one a scene has.

import type { Scene as SpatialScene, World as SpatialWorld } from '../3d/index.ts';
import { type AnyScene, resolveSceneIn } from '../scene/index.ts';
import { SPATIAL_FORMAT } from '../scene/spatial/index.ts';
import { formatOf, parseEitherScene } from '../text/spatial/either.ts';
import { parseScene as parseSpatialScene } from '../text/spatial/parse.ts';
import { createWorld, type Scene as PlanarScene, type World as PlanarWorld } from '../world/index.ts';
import type { Plugin } from './plugin.ts';

export type Scene = PlanarScene | SpatialScene;
export type World = PlanarWorld | SpatialWorld;

export function isSpatial(world: World): world is SpatialWorld {
  return 'depth' in world.scene;
}

const ADD_DEPTH = 'To make the scene 3D, add "depth" to it.';
const WHY_3D = 'The scene is 3D because it has "depth" or the 3D "$schema".';

function succeeds(read: () => unknown): boolean {
  try {
    read();
    return true;
  } catch {
    return false;
  }
}

function needsDepth(scene: Scene): boolean {
  return (
    !succeeds(() => resolveSceneIn(scene, formatOf(scene))) && succeeds(() => resolveSceneIn(scene, SPATIAL_FORMAT))
  );
}

/**
 * The library's messages name an option or the entry to import, but the command's user has only a scene and flags.
 * A few name none, such as that for a point [x, y, z], so a scene that fails is tried in 3D too.
 */
function advising<Result>(read: () => Result, lacksOnlyDepth: () => boolean): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    error.message = error.message.replace('options.rules', 'the rules of --plugin');
    if (error.message.includes('(turnwise/world)')) error.message += ` ${WHY_3D}`;
    else if (error.message.includes('(turnwise/3d)') || lacksOnlyDepth()) error.message += ` ${ADD_DEPTH}`;
    throw error;
  }
}

export function parseScene(bytes: Uint8Array, name: string): Scene {
  return advising(
    () => parseEitherScene(bytes, name),
    () => succeeds(() => parseSpatialScene(bytes, name)),
  );
}

export function resolve(scene: Scene): AnyScene {
  return advising(
    () => resolveSceneIn(scene, formatOf(scene)),
    () => needsDepth(scene),
  );
}

/** The 3D engine and its kernel are loaded only for a scene that needs them. */
export async function openWorld(scene: Scene, { rules }: Plugin): Promise<World> {
  const create = (formatOf(scene) === SPATIAL_FORMAT ? (await import('../3d/index.ts')).createWorld : createWorld) as (
    scene: Scene,
    options: object,
  ) => World;
  return advising(
    () => create(scene, { rules }),
    () => needsDepth(scene),
  );
}

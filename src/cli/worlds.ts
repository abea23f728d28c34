// The command takes scenes of either dimension. `formatOf` says which one a scene has.

import type { Scene as SpatialScene, World as SpatialWorld } from '../3d/index.ts';
import { type AnyScene, resolveSceneIn, type SceneFormat } from '../scene/index.ts';
import { ONLY_2D, ONLY_3D } from '../scene/lacks.ts';
import { isRecord } from '../scene/read.ts';
import { SPATIAL_FORMAT } from '../scene/spatial/index.ts';
import { readSceneFile } from '../text/parse.ts';
import { formatOf } from '../text/spatial/either.ts';
import { createWorld, type Scene as PlanarScene, type World as PlanarWorld } from '../world/index.ts';
import type { Plugin } from './plugin.ts';

export type Scene = PlanarScene | SpatialScene;
export type World = PlanarWorld | SpatialWorld;

export function isSpatial(world: World): world is SpatialWorld {
  return 'depth' in world.scene;
}

const ADD_DEPTH = 'To make the scene 3D, add "depth" to it.';
const WHY_3D = 'The scene is 3D because it has "depth" or the 3D "$schema".';
const FROM_PLUGIN = 'The command takes these functions from the rules that --plugin exports.';

function resolves(scene: unknown, format: SceneFormat): boolean {
  try {
    resolveSceneIn(scene, format);
    return true;
  } catch {
    return false;
  }
}

/** The library's messages name an option or an entry to import, but the command's user has only a scene and flags. */
function adviceFor(scene: unknown, { message, path }: Error & { path?: unknown }): string | undefined {
  if (!isRecord(scene)) return undefined;
  const format = formatOf(scene);
  // In a valid scene, only the name of a function can be an unknown rule.
  if (resolves(scene, format)) return Array.isArray(path) && path.at(-1) === 'rule' ? FROM_PLUGIN : undefined;
  if (format === SPATIAL_FORMAT) return message.includes(ONLY_2D) ? WHY_3D : undefined;
  if (message.includes(ONLY_3D)) return ADD_DEPTH;
  // A few faults do not say that they are 3D, such as a point [x, y, z]. But a pull of `cross` is a vector there by chance.
  const isInPull = Array.isArray(path) && path.at(-1) === 'pull';
  return !isInPull && resolves(scene, SPATIAL_FORMAT) ? ADD_DEPTH : undefined;
}

function advising<Result>(read: () => Result, sceneOf: () => unknown): Result {
  try {
    return read();
  } catch (error) {
    const advice = error instanceof Error && adviceFor(sceneOf(), error);
    if (advice) error.message += ` ${advice}`;
    throw error;
  }
}

export function parseScene(bytes: Uint8Array, name: string): Scene {
  let scene: unknown;
  const keep = (data: unknown): SceneFormat => {
    scene = data;
    return formatOf(data);
  };
  return advising(
    () => readSceneFile(bytes, name, keep) as Scene,
    () => scene,
  );
}

export function resolve(scene: Scene): AnyScene {
  return advising(
    () => resolveSceneIn(scene, formatOf(scene)),
    () => scene,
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
    () => scene,
  );
}

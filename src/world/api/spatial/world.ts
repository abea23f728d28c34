import { ONLY_2D } from '../../../scene/lacks.ts';
import type { Scene } from '../../../scene/spatial/index.ts';
import type { Point } from '../../../steer/spatial/types.ts';
import { checkNoMore } from '../../checks.ts';
import { Field } from '../../kernel/generated.ts';
import type { Columns, Poses, World, WorldOptions } from '../../spatial/types.ts';
import { startFromScene, startFromSnapshot } from '../create.ts';
import { refuseObject3D } from '../objects.ts';
import { runnerOf } from '../runner-of.ts';
import { handOut, KernelWorld } from '../world.ts';
import type { SpatialHandle } from './agent.ts';
import { SPATIAL } from './dimension.ts';
import { attachmentOf, drivingObject } from './objects.ts';
import { poseOf, posesOf } from './pose.ts';

const NO_OPTIONS = `rotationOffset is ${ONLY_2D} In 3D it has no options`;

function refuseMethod(name: string, advice: string): never {
  throw new Error(`world.${name}() is ${ONLY_2D} ${advice}`);
}

class SpatialWorld extends KernelWorld {
  /** What an error calls one, in a minified bundle too. A field would throw once compiled to an assignment. */
  static override get name(): string {
    return 'World';
  }

  override columns(species: string): Columns {
    const { table } = runnerOf(this).registry.home(species).population;
    return { ...super.columns(species), z: table.floats(Field.Z), hz: table.floats(Field.Hz) };
  }

  pose(agent: SpatialHandle): ReturnType<World['pose']> {
    const { registry, clock, engine } = runnerOf(this);
    registry.homeOf(agent);
    return poseOf(agent, clock.lag, engine.scene.up as Point);
  }

  poses(species: string): Poses {
    const { registry, clock } = runnerOf(this);
    return posesOf(registry.home(species), clock.lag);
  }

  attach(agent: SpatialHandle, object: object, ...extra: unknown[]): () => void {
    const runner = runnerOf(this).idle('attach an object');
    const home = runner.registry.livingHome('attach an object to', agent);
    refuseObject3D('attach', object);
    checkNoMore('attach', extra, NO_OPTIONS);
    return handOut(this, runner.attach(object, attachmentOf(agent, home, object)));
  }

  drive(agent: SpatialHandle, object: object, ...extra: unknown[]): () => void {
    const runner = runnerOf(this).idle('drive an agent');
    const home = runner.registry.livingHome('drive', agent);
    refuseObject3D('drive', object);
    checkNoMore('drive', extra, NO_OPTIONS);
    return handOut(this, runner.drive(agent, home, drivingObject(agent, home, object)));
  }

  route(): never {
    refuseMethod('route', 'In 3D, goTo flies straight and steers round obstacles.');
  }

  tile(): never {
    refuseMethod('tile', 'A 3D world has obstacles, and no map.');
  }

  setTile(): never {
    refuseMethod('setTile', 'Use addObstacle and removeObstacle.');
  }
}

/** Starts a 3D world from a scene. Where the scene is a literal, the types check the names of its species. */
export function createWorld<Names extends string>(scene: Scene<Names>, options: WorldOptions = {}): World<Names> {
  return new SpatialWorld(startFromScene(SPATIAL, scene, options)) as Record<keyof World, unknown> as World<Names>;
}

/**
 * Starts a 3D world from the bytes that `snapshot` gave. It has the same future as the one that was saved, bit for bit.
 * A snapshot holds no functions, so pass your own rules again, and call `on`, `attach` and `drive` again.
 */
export function restoreWorld<Names extends string = string>(
  bytes: Uint8Array | ArrayBuffer,
  options: WorldOptions = {},
): World<Names> {
  return new SpatialWorld(startFromSnapshot(SPATIAL, bytes, options)) as Record<keyof World, unknown> as World<Names>;
}

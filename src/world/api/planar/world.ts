import type { Scene, Tile } from '../../../scene/index.ts';
import type { Point } from '../../../steer/index.ts';
import { checkOffset } from '../../checks.ts';
import type { Poses, Route, RouteOptions, Sprite, SpriteOptions, World, WorldOptions } from '../../types.ts';
import { startFromScene, startFromSnapshot } from '../create.ts';
import { isDestroyed, refuseObject3D, warnOfBody } from '../objects.ts';
import { runnerOf } from '../runner-of.ts';
import { handOut, KernelWorld } from '../world.ts';
import type { PlanarHandle } from './agent.ts';
import { PLANAR } from './dimension.ts';
import { attachmentOf, drivingObject } from './objects.ts';
import { poseOf, posesOf } from './pose.ts';
import { route } from './route.ts';
import { checkTileEdit, readTile } from './tiles.ts';

function doNothing(): void {}

class PlanarWorld extends KernelWorld {
  /** What an error calls one, in a minified bundle too. A field would throw once compiled to an assignment. */
  static override get name(): string {
    return 'World';
  }

  tile(column: number, row: number): Tile | undefined {
    return readTile(runnerOf(this).engine.ground.tiles, column, row);
  }

  setTile(column: number, row: number, tile: Tile): void {
    const { engine } = runnerOf(this).idle('set a tile');
    engine.editGround({ tiles: [checkTileEdit(engine.ground.tiles, column, row, tile)] });
  }

  route(species: string, from: Point, to: Point, options: RouteOptions = {}): Route | undefined {
    return route(runnerOf(this).registry.home(species), from, to, options);
  }

  pose(agent: PlanarHandle): ReturnType<World['pose']> {
    const { registry, clock } = runnerOf(this);
    registry.homeOf(agent);
    return poseOf(agent, clock.lag);
  }

  poses(species: string): Poses {
    const { registry, clock } = runnerOf(this);
    return posesOf(registry.home(species), clock.lag);
  }

  attach(agent: PlanarHandle, sprite: Point, options: SpriteOptions = {}): () => void {
    const runner = runnerOf(this).idle('attach a sprite');
    runner.registry.livingHome('attach a sprite to', agent);
    const offset = checkOffset(options);
    if (isDestroyed(sprite)) return doNothing;
    if (sprite?.x === undefined) refuseObject3D('attach', sprite);
    const letGo = runner.attach(sprite, attachmentOf(agent, sprite as Sprite, offset));
    warnOfBody('attach', sprite);
    return handOut(this, letGo);
  }

  drive(agent: PlanarHandle, object: Point, options: SpriteOptions = {}): () => void {
    const runner = runnerOf(this).idle('drive an agent');
    const home = runner.registry.livingHome('drive', agent);
    const offset = checkOffset(options);
    if (isDestroyed(object)) return doNothing;
    if (object?.x === undefined) refuseObject3D('drive', object);
    const letGo = runner.drive(agent, home, drivingObject(agent, object, offset));
    warnOfBody('drive', object);
    return handOut(this, letGo);
  }
}

/** Starts a world from a scene. Where the scene is a literal, the types check the names of its species. */
export function createWorld<Names extends string>(scene: Scene<Names>, options: WorldOptions = {}): World<Names> {
  return new PlanarWorld(startFromScene(PLANAR, scene, options)) as Record<keyof World, unknown> as World<Names>;
}

/**
 * Starts a world from the bytes that `snapshot` gave. It has the same future as the one that was saved, bit for bit.
 * A snapshot holds no functions, so pass your own rules again, and call `on`, `attach` and `drive` again.
 */
export function restoreWorld<Names extends string = string>(
  bytes: Uint8Array | ArrayBuffer,
  options: WorldOptions = {},
): World<Names> {
  return new PlanarWorld(startFromSnapshot(PLANAR, bytes, options)) as Record<keyof World, unknown> as World<Names>;
}

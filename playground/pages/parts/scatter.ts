import type { Point } from 'turnwise';
import type { Scene, World } from 'turnwise/world';
import type { Stage } from '../../stage.ts';
import { handItems, ITEM, listedIndex } from './item-scene.ts';

/**
 * A running world scatters a `count` of items afresh each time that it gains them. So when undo or redo brings a scene
 * back, this puts its scattered items where they lay.
 */
export function keepScatter(stage: Stage, signal: AbortSignal): void {
  let known = { world: undefined as World | undefined, places: new WeakMap<Scene, Point[]>() };

  function update(): void {
    const { world, scene } = stage;
    if (known.world !== world) known = { world, places: new WeakMap() };
    const { count = 0, speed = 0 } = scene.species?.[ITEM] ?? {};
    if (count === 0 || speed > 0) return;
    const scattered = handItems(world).filter((item) => listedIndex(scene, item) < 0);
    const places = known.places.get(scene);
    if (places) for (const [index, item] of scattered.entries()) Object.assign(item, places[index]);
    else
      known.places.set(
        scene,
        scattered.map(({ x, y }) => ({ x, y })),
      );
  }
  update();
  for (const event of ['world', 'scene'] as const) stage.on(event, update, signal);
}

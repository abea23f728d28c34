import type { Point } from 'turnwise';
import type { World } from 'turnwise/world';
import { distance } from '../../draw/outline.ts';
import type { Stage } from '../../stage.ts';

/** An item farther from the group than this share of the scene's shorter side has been left behind. */
const LEFT_BEHIND = 0.6;
/** The share of its distance from the group that the camera closes in a frame. */
const EASE = 0.15;

function middleOfMovers(world: World): Point | undefined {
  let [x, y, count] = [0, 0, 0];
  for (const [name, { speed }] of Object.entries(world.scene.species)) {
    if (speed === 0) continue;
    const columns = world.columns(name);
    for (let row = 0; row < columns.count; row++) {
      x += columns.x[row];
      y += columns.y[row];
    }
    count += columns.count;
  }
  return count > 0 ? { x: x / count, y: y / count } : undefined;
}

/**
 * The view of an open world holds every agent, so an item that the group left behind would make it zoom out for ever.
 * This then takes the camera along with the group, until the items go or the person moves it.
 */
export function escort(stage: Stage, itemsOf: () => Point[], signal: AbortSignal): void {
  /** Where this last put the camera. */
  let last: Point | undefined;
  let dismissed = false;

  function update(): void {
    const { world, view } = stage;
    const { camera } = view;
    const { edges, width, height } = world.scene;
    const items = itemsOf();
    const placed = last;
    last = undefined;
    if (camera.follow || (placed && (placed.x !== camera.x || placed.y !== camera.y))) dismissed = true;
    const middle = edges === 'open' && items.length > 0 && middleOfMovers(world);
    if (!middle) {
      if (placed && !dismissed) camera.reset();
      dismissed = false;
      return;
    }
    const isBehind = (item: Point): boolean => distance(item, middle) > LEFT_BEHIND * Math.min(width, height);
    const mayTakeOver = !stage.paused && camera.zoom === 1 && items.some(isBehind);
    if (dismissed || !(placed || mayTakeOver)) return;
    camera.x += (middle.x - camera.x) * EASE;
    camera.y += (middle.y - camera.y) * EASE;
    last = { x: camera.x, y: camera.y };
  }
  stage.on('tick', update, signal);
  // A new view has a new camera.
  stage.on('world', () => ([last, dismissed] = [undefined, false]), signal);
}

import type { Point } from 'turnwise';
import type { World } from 'turnwise/world';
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
export class Escort {
  readonly #stage: Stage;
  /** Where this last put the camera. */
  #placed: Point | undefined;
  #dismissed = false;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  update(items: Point[]): void {
    const { world, view } = this.#stage;
    const { camera } = view;
    const { edges, width, height } = world.scene;
    const placed = this.#placed;
    this.#placed = undefined;
    if (camera.follow || (placed && (placed.x !== camera.x || placed.y !== camera.y))) this.#dismissed = true;
    const middle = edges === 'open' && items.length > 0 && middleOfMovers(world);
    if (!middle) {
      if (placed && !this.#dismissed) camera.reset();
      this.#dismissed = false;
      return;
    }
    const isBehind = ({ x, y }: Point): boolean =>
      Math.hypot(x - middle.x, y - middle.y) > LEFT_BEHIND * Math.min(width, height);
    const mayTakeOver = !this.#stage.paused && camera.zoom === 1 && items.some(isBehind);
    if (this.#dismissed || !(placed || mayTakeOver)) return;
    camera.x += (middle.x - camera.x) * EASE;
    camera.y += (middle.y - camera.y) * EASE;
    this.#placed = { x: camera.x, y: camera.y };
  }
}

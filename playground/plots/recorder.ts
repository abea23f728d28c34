import { type Measures, watch } from 'turnwise/lab';
import type { World } from 'turnwise/world';

/** Milliseconds between readings, at the least. */
const PERIOD = 250;
/** Readings are spaced so that they take at most this share of the time, however large the crowd. */
const TIME_SHARE = 0.05;
const MOST_READINGS = 240;
/** Flips are tracked at every step, which a larger crowd cannot spare the time for. */
export const MOST_FOR_FLIPS = 20_000;

export type Reading = Measures & { time: number };

/** The latest readings of one world's measures. */
export class Recorder {
  readonly world: World;
  readings: Reading[] = [];
  #watcher: ReturnType<typeof watch> | undefined;
  #readAt = 0;
  #due = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** For when the species to watch may have changed. */
  watchAfresh(): void {
    this.#watcher = undefined;
  }

  afterStep(): void {
    if ((this.readings.at(-1)?.count ?? 0) <= MOST_FOR_FLIPS) this.#watcher?.update();
  }

  /** Takes a reading if one is due, and returns whether it did. */
  read(): boolean {
    const { world, readings } = this;
    const start = performance.now();
    if (start < this.#due || (this.#watcher && world.steps === this.#readAt)) return false;
    this.#watcher ??= watch(world);
    const measures = this.#watcher.read();
    this.#watcher.reset();
    // Added up, since an edit may change the length of a step.
    const time = (readings.at(-1)?.time ?? 0) + (world.steps - this.#readAt) * world.scene.dt;
    this.#readAt = world.steps;
    this.readings = [...readings.filter((each) => each.time < time).slice(1 - MOST_READINGS), { ...measures, time }];
    this.#due = start + Math.max(PERIOD, (performance.now() - start) / TIME_SHARE);
    return true;
  }
}

import { type Measures, watch } from 'turnwise/lab';
import type { World } from 'turnwise/world';

/** Milliseconds between readings, at the least. */
const PERIOD = 250;
/** Readings are spaced so that they take at most this share of the time, however large the crowd. */
const TIME_SHARE = 0.05;
const MOST_READINGS = 240;
/** Flips are tracked at every step, which a larger crowd cannot spare the time for. */
export const MOST_FOR_FLIPS = 20_000;

/** One with a time alone marks a gap, in which nothing was measured. */
export type Reading = Partial<Measures> & { time: number };

/** The latest readings of one world's measures. */
export class Recorder {
  readonly world: World;
  readings: Reading[] = [];
  #watcher: ReturnType<typeof watch> | undefined;
  #readAt = 0;
  #due = 0;
  #hasGap = false;

  constructor(world: World) {
    this.world = world;
  }

  /** For when the species to watch may have changed. */
  watchAfresh(): void {
    this.#watcher = undefined;
  }

  /** For a step that is taken out of sight. */
  skipStep(): void {
    this.#hasGap = true;
    this.watchAfresh();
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
    const before = readings.at(-1)?.time ?? 0;
    const time = before + (world.steps - this.#readAt) * world.scene.dt;
    this.#readAt = world.steps;
    const gap = this.#hasGap ? [{ time: (before + time) / 2 }] : [];
    this.#hasGap = false;
    this.readings = [...readings.filter((each) => each.time < time), ...gap, { ...measures, time }].slice(
      -MOST_READINGS,
    );
    this.#due = start + Math.max(PERIOD, (performance.now() - start) / TIME_SHARE);
    return true;
  }
}

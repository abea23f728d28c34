import { type AllMeasures, type MeasureName, type Watch, watch } from 'turnwise/lab';
import type { World } from 'turnwise/world';
import { MEASURES } from '../../src/lab/measures.ts';

/** Milliseconds between readings, at the least. */
const PERIOD = 250;
/** Readings are spaced so that they take at most this share of the time, however large the crowd. */
const TIME_SHARE = 0.05;
const MOST_READINGS = 240;
/** Flips are tracked at every step, which a larger crowd cannot spare the time for. */
export const MOST_FOR_FLIPS = 20_000;

/** The measures that are one number. */
export type Plotted = { [Name in MeasureName]: AllMeasures[Name] extends number | null ? Name : never }[MeasureName];

export const USUAL: Plotted[] = ['polarization', 'milling', 'nearestDistance', 'groupCount', 'flips'];
/** Every other, which is measured only on request. */
export const MORE = (Object.keys(MEASURES) as Plotted[]).filter(
  (name) => MEASURES[name].kind !== 'curve' && name !== 'count' && !USUAL.includes(name),
);

/** One with a time alone marks a gap, in which nothing was measured. */
export type Reading = Partial<Pick<AllMeasures, Plotted>> & { time: number };

/** The latest readings of one world's measures. */
export class Recorder {
  readonly world: World;
  readings: Reading[] = [];
  #watcher: Watch | undefined;
  /** Never reset, and fed only at readings: a Binder cumulant needs far longer than the time between two. */
  #more: Watch<Pick<AllMeasures, Plotted>> | undefined;
  #readAt = 0;
  #due = 0;
  #hasGap = false;

  constructor(world: World) {
    this.world = world;
  }

  /** For when the species to watch may have changed. */
  watchAfresh(): void {
    this.#watcher = undefined;
    this.#more = undefined;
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
  read(withMore: boolean): boolean {
    const { world, readings } = this;
    const start = performance.now();
    if (!withMore) this.#more = undefined;
    const isKnown = this.#watcher && (this.#more || !withMore) && world.steps === this.#readAt;
    if (start < this.#due || isKnown) return false;
    this.#watcher ??= watch(world);
    if (withMore) this.#more ??= watch(world, { measures: MORE });
    this.#more?.update();
    const measures = { ...this.#watcher.read(), ...this.#more?.read() };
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

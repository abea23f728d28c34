import { checkName, nonNegative, positive, refuse } from '../steer/check.ts';
import { type Frame, hasZ, readWrap, type SpaceOptions } from './columns.ts';
import { Crowd } from './crowd.ts';
import { type CustomMeasure, checkCustom, takeCustom } from './custom.ts';
import { flipCounter } from './flips.ts';
import {
  type AllMeasures,
  DEFAULT_MEASURES,
  DEFINITIONS,
  isCurve,
  MEASURE_NAMES,
  type MeasureName,
  type Measures,
  needsMoments,
} from './measures.ts';
import { Moments } from './moments.ts';
import { polarizationOf } from './order.ts';
import type { Pool } from './pairs.ts';

const DEFAULT_BINS = 40;
export const MOST_BINS = 1000;

/** Which measures to take, and how. */
export interface MeasureOptions<Asked extends MeasureName = MeasureName, Own extends string = string> {
  /** The default is those of `Measures`. */
  readonly measures?: readonly Asked[];
  /** Measures of your own, which are taken too. */
  readonly custom?: Readonly<Record<Own, CustomMeasure>>;
  /** Agents at most this far apart are in one group. The default is 4 × `nearestDistance`. */
  readonly groupDistance?: number;
  /** The longest distance in a curve or map. The default comes from the first frame. A `wrap` may shorten it. */
  readonly range?: number;
  /** How many bins a curve has, and a map across. The default is 40. */
  readonly bins?: number;
}

export const MEASURE_OPTIONS = ['measures', 'custom', 'groupDistance', 'range', 'bins'];

/** The measures to take, and the space and pace of the frames. */
export interface SummarizerOptions<Asked extends MeasureName = MeasureName, Own extends string = string>
  extends MeasureOptions<Asked, Own>,
    SpaceOptions {
  /** Seconds from one frame to the next. Without it, `flips` is null. */
  readonly dt?: number;
}

/** The measures that were asked for. */
export type Reading<Asked extends MeasureName, Own extends string> = Pick<AllMeasures, Asked> &
  Record<Own, number | null>;

/** Measures a sequence of frames. */
export interface Summarizer<Result = Measures> {
  /** Takes the next frame, and returns those of its measures that need no other. Mark a gap with an empty frame. */
  update(frame: Frame): Partial<Result>;
  /** Each measure over the frames so far. One of a single frame is the mean over those in which it exists. */
  read(): Result;
  /** Starts again, for example after a warm-up. */
  reset(): void;
}

type Mean = { name: string; of(crowd: Crowd): number | null; sum: number; frames: number };

export function checkChoice({ measures, custom, groupDistance, range, bins }: MeasureOptions): void {
  if (measures !== undefined && !Array.isArray(measures)) refuse('measures', measures, 'a list of names');
  for (const name of measures ?? []) checkName('a measure', name, MEASURE_NAMES);
  if (custom !== undefined) checkCustom('custom', custom);
  if (groupDistance !== undefined) nonNegative('groupDistance', groupDistance);
  if (range !== undefined) positive('range', range);
  if (bins !== undefined && !(Number.isInteger(bins) && bins >= 2 && bins <= MOST_BINS)) {
    refuse('bins', bins, `a whole number from 2 to ${MOST_BINS}`);
  }
}

function startMeans(names: readonly MeasureName[], { custom = {}, groupDistance }: MeasureOptions): Mean[] {
  const builtIn = names.flatMap((name) => {
    const measure = DEFINITIONS[name];
    return measure.kind === 'frame' ? { name, of: (crowd: Crowd) => measure.of(crowd, groupDistance) } : [];
  });
  const own = Object.entries(custom).map(([name, measure]) => ({
    name,
    of: (crowd: Crowd) => takeCustom(name, measure, crowd),
  }));
  return [...builtIn, ...own].map((mean) => ({ ...mean, sum: 0, frames: 0 }));
}

/** Measures frames of columns, from a tracker or a world, one at a time and over time. */
export function summarizer<Asked extends MeasureName = keyof Measures, Own extends string = never>(
  options?: SummarizerOptions<Asked, Own>,
): Summarizer<Reading<Asked, Own>>;
export function summarizer(options: SummarizerOptions = {}): Summarizer<Record<string, unknown>> {
  const wrap = readWrap(options, [...MEASURE_OPTIONS, 'dt']);
  checkChoice(options);
  const names = [...new Set(options.measures ?? DEFAULT_MEASURES)];
  const bins = { range: options.range, count: options.bins ?? DEFAULT_BINS };
  const dt = options.dt === undefined ? undefined : positive('dt', options.dt);
  const flips = dt && names.includes('flips') ? flipCounter({ dt }) : undefined;
  const curves = names.filter(isCurve);
  const hasMoments = names.some(needsMoments);
  const means = startMeans(names, options);
  const pools = new Map<MeasureName, Pool<unknown>>();
  let moments = new Moments();
  let isSpatial: boolean | undefined;

  function checkDimension({ positions }: Crowd): void {
    if (isSpatial === undefined || isSpatial === hasZ(positions)) return;
    refuse('columns.hz', positions.z, `${isSpatial ? 'given' : 'left out'}, as in the frames before`);
  }

  function addToCurves(crowd: Crowd): void {
    // Agents on one spot suggest no range.
    const canStart = bins.range !== undefined || crowd.extent > 0;
    for (const name of curves) {
      const measure = DEFINITIONS[name];
      if (measure.kind === 'curve' && !pools.has(name) && canStart) pools.set(name, measure.pool(crowd, bins));
      pools.get(name)?.add(crowd);
    }
  }

  function add(crowd: Crowd, values: readonly (number | null)[]): void {
    isSpatial = hasZ(crowd.positions);
    for (const [index, value] of values.entries()) {
      if (value === null) continue;
      means[index].sum += value;
      means[index].frames++;
    }
    if (hasMoments) moments.add(polarizationOf(crowd.headings) as number, crowd.count);
    if (curves.length > 0) addToCurves(crowd);
  }

  function summaryOf(name: string): unknown {
    const mean = means.find((each) => each.name === name);
    // Before any frame with agents, there are none and no groups.
    if (mean) return mean.frames > 0 ? mean.sum / mean.frames : mean.of(new Crowd({ x: [], y: [], heading: [] }, wrap));
    const measure = DEFINITIONS[name as MeasureName];
    if (measure.kind === 'time') return measure.of(moments, flips?.read() ?? null);
    return pools.get(name as MeasureName)?.read() ?? null;
  }

  return {
    update(frame): Record<string, unknown> {
      // A watcher feeds flips at every step, and most often nothing else.
      const crowd = means.length > 0 || hasMoments || curves.length > 0 ? new Crowd(frame, wrap) : undefined;
      const values = crowd ? means.map(({ of }) => of(crowd)) : [];
      if (crowd?.count) checkDimension(crowd);
      // The last that can refuse the frame, so a refusal changes nothing.
      flips?.update(frame);
      if (crowd?.count) add(crowd, values);
      return Object.fromEntries(means.map(({ name }, index) => [name, values[index]]));
    },
    read: () =>
      Object.fromEntries([...names, ...Object.keys(options.custom ?? {})].map((name) => [name, summaryOf(name)])),
    reset(): void {
      for (const mean of means) Object.assign(mean, { sum: 0, frames: 0 });
      moments = new Moments();
      pools.clear();
      flips?.reset();
    },
  };
}

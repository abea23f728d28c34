// Takes the measures of one file.
import { type MeasureName, summarizer, type TrackFrame } from '../../lab/index.ts';
import { isCurve } from '../../lab/measures.ts';
import type { NeighbourMap } from '../../lab/neighbour-map.ts';
import type { Curve } from '../../lab/pairs.ts';
import type { MeasureOptions } from '../../lab/summarizer.ts';
import { Growing } from '../../lab/tracks/rows.ts';
import type { MeasureValue } from '../measuring.ts';
import { startProgress } from '../progress.ts';
import { JumpFinder } from './jumps.ts';
import { note, type TrackFile } from './open.ts';

/** A range this many times off leaves a curve empty, or crushes it into its first bins. */
const UNLIKE_RANGES = 10;

export type Summary = Record<string, MeasureValue>;

/** By name, a value for each frame: `frame`, `time`, `count` and the others. NaN stands for null. */
export type Series = Map<string, Growing>;

/** The first file's range for each curve and map, which the other files take so that they compare. */
export type Ranges = Map<MeasureName, number>;

export interface Request extends MeasureOptions {
  readonly measures: readonly MeasureName[];
  readonly keepsSeries: boolean;
}

function eachFrame(file: TrackFile, label: string, take: (frame: TrackFrame) => void): void {
  const progress = startProgress(file.frameCount, label);
  let done = 0;
  try {
    for (const frame of file) {
      take(frame);
      progress.update(Math.min(++done, file.frameCount));
    }
  } finally {
    progress.stop();
  }
}

/** A summarizer would go by the first frame, which in real tracks often holds two stragglers. */
function rangeIn(fullest: TrackFrame, name: MeasureName, { wrap }: TrackFile): number | undefined {
  const probe = summarizer({ measures: [name], wrap });
  probe.update(fullest);
  const result = probe.read()[name] as Curve | NeighbourMap | null;
  if (!result) return undefined;
  const middles = 'ahead' in result ? result.ahead : result.distance;
  return Number((middles[middles.length - 1] + (middles[1] - middles[0]) / 2).toPrecision(12));
}

function takeCurves(file: TrackFile, { measures, range, bins }: Request, fullest: TrackFrame, ranges: Ranges): Summary {
  let isUnlike = false;
  const takers = measures.filter(isCurve).map((name) => {
    const own = range ?? rangeIn(fullest, name, file);
    const chosen = ranges.get(name) ?? own;
    if (chosen !== undefined) ranges.set(name, chosen);
    if (own && chosen) isUnlike ||= Math.max(own / chosen, chosen / own) >= UNLIKE_RANGES;
    return summarizer({ measures: [name], wrap: file.wrap, range: chosen, bins });
  });
  if (isUnlike) {
    const advice = 'If their units differ, give --scale for each. Or give --range.';
    note(file.path, `Its lengths are far from those of the first file, whose range the curves take. ${advice}`);
  }
  eachFrame(file, 'frames, for pairs', (frame) => {
    for (const taker of takers) taker.update(frame);
  });
  return Object.assign({}, ...takers.map((taker) => taker.read()));
}

export function takeMeasures(file: TrackFile, request: Request, ranges: Ranges): { summary: Summary; series: Series } {
  const { measures, custom, groupDistance, keepsSeries } = request;
  const { path, wrap, dt } = file;
  const numbers = summarizer({ measures: measures.filter((name) => !isCurve(name)), custom, groupDistance, wrap, dt });
  const series: Series = new Map();
  const jumps = wrap ? undefined : new JumpFinder();
  const hasCurves = measures.some(isCurve);
  let fullest: TrackFrame | undefined;
  eachFrame(file, 'frames', (frame) => {
    const values = numbers.update(frame);
    jumps?.add(frame);
    if (hasCurves && frame.count > (fullest?.count ?? 0)) fullest = frame;
    if (!keepsSeries) return;
    for (const [name, value] of Object.entries({ frame: frame.frame, time: frame.time, ...values })) {
      if (!series.has(name)) series.set(name, new Growing(Float64Array));
      series.get(name)?.push((value as number | null) ?? Number.NaN);
    }
  });
  const jump = jumps?.find();
  if (jump !== undefined)
    note(path, `Someone jumps across the space at frame ${jump}. If its edges wrap, give --wrap.`);
  const curves = fullest && takeCurves(file, request, fullest, ranges);
  return { summary: { ...numbers.read(), ...curves }, series };
}

// When each frame is, and which frames follow each other with none missing between.
import { type Caller, LARGEST, type Samples } from './samples.ts';

/** A gap of up to this many steps is one step. Timestamps jitter, and are rounded. */
const LONGEST_STEP = 1.5;

export interface Clock {
  /** The file's number for each frame, or else the steps since the first. */
  readonly frames: Float64Array;
  /** In seconds or, if the rate is unknown, in frames. */
  readonly times: Float64Array;
  /** The mean seconds in a step. Undefined if the rate is unknown, or there is one frame. */
  readonly dt: number | undefined;
  readonly notes: string[];
  /** Whether the frame at this index is one step after the one before. */
  follows(index: number): boolean;
}

/**
 * The usual gap between frames. Lost frames make longer gaps, so among whole frames it is the lower quartile. Times
 * are rounded both ways, so there it is the median.
 */
function stepOf(stamps: Float64Array, areTimes: boolean): number {
  const gaps = stamps.subarray(1).map((stamp, index) => stamp - stamps[index]);
  return gaps.sort()[Math.floor((gaps.length - 1) * (areTimes ? 0.5 : 0.25))] ?? 1;
}

export function clockOf(samples: Samples, name: string, givenFps: number | undefined, caller: Caller): Clock {
  const [fpsOption, columnsOption] = ['fps', 'columns'].map(caller.optionName);
  const stamps = (samples.frames ?? samples.times) as Float64Array;
  const step = stepOf(stamps, !samples.frames);
  const frames = samples.frames ?? stamps.map((time) => Math.round((time - stamps[0]) / step));
  const fps = givenFps ?? samples.fps;
  const times = samples.times ?? stamps.map((frame) => frame / (fps ?? 1));
  const follows = (index: number): boolean => stamps[index] - stamps[index - 1] <= LONGEST_STEP * step;

  let [seconds, steps] = [0, 0];
  for (let index = 1; index < times.length; index++) {
    const gap = times[index] - times[index - 1];
    if (!(gap > 1 / LARGEST && gap < Infinity)) {
      const [before, after] = [index - 1, index].map((at) => `frame ${frames[at]} is at ${times[at]} s`);
      throw new Error(
        `${name}: time must rise, but ${before} and ${after}. To go by frames, put time= in ${columnsOption}.`,
      );
    }
    if (!follows(index)) continue;
    seconds += gap;
    steps++;
  }
  const isTimed = samples.times !== undefined || fps !== undefined;
  const notes = isTimed ? [] : [`It has no times, so time is counted in frames. For seconds, set ${fpsOption}.`];
  if (givenFps !== undefined && !samples.frames) {
    notes.push(`It has times, so ${fpsOption} is not used. If they count frames, put frame=NAME in ${columnsOption}.`);
  }
  return { frames, times, dt: isTimed && steps > 0 ? seconds / steps : undefined, notes, follows };
}

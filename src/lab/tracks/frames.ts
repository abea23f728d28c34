// Gives each individual in a frame its heading and velocity, from the file or from the frames on either side.
import type { Periods } from '../columns.ts';
import type { CustomFrame } from '../custom.ts';
import type { Clock } from './clock.ts';
import type { Axes, Sample, Samples } from './samples.ts';

/**
 * Those who count in one frame, as columns that any measure takes. Headings have any length. `z`, `hz` and `vz` are
 * there only in 3D. The velocities, and each trait, are left out of a frame in which someone lacks them.
 */
export interface TrackFrame extends Omit<CustomFrame, 'id'> {
  /** The file's number for it. */
  readonly frame: number;
  /** In seconds or, if the rate is unknown, in frames. */
  readonly time: number;
  /** Indexes into the tracks' `ids`. */
  readonly id: Uint32Array;
}

type Timed = Sample & { readonly time: number };

export interface Space {
  readonly scale: number;
  readonly wrap: Periods;
}

function isKnown(axes: Axes | undefined, row: number): axes is Axes {
  return axes?.every((axis) => !Number.isNaN(axis[row])) ?? false;
}

/** Finds the rows of ids that are asked for from the lowest. It gives -1 for one that is absent. */
function rowFinder(sample: Sample | undefined): (id: number) => number {
  let row = 0;
  return (id) => {
    while (sample && row < sample.id.length && sample.id[row] < id) row++;
    return sample?.id[row] === id ? row : -1;
  };
}

/** A move along one axis, by the short way where it wraps. A file's positions may be any number of periods apart. */
function shortest(move: number, period: number | undefined): number {
  return period ? move - period * Math.round(move / period) : move;
}

function frameOf(
  frame: number,
  before: Timed | undefined,
  now: Timed,
  after: Timed | undefined,
  space: Space,
): TrackFrame {
  const { scale, wrap } = space;
  const periods = [wrap?.width, wrap?.height, wrap?.depth];
  const [findBefore, findAfter] = [rowFinder(before), rowFinder(after)];
  const given = now.directions?.() ?? {};
  const id = new Uint32Array(now.id.length);
  const traits = now.traits?.() ?? [];
  const [position, heading, velocity] = [0, 1, 2].map(() => now.position.map(() => new Float64Array(id.length)));
  let count = 0;
  let hasVelocities = true;
  for (let row = 0; row < id.length; row++) {
    const [earlier, later] = [findBefore(now.id[row]), findAfter(now.id[row])];
    const givenHeading = isKnown(given.heading, row) ? given.heading : undefined;
    const givenVelocity = isKnown(given.velocity, row) ? given.velocity : undefined;
    if (!givenHeading && !givenVelocity && (earlier < 0 || later < 0)) continue;
    // Beside a heading, the velocity is that of the last step, as in a world.
    const from = earlier >= 0 ? before : undefined;
    const to = later >= 0 && !(givenHeading && from) ? after : undefined;
    hasVelocities &&= Boolean(givenVelocity ?? from ?? to);
    for (let axis = 0; axis < position.length; axis++) {
      const here = now.position[axis][row];
      const arriving = from ? shortest(scale * (here - from.position[axis][earlier]), periods[axis]) : 0;
      const leaving = to ? shortest(scale * (to.position[axis][later] - here), periods[axis]) : 0;
      const speed = givenVelocity
        ? scale * givenVelocity[axis][row]
        : (arriving + leaving) / ((to ?? now).time - (from ?? now).time);
      position[axis][count] = scale * here;
      velocity[axis][count] = speed;
      heading[axis][count] = givenHeading ? givenHeading[axis][row] : speed;
    }
    for (const [, column] of traits) column[count] = column[row];
    id[count++] = now.id[row];
  }
  const [[x, y, z], [hx, hy, hz], [vx, vy, vz]] = [position, heading, hasVelocities ? velocity : []].map((axes) =>
    axes.map((axis) => axis.subarray(0, count)),
  );
  const whole = traits
    .map(([name, column]) => [name, column.subarray(0, count)] as const)
    .filter(([, column]) => column.every(Number.isFinite));
  const columns = { id: id.subarray(0, count), x, y, z, hx, hy, hz, vx, vy, vz, traits: Object.fromEntries(whole) };
  return { frame, time: now.time, count, ...columns };
}

/** In order of time. One empty frame stands for each run of frames that the file lacks. */
export function* framesOf(samples: Samples, { frames, times, follows }: Clock, space: Space): Generator<TrackFrame> {
  const sampleAt = (index: number): Timed | undefined =>
    index < times.length ? { ...samples.at(index), time: times[index] } : undefined;
  let [before, now]: (Timed | undefined)[] = [undefined, sampleAt(0)];
  for (let index = 0; now; index++) {
    const next = sampleAt(index + 1);
    const isJoined = follows(index + 1);
    yield frameOf(frames[index], before, now, isJoined ? next : undefined, space);
    if (next && !isJoined) {
      const position = now.position.map(() => new Float64Array(0));
      const nobody = { id: new Uint32Array(0), position, time: (now.time + next.time) / 2 };
      yield frameOf((frames[index] + frames[index + 1]) / 2, undefined, nobody, undefined, space);
    }
    [before, now] = [isJoined ? now : undefined, next];
  }
}

import { positive, refuse } from '../../steer/check.ts';
import { readWrap, type SpaceOptions } from '../columns.ts';
import { clockOf } from './clock.ts';
import { framesOf, type TrackFrame } from './frames.ts';
import { readNpy } from './npy.ts';
import type { Caller, ReadOptions, Samples } from './samples.ts';
import { type TrackSource, withChunks } from './source.ts';
import { readLongTable } from './table.ts';

export type { TrackFrame } from './frames.ts';

/** What a file of tracks does not say of itself. */
export interface TrackOptions extends SpaceOptions {
  /** Starts every error. The default is "tracks". */
  readonly name?: string;
  /** Frames a second, for a file with no times. */
  readonly fps?: number;
  /** The columns to read, as in `['id', 'frame', 'x', 'y']`, or changes to the header's, as in `['id=fish', 'z=']`. */
  readonly columns?: readonly string[];
  /** Multiplies every length, for example by 0.01 from centimetres to metres. `wrap` is in the new unit. */
  readonly scale?: number;
  /** The default is every species in which anyone moves. */
  readonly species?: string | readonly string[];
  /** The decimal mark, for a file that does not show it. */
  readonly decimal?: '.' | ',';
}

/** Gives its frames in order of time, as often as asked. An empty frame stands midway in each gap in the file. */
export interface Tracks extends Iterable<TrackFrame> {
  readonly dimensions: 2 | 3;
  /** The individuals, as the file names them. */
  readonly ids: readonly string[];
  /** How many frames the file has. */
  readonly frameCount: number;
  /** Seconds from one frame to the next. Undefined if the rate is unknown. */
  readonly dt: number | undefined;
  /** What was assumed in reading the file, as sentences for the user. */
  readonly notes: readonly string[];
}

/** Keeps velocities within what the measures take. */
const WIDEST_FACTOR = 1e12;

const PROGRAM: Caller = { optionName: (option) => `the ${option} option`, namesIn: (entries) => entries };

const FILE_NAME = /^.{1,1000}\.(?:csv|tsv|txt|dat|npy)$/i;

function checkFactor(field: string, value: number | undefined): void {
  if (value === undefined || (positive(field, value) >= 1 / WIDEST_FACTOR && value <= WIDEST_FACTOR)) return;
  refuse(field, value, 'a number from 1e-12 to 1e12');
}

function checkNames(field: string, names: readonly string[] | undefined): void {
  if (names === undefined) return;
  if (!Array.isArray(names) || names.length === 0 || names.some((name) => typeof name !== 'string')) {
    refuse(field, names, 'a list of at least one name');
  }
}

function readSamples(source: TrackSource, options: ReadOptions): Samples {
  if (typeof source === 'string' && FILE_NAME.test(source)) refuse('source', source, "a file's contents, not its name");
  if (typeof source === 'string') return readLongTable(source, options);
  return withChunks(source, options.name, (chunks, isNpy) => (isNpy ? readNpy : readLongTable)(chunks, options));
}

/**
 * Reads a table with a row for each individual in each frame, or a `.npy` array of shape (frames, individuals, 2 or 3).
 * `source` is the file's text, or its bytes: whole, or in chunks that are not reused.
 *
 * An individual counts in a frame if it has a position there and in the frames on either side, and its heading is the
 * direction between those two. One with a heading or a velocity in the file has that instead, and needs no other frame.
 */
export function readTracks(
  source: string | Uint8Array | ArrayBuffer | Iterable<Uint8Array>,
  options: TrackOptions = {},
): Tracks {
  return readTracksFor(PROGRAM, source, options);
}

export function readTracksFor(caller: Caller, source: TrackSource, options: TrackOptions): Tracks {
  const wrap = readWrap(options, ['name', 'fps', 'columns', 'scale', 'species', 'decimal']);
  const { name = 'tracks', fps, columns, scale = 1, decimal } = options;
  const species = typeof options.species === 'string' ? [options.species] : options.species;
  if (typeof name !== 'string') refuse('name', name, 'text');
  if (decimal !== undefined && decimal !== '.' && decimal !== ',') refuse('decimal', decimal, '"." or ","');
  if (wrap?.depth !== undefined) positive('wrap.depth', wrap.depth);
  checkFactor('fps', fps);
  checkFactor('scale', scale);
  checkNames('columns', columns);
  checkNames('species', species);

  const samples = readSamples(source, { ...caller, name, columns, decimal, species });
  const { dimensions, ids } = samples;
  if (wrap && dimensions === 3 && wrap.depth === undefined) {
    throw new Error(`${name} is 3D, so ${caller.optionName('wrap')} needs a depth too.`);
  }
  const clock = clockOf(samples, name, fps, caller);
  const space = { scale, wrap: wrap && { ...wrap } };
  return {
    dimensions,
    ids,
    frameCount: clock.times.length,
    dt: clock.dt,
    notes: [...samples.notes, ...clock.notes],
    [Symbol.iterator]: () => framesOf(samples, clock, space),
  };
}

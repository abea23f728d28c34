// What every format of tracks is read into.
import { unknownName } from '../../scene/errors.ts';
import type { DecimalMark } from '../../text/table/index.ts';

/** The most that a file can hold. docs/tracks.md states them. */
export const MOST = { rows: 20_000_000, frames: 2_000_000, individuals: 2_000_000 };
/** Velocities made from values up to this stay within what the measures take. */
export const LARGEST = 1e30;

/** What differs between a program that reads tracks and the command. */
export interface Caller {
  /** An option as its user knows it, for messages. */
  optionName(option: string): string;
  /** The names that the entries of the species option stand for, given those that the file has. */
  namesIn(entries: readonly string[], known: readonly string[]): readonly string[];
  /** How many of each species an array holds, in its order. */
  readonly speciesCounts?: Readonly<Record<string, number>>;
}

/** Those of `TrackOptions` that a format needs, checked. */
export interface ReadOptions extends Caller {
  readonly name: string;
  readonly columns?: readonly string[];
  readonly decimal?: DecimalMark;
  readonly species?: readonly string[];
}

/** A column for each axis. */
export type Axes = Float64Array[];

/** As the file gives them. One that it lacks for an individual is NaN. */
export interface Directions {
  readonly heading?: Axes;
  readonly velocity?: Axes;
}

/** Those who have a position in one frame. */
export interface Sample {
  /** Indexes into `ids`, from the lowest. */
  readonly id: Uint32Array;
  readonly position: Axes;
  /** Made when asked for, since the frames on either side are held only for their positions. */
  directions?(): Directions;
  /** Likewise. */
  traits?(): [name: string, column: Float64Array][];
}

export interface Samples {
  readonly dimensions: 2 | 3;
  readonly ids: readonly string[];
  /** The file's numbers for its frames, from the lowest. It has these, or `times`, or both. */
  readonly frames?: Float64Array;
  /** In seconds. */
  readonly times?: Float64Array;
  /** The frames a second that a comment states. */
  readonly fps?: number;
  readonly notes: readonly string[];
  at(index: number): Sample;
}

/** Throws for one that is not `known`. */
export function askedSpecies(
  { name, species = [], namesIn }: ReadOptions,
  known: readonly string[],
): readonly string[] {
  const asked = namesIn(species, known);
  const unknown = asked.find((each) => !known.includes(each));
  if (unknown !== undefined) throw new Error(`${name}: ${unknownName('species', unknown, known)}`);
  return asked;
}

export function tooMany(name: string, what: keyof typeof MOST): Error {
  return new Error(`${name} has over ${MOST[what].toLocaleString('en-US')} ${what}, which is the most. Split it.`);
}

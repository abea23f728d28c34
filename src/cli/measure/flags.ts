// The flags that say how to read a file of tracks. Each is given once for all files, or once for each.
import { InvalidArgumentError, Option } from 'commander';
import type { Periods } from '../../lab/columns.ts';
import type { TrackOptions } from '../../lab/index.ts';
import { UsageError } from '../errors.ts';
import { commaList, positiveNumber, toNumber } from '../options.ts';

/** Stands for a file that the flag is not for. */
const NONE = '-';

export type Settings = Omit<TrackOptions, 'name' | 'species'> & { species?: string[]; from?: number; to?: number };

/** As commander gives them: a list for each flag that was given. */
export type TrackFlags = { [Name in keyof Settings]?: Settings[Name][] };

function box(text: string): Periods {
  const sides = text.split(/[x×,]/i).map((side) => toNumber(side.trim()));
  if (sides.length > 3 || !sides.every((side) => side > 0 && side < Infinity)) {
    throw new InvalidArgumentError('It must be the sides of a box, such as 800x600 or 10x10x10.');
  }
  const [width, height = width, depth = sides.length === 1 ? width : undefined] = sides;
  return { width, height, depth };
}

function seconds(text: string): number {
  if (Number.isFinite(toNumber(text))) return toNumber(text);
  throw new InvalidArgumentError('It must be a number.');
}

function mark(text: string): '.' | ',' {
  if (text === '.' || text === ',') return text;
  throw new InvalidArgumentError('It must be . or a comma.');
}

const FLAGS: { [Name in keyof Settings]-?: [value: string, about: string, read: (text: string) => Settings[Name]] } = {
  fps: ['rate', 'frames a second, for tracks with no times', positiveNumber],
  columns: [
    'names',
    'the columns to read, such as id,frame,x,y; or changes to the header, such as id=fish,z=',
    commaList,
  ],
  wrap: ['sides', 'the size of a periodic box, such as 800x600 (default: from the metadata)', box],
  scale: ['factor', 'multiplies every length, such as 0.01 from centimetres to metres', positiveNumber],
  species: ['names', 'the species to take, such as fish,shark (default: all that move)', (text) => [text]],
  from: ['seconds', 'leaves out earlier frames', seconds],
  to: ['seconds', 'leaves out later frames', seconds],
  decimal: ['mark', 'the decimal mark, if the file does not show it', mark],
};

const NAMES = Object.keys(FLAGS) as (keyof Settings)[];

export function trackOptions(): Option[] {
  return Object.entries(FLAGS).map(([name, [value, about, read]]) =>
    new Option(`--${name} <${value}>`, about).argParser((text: string, earlier: readonly unknown[] = []) => [
      ...earlier,
      text === NONE ? undefined : read(text),
    ]),
  );
}

/** The name of the first of these flags that was given. */
export function givenTrackFlag(flags: TrackFlags): string | undefined {
  return NAMES.find((name) => flags[name]);
}

/** The settings for each of `count` files. */
export function settingsOf(given: TrackFlags, count: number): Settings[] {
  // With one file, --species adds up as it does in a sweep.
  const species = given.species?.flatMap((entries) => entries ?? []);
  const flags = count === 1 && species?.length ? { ...given, species: [species] } : given;
  for (const name of NAMES) {
    const times = flags[name]?.length ?? 1;
    if (times === 1 || times === count) continue;
    const each = count > 1 ? `, or once for each of the ${count} files, with ${NONE} for one that needs none` : '';
    throw new UsageError(`--${name} is given ${times} times. Give it once${each}.`);
  }
  return Array.from({ length: count }, (_, file) =>
    Object.fromEntries(NAMES.map((name) => [name, flags[name]?.[flags[name].length > 1 ? file : 0]])),
  );
}

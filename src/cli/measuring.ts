// How the commands are told which measures to take, and how they print them.

import { type Command, Option } from 'commander';
import { DEFAULT_MEASURES, MEASURE_NAMES, type MeasureName } from '../lab/measures.ts';
import type { NeighbourMap } from '../lab/neighbour-map.ts';
import type { Curve } from '../lab/pairs.ts';
import { MOST_BINS } from '../lab/summarizer.ts';
import { unknownName } from '../scene/errors.ts';
import { UsageError } from './errors.ts';
import { collect, namesIn, positiveNumber, wholeNumber } from './options.ts';
import type { Plugin } from './plugin.ts';

export const ALL = 'all';
const SHOWN_DIGITS = 6;
const NAME_WIDTH = 17;
const CELL_WIDTH = 13;

export type MeasureValue = number | Curve | NeighbourMap | null;

/** `askedMeasures` reads it later, since a plugin adds names of its own. */
export function measureOption(description: string): Option {
  return new Option('--measure <names>', description).argParser(collect);
}

/** `namesIn` reads it later, since a species' name may hold a comma. */
export function speciesOption(): Option {
  const description = 'the species to measure, such as fish,shark (default: all that move)';
  return new Option('--species <names>', description).argParser(collect);
}

export function groupDistanceOption(byDefault = 'their range, or else 4 × nearestDistance'): Option {
  const description = `agents at most this far apart are in one group (default: ${byDefault})`;
  return new Option('--group-distance <length>', description).argParser(positiveNumber);
}

export function addCurveOptions(command: Command): Command {
  return command
    .option('--range <length>', 'the longest distance in a curve or map (default: from the crowd)', positiveNumber)
    .option('--bins <N>', 'bins in a curve, and across a map (default: 40)', wholeNumber(2, MOST_BINS));
}

/** The names in `--measure`. Each is "all" or among `offered`. */
export function askedMeasures(entries: readonly string[] | undefined, offered: readonly string[]): string[] {
  const known = [...offered, ALL];
  const asked = namesIn(entries ?? [], known);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UsageError(`--measure: ${unknownName('measure', unknown, known)}`);
  return asked;
}

/** The built-in measures to take, in the list's order: `defaults`, and those of `offered` that were asked for. */
export function chooseMeasures(
  entries: readonly string[] | undefined,
  plugin: Plugin,
  defaults: readonly MeasureName[] = DEFAULT_MEASURES,
  offered: readonly MeasureName[] = MEASURE_NAMES,
): MeasureName[] {
  const asked = askedMeasures(entries, [...offered, ...Object.keys(plugin.measures)]);
  return offered.filter((name) => defaults.includes(name) || asked.includes(name) || asked.includes(ALL));
}

function shown(value: number | null): string {
  return String(value === null ? 'none' : Number.isInteger(value) ? value : Number(value.toPrecision(SHOWN_DIGITS)));
}

function tableRow(cells: readonly string[]): string {
  return `\n  ${cells
    .map((cell) => cell.padEnd(CELL_WIDTH))
    .join('')
    .trimEnd()}`;
}

function measureLines(name: string, value: MeasureValue, width: number): string {
  if (value === null || typeof value === 'number') return name.padEnd(width) + shown(value);
  if ('density' in value) return `${name.padEnd(width)}${value.ahead.length} × ${value.side.length} cells, in --json`;
  const rows = value.distance.map((distance, bin) => tableRow([shown(distance), shown(value.value[bin])]));
  return name + tableRow(['distance', 'value']) + rows.join('');
}

/** With a line end after the last. */
export function formatMeasures(measures: object, json = false): string {
  if (json) return `${JSON.stringify(measures)}\n`;
  const width = Math.max(NAME_WIDTH, ...Object.keys(measures).map((name) => name.length + 2));
  return Object.entries(measures)
    .map(([name, value]) => `${measureLines(name, value, width)}\n`)
    .join('');
}

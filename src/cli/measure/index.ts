import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_MEASURES, isCurve, MEASURE_NAMES, MEASURES, type MeasureName } from '../../lab/measures.ts';
import { UsageError } from '../errors.ts';
import { addCurveOptions, chooseMeasures, formatMeasures, groupDistanceOption, measureOption } from '../measuring.ts';
import { fileOfFormat } from '../options.ts';
import { checkFolderOf, writeAtomically, writeFileAtomically } from '../output.ts';
import { loadPlugin, pluginOption } from '../plugin.ts';
import type { Measured } from './figure.ts';
import { settingsOf, type TrackFlags, trackOptions } from './flags.ts';
import { openTracks } from './open.ts';
import { writeSeries } from './series.ts';
import { type Ranges, type Summary, takeMeasures } from './take.ts';

/** Every number whose cost does not grow with the pairs of individuals. */
const TAKEN: readonly MeasureName[] = [
  ...DEFAULT_MEASURES,
  'speed',
  'nematicOrder',
  'polarizationDeviation',
  'susceptibility',
  'binderCumulant',
];
const DRAWN_OVER_TIME: readonly MeasureName[] = ['polarization', 'milling', 'nearestDistance', 'speed'];
const OWN_COLUMNS = ['file', 'frame', 'time'];

interface MeasureFlags extends TrackFlags {
  json?: boolean;
  measure?: string[];
  groupDistance?: number;
  range?: number;
  bins?: number;
  plugin?: string;
  series?: string;
  plot?: string;
}

/** The same for two paths to one plain file, by any links. */
function identityOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true });
    if (stats.isFile()) return `${stats.dev}:${stats.ino}`;
  } catch {
    // Reading or writing it gives the cause.
  }
  return resolve(path);
}

function checkOutputs(inputs: readonly string[], { plugin, series, plot }: MeasureFlags): void {
  const taken = new Map(
    [...inputs, ...(plugin ? [plugin] : [])].map((path) => [identityOf(path), `the input ${path}`]),
  );
  for (const [flag, path] of Object.entries({ series, plot })) {
    if (path === undefined) continue;
    // A device such as /dev/stdout needs no folder.
    if (!existsSync(path)) checkFolderOf(path);
    const identity = identityOf(path);
    if (taken.has(identity)) throw new UsageError(`--${flag} ${path} would overwrite ${taken.get(identity)}.`);
    taken.set(identity, `the file of --${flag}`);
  }
}

/** One file may be given twice, with other flags. */
function labelOf(paths: readonly string[], index: number): string {
  const path = paths[index];
  return paths.indexOf(path) === paths.lastIndexOf(path) ? path : `${path} (${index + 1})`;
}

function report(files: readonly Measured[], names: readonly string[], json: boolean | undefined): string {
  const summaries = files.map(({ summary }): Summary => Object.fromEntries(names.map((name) => [name, summary[name]])));
  if (files.length === 1) return formatMeasures(summaries[0], json);
  if (json) return `${JSON.stringify(files.map(({ label }, at) => ({ file: label, ...summaries[at] })))}\n`;
  return files.map(({ label }, at) => `${label}\n${formatMeasures(summaries[at])}`).join('\n');
}

async function measure(paths: string[], flags: MeasureFlags): Promise<void> {
  const { groupDistance, range, bins, series, plot } = flags;
  const settings = settingsOf(flags, paths.length);
  checkOutputs(paths, flags);
  const plugin = await loadPlugin(flags.plugin);
  const own = Object.keys(plugin.measures);
  const taken = own.find((name) => OWN_COLUMNS.includes(name));
  if (taken) throw new UsageError(`A measure cannot be named "${taken}": the results have that column already.`);
  const printed = chooseMeasures(flags.measure, plugin, TAKEN);
  const measures = MEASURE_NAMES.filter((name) => printed.includes(name) || (plot && isCurve(name)));
  const request = { measures, custom: plugin.measures, groupDistance, range, bins, keepsSeries: !!(series ?? plot) };
  const ranges: Ranges = new Map();
  const files = paths.map((path, index): Measured => {
    const file = openTracks(path, settings[index]);
    return { label: labelOf(paths, index), isTimed: file.dt !== undefined, ...takeMeasures(file, request, ranges) };
  });

  process.stdout.write(report(files, [...printed, ...own], flags.json));
  if (series) await writeAtomically(series, (write) => writeSeries(files, write));
  if (!plot) return;
  const drawn = chooseMeasures(flags.measure, plugin, DRAWN_OVER_TIME).filter(
    (name) => MEASURES[name].kind === 'frame',
  );
  // It takes longer to load than the rest of the command.
  const { figureSvg } = await import('./figure.ts');
  await writeFileAtomically(plot, figureSvg(files, [...drawn, ...own]));
}

export function addMeasureCommand(program: Command): void {
  const command = program
    .command('measure')
    .description('measure tracks, from a tracker or a recording')
    .argument('<files...>', 'tables with a row for each individual in each frame, or .npy arrays')
    .option('--json', 'prints the measures as JSON')
    .option('--series <file>', "writes each frame's measures as CSV")
    .option('--plot <file>', 'draws the files together, as SVG', fileOfFormat('.svg'))
    .addOption(measureOption('more measures to print and draw, such as groupCount,correlationLength, or all'))
    .addOption(pluginOption())
    .addOption(groupDistanceOption('4 × nearestDistance'));
  addCurveOptions(command);
  for (const option of trackOptions())
    command.addOption(option.helpGroup('Once for all files, or once for each (- for none):'));
  command.action(measure);
}

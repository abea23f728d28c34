import type { Command } from 'commander';
import { DEFAULT_MEASURES, isCurve, MEASURE_NAMES } from '../../lab/measures.ts';
import { mustBe, refuse } from '../../scene/errors.ts';
import { asUsage, UsageError } from '../errors.ts';
import { chooseMeasures, groupDistanceOption, measureOption, speciesOption } from '../measuring.ts';
import { metadataOption, prepareMetadata } from '../metadata.ts';
import { gpuOption } from '../open-simulation.ts';
import { collect, namesIn, wholeNumber } from '../options.ts';
import { checkFolderOf, writeFileAtomically } from '../output.ts';
import { loadPlugin, type Plugin, pluginOption } from '../plugin.ts';
import { applySets, loadScene } from '../scene-source.ts';
import { resolve } from '../worlds.ts';
import { chart, checkPlotFile, chooseAxis, DEFAULT_PLOTTED, plottedMeasure } from './chart.ts';
import { allottedCores } from './cores.ts';
import { type Axis, parseAxis } from './grid.ts';
import { mergeShards } from './merge.ts';
import { checkColumns, measureNames, parseSeeds, planSweep } from './plan.ts';
import { readPoints } from './points.ts';
import { runSweep, saveTable } from './run.ts';
import { parseShard, type Shard } from './shard.ts';
import type { Table } from './table.ts';
import type { Method } from './worker.ts';

const DEFAULT_STEPS = 1000;
const DEFAULT_EVERY = 10;
const MAX_JOBS = 1024;

const SWEEP_HELP = `
Values:
  40,60,80                    a list
  0..5:0.25                   a range, from..to:step
  90deg..360deg:45deg         in degrees
  name:path=0..14             a short name for the column and the axis
  name:path+1,other+15=0..14  paths tied to one value, each with its own offset

Example:
  turnwise sweep flock --vary species.bird.fov=90deg..360deg:90deg --seeds 5 --out fov.csv --plot fov.svg

If a sweep with --out is stopped, the same command resumes it.`;

type OutputOptions = { out?: string; plot?: string; measure?: string[] };

type SweepOptions = OutputOptions & {
  vary?: string[];
  points?: string;
  plugin?: string;
  gpu?: true;
  metadata?: boolean;
  seeds: string;
  set?: string[];
  steps: number;
  average?: number;
  every: number;
  species?: string[];
  groupDistance?: number;
  jobs?: number;
  shard?: string;
};

/** Finds what would stop the results being saved, before the work and not after it. */
function checkOutputs({ out, plot }: OutputOptions): void {
  asUsage(() => {
    if (out !== undefined && !/\.csv$/i.test(out)) refuse('--out', out, 'a name that ends in .csv');
    if (plot !== undefined && !/\.svg$/i.test(plot)) refuse('--plot', plot, 'a name that ends in .svg');
  });
  for (const path of [out, plot]) {
    if (path !== undefined) checkFolderOf(path);
  }
  if (plot !== undefined) checkPlotFile(plot);
}

async function finish(table: Table, { out, plot }: OutputOptions, svg: string | undefined): Promise<void> {
  const { length } = table.rows;
  if (out !== undefined) process.stderr.write(`Wrote ${length} ${length === 1 ? 'row' : 'rows'} to ${out}.\n`);
  if (plot === undefined || svg === undefined) return;
  checkPlotFile(plot);
  await writeFileAtomically(plot, svg);
}

function readMethod(options: SweepOptions, plugin: Plugin): Method {
  const { steps, average = Math.ceil(steps / 2), every, species, groupDistance, gpu, measure: asked } = options;
  if (average > steps) refuse('--average', average, `at most --steps, which is ${steps}`);
  const curve = namesIn(asked ?? [], Object.keys(plugin.measures)).find(isCurve);
  if (curve) refuse('--measure', curve, 'a single number, to fill a column. The commands run and measure give curves');
  const offered = MEASURE_NAMES.filter((name) => !isCurve(name));
  const measures = chooseMeasures(asked, plugin, DEFAULT_MEASURES, offered);
  const hasMore = measures.length > DEFAULT_MEASURES.length;
  return { steps, average, every, species, groupDistance, measures: hasMore ? measures : undefined, gpu };
}

function readGrid(
  options: SweepOptions,
  design: readonly Axis[],
  measures: readonly string[],
): { axes: Axis[]; shard: Shard | undefined } {
  const { plot } = options;
  const axes = [...design, ...(options.vary ?? []).map(parseAxis)];
  checkColumns(axes, measures);
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  if (plot !== undefined && shard) throw new Error('A shard holds too little to plot. Give --plot to turnwise merge.');
  if (plot !== undefined) chooseAxis(axes.map(({ values }) => values));
  return { axes, shard };
}

async function sweep(source: string, options: SweepOptions): Promise<void> {
  const { out, plot, points } = options;
  const plugin = await loadPlugin(options.plugin);
  const method = asUsage(() => readMethod(options, plugin));
  const design = points === undefined ? [] : readPoints(points);
  const { axes, shard } = asUsage(() => readGrid(options, design, measureNames(method, plugin)));
  checkOutputs(options);
  const writeMetadata = prepareMetadata(out, options.metadata);
  const scene = applySets(loadScene(source), options.set ?? []);
  const { seed, species: known } = resolve(scene);
  const species = method.species && namesIn(method.species, Object.keys(known));
  const seeds = asUsage(() => parseSeeds(options.seeds, seed));
  const plan = await planSweep(scene, axes, seeds, { ...method, species }, plugin);
  if (shard && shard.count > plan.total) {
    const allowed = `k/n with n at most the number of runs, which is ${plan.total}`;
    throw new UsageError(mustBe('--shard', options.shard, allowed));
  }
  // One run at a time fills a GPU.
  const table = await runSweep(plan, { out, shard, jobs: options.gpu ? 1 : (options.jobs ?? allottedCores()) });
  await writeMetadata({ seeds, plugin: plugin.source, sweep: plan.sweep, scene });
  await finish(table, options, plot && (await chart(table, plottedMeasure(table, options.measure))));
}

async function merge(paths: string[], options: OutputOptions): Promise<void> {
  checkOutputs(options);
  const table = mergeShards(paths);
  const plotted = plottedMeasure(table, options.measure);
  const svg = options.plot && (await chart(table, plotted));
  await saveTable(table, options.out);
  await finish(table, options, svg);
}

function addOutputOptions(command: Command): Command {
  return command
    .option('--out <file>', 'the CSV to write (default: stdout)')
    .option('--plot <file>', 'an SVG of the mean and standard deviation over the seeds');
}

export function addSweepCommands(program: Command): void {
  const sweepCommand = program
    .command('sweep')
    .description('run a grid of parameters times seeds, and write the measures as CSV')
    .argument('<scene>', 'a scene file, or the name of a catalogue scene')
    .option('--vary <path=values>', 'a parameter of the grid; may be repeated', collect)
    .option('--points <file>', 'a CSV with a path at the head of each column, and a row for each point')
    .option('--seeds <seeds>', "how many, from the scene's own; or a list or range, such as 11..20", '1')
    .option('--set <path=value>', 'change a field for every run; may be repeated', collect)
    .addOption(pluginOption())
    .addOption(gpuOption())
    .option('--steps <N>', 'steps in a run', wholeNumber(1), DEFAULT_STEPS)
    .option('--average <N>', 'average the measures over the last N steps (default: half of the run)', wholeNumber(1))
    .option('--every <K>', 'steps between readings in that stretch', wholeNumber(1), DEFAULT_EVERY)
    .addOption(speciesOption())
    .addOption(groupDistanceOption())
    .option(
      '--jobs <N>',
      'runs at a time (default: every core, or those that Slurm allots; always 1 with --gpu)',
      wholeNumber(1, MAX_JOBS),
    )
    .option('--shard <k/n>', 'do only the kth of n shares, to be joined by merge');
  addOutputOptions(sweepCommand)
    .addOption(measureOption(`more measures, or all. The last is plotted (default: ${DEFAULT_PLOTTED})`))
    .addOption(metadataOption())
    .addHelpText('after', SWEEP_HELP)
    .action(sweep);

  const mergeCommand = program
    .command('merge')
    .description('join the shards of a sweep into one CSV, or plot a finished sweep')
    .argument('<files...>', 'the CSV of every shard, in any order');
  addOutputOptions(mergeCommand)
    .addOption(measureOption(`measures in the CSV. The last is plotted (default: ${DEFAULT_PLOTTED})`))
    .action(merge);
}

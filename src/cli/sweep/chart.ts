import { readCsv, textOf } from '../csv.ts';
import { readIfPresent } from '../input.ts';
import { ALL, askedMeasures } from '../measuring.ts';
import type { PlotSeries } from '../plot.ts';
import { formatTable, type Table } from './table.ts';

export const DEFAULT_PLOTTED = 'polarization';
/** Ends every plot of a sweep, so that a later one can tell that the file is its to replace. */
const SIGNATURE = '<!-- turnwise sweep -->';
/** Lone points that need more labels than the plot has colours are drawn without any. */
const MOST_LABELS = 8;

/** The parameter to draw along x: the first whose values are all numbers. */
export function chooseAxis(parameters: readonly (readonly unknown[])[]): number {
  const index = parameters.findIndex((values) => values.every((value) => Number.isFinite(Number(String(value)))));
  if (index < 0) throw new Error('--plot needs a parameter whose values are numbers, to draw along x.');
  return index;
}

export function checkPlotFile(path: string): void {
  const text = readIfPresent(path).toString();
  if (text !== '' && !text.trimEnd().endsWith(SIGNATURE)) {
    throw new Error(
      `${path} exists and is not a sweep's plot. It was left as it is: delete it, or choose another --plot.`,
    );
  }
}

/** The last that `--measure` names, among the table's own. */
export function plottedMeasure({ header }: Table, entries: readonly string[] | undefined): string {
  const [columns] = readCsv(header);
  const measures = columns.slice(columns.indexOf('seed') + 1, -1).map(textOf);
  return askedMeasures(entries, measures).findLast((name) => name !== ALL) ?? DEFAULT_PLOTTED;
}

function readable(column: string): string {
  return column.replace(/^species\./, '').replace(/_deg$/, ' (degrees)');
}

/** One measure's mean and standard deviation over the seeds, with a line for each setting of the other parameters. */
export async function chart(table: Table, measure: string): Promise<string> {
  const [columns, ...rows] = readCsv(formatTable(table));
  const seedColumn = columns.indexOf('seed');
  const parameters = Array.from({ length: seedColumn - 1 }, (_, index) => index + 1);
  const xColumn = parameters[chooseAxis(parameters.map((column) => rows.map((row) => row[column])))];
  const others = parameters.filter((column) => column !== xColumn);
  const yColumn = columns.map(textOf).lastIndexOf(measure);
  const seeds = new Set(rows.map((row) => row[seedColumn])).size;
  // These take longer to load than the rest of the command.
  const { deviation, groups } = await import('d3-array');
  const { plotSvg } = await import('../plot.ts');
  const lines = groups(
    rows.filter((row) => row[yColumn] !== ''),
    (row) => others.map((column) => `${readable(columns[column])} = ${row[column]}`).join(', '),
    (row) => Number(row[xColumn]),
  );
  const y = (row: string[]): number => Number(row[yColumn]);
  // Unlike d3's mean, this does not pass over a cell that is no number, so the plot refuses it.
  const mean = (runs: string[][]): number => runs.reduce((sum, row) => sum + y(row), 0) / runs.length;
  const series: PlotSeries[] = lines.map(([label, line]) => ({
    label,
    points: line.map(([x, runs]) => ({ x, mean: mean(runs), spread: deviation(runs, y) })),
  }));
  const points = series.flatMap((each) => each.points);
  // In a sampled design, hardly two points share their other parameters.
  const isScatter = series.length > MOST_LABELS && points.length < 2 * series.length;
  const svg = plotSvg({
    title: `${measure}: ${seeds > 1 ? `mean ± standard deviation over ${seeds} seeds` : 'one seed'}`,
    xLabel: readable(columns[xColumn]),
    yLabel: measure,
    series: isScatter ? [{ label: '', points, style: 'points' }] : series,
  });
  return `${svg}${SIGNATURE}\n`;
}

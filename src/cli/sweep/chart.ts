import { readCsv } from '../csv.ts';
import { readIfPresent } from '../input.ts';
import { formatTable, type Measure, type Table } from './table.ts';

/** Ends every plot of a sweep, so that a later one can tell that the file is its to replace. */
const SIGNATURE = '<!-- turnwise sweep -->';

/** The parameter to draw along x: the first whose values are all numbers. */
export function chooseAxis(parameters: readonly (readonly unknown[])[]): number {
  const index = parameters.findIndex((values) => values.every((value) => Number.isFinite(Number(String(value)))));
  if (index < 0) throw new Error('--plot needs a --vary whose values are numbers, to draw along x.');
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

function readable(column: string): string {
  return column.replace(/^species\./, '').replace(/_deg$/, ' (degrees)');
}

/** One measure's mean and standard deviation over the seeds, with a line for each setting of the other parameters. */
export async function chart(table: Table, measure: Measure): Promise<string> {
  const [columns, ...rows] = readCsv(formatTable(table));
  const seedColumn = columns.indexOf('seed');
  const parameters = Array.from({ length: seedColumn - 1 }, (_, index) => index + 1);
  const xColumn = parameters[chooseAxis(parameters.map((column) => rows.map((row) => row[column])))];
  const others = parameters.filter((column) => column !== xColumn);
  const yColumn = columns.indexOf(measure);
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
  const svg = plotSvg({
    title: `${measure}: ${seeds > 1 ? `mean ± standard deviation over ${seeds} seeds` : 'one seed'}`,
    xLabel: readable(columns[xColumn]),
    yLabel: measure,
    series: lines.map(([label, line]) => ({
      label,
      points: line.map(([x, runs]) => ({ x, mean: mean(runs), spread: deviation(runs, y) })),
    })),
  });
  return `${svg}${SIGNATURE}\n`;
}

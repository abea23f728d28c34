import { plotSvg } from '../../src/cli/plot.ts';

/** Points are a count and the milliseconds of a step. */
export type Line = { name: string; points: [number, number][] };

export function drawChart(lines: Line[]): string {
  return plotSvg({
    title: 'The benchmark flock on one thread (lower is faster)',
    xLabel: 'Agents',
    yLabel: 'Milliseconds a step',
    scale: 'log',
    level: { y: 1000 / 60, label: '60 Hz' },
    // The fastest come first, and get the strongest colours.
    series: lines
      .toReversed()
      .map(({ name, points }) => ({ label: name, points: points.map(([x, mean]) => ({ x, mean })) })),
  });
}

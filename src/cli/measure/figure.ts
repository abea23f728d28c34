// The figure of `--plot`: the measures of every file, over time and over distance.
import { basename } from 'node:path';
import type { Element } from '@xmldom/xmldom';
import { deviation, mean, quantile, range } from 'd3-array';
import { MEASURES, type MeasureName } from '../../lab/measures.ts';
import type { NeighbourMap } from '../../lab/neighbour-map.ts';
import type { Curve } from '../../lab/pairs.ts';
import type { Growing } from '../../lab/tracks/rows.ts';
import { caption, drawPlot, elementFor, LEGEND_ROW, svgDocument, swatch } from '../plot.ts';
import { type LinePoint, linePanel, mapPanel, PANEL } from './panels.ts';
import type { Series, Summary } from './take.ts';

const COLUMNS = 3;
/** In pixels. */
const LEGEND_MARGIN = 16;
/** About one for each pixel of a panel. A longer series is drawn as the means and deviations of stretches of it. */
const MOST_POINTS = 300;
/** What each curve is where agents ignore each other. */
const LEVELS = { pairDistribution: 1, velocityCorrelation: 0 };
/** A few cells that one pair has filled must not take the whole scale of colour. */
const TOP_QUANTILE = 0.995;

export interface Measured {
  readonly label: string;
  readonly summary: Summary;
  readonly series: Series;
  /** Whether its times are seconds. */
  readonly isTimed: boolean;
}

function overTime(series: Series, name: string): LinePoint[] {
  const [times, counts, all] = ['time', 'count', name].map((column) => series.get(column) as Growing);
  const stretch = Math.ceil(times.length / MOST_POINTS);
  return range(0, times.length, stretch).map((start) => {
    const rows = range(start, Math.min(start + stretch, times.length));
    const values = rows.filter((row) => counts.at(row) > 0).map((row) => all.at(row));
    const [x, y] = [mean(rows, (row) => times.at(row)) as number, mean(values) ?? Number.NaN];
    const spread = deviation(values) ?? 0;
    return stretch > 1 ? { x, y, low: y - spread, high: y + spread } : { x, y };
  });
}

function timePanel(files: readonly Measured[], name: string): Element {
  const { label = name, max } = Object.hasOwn(MEASURES, name) ? MEASURES[name as MeasureName] : {};
  const units = new Set(files.map(({ isTimed }) => (isTimed ? 'seconds' : 'frames')));
  const clip = (value: number | undefined): number | undefined =>
    value === undefined || label === name ? value : Math.min(Math.max(value, 0), max ?? Infinity);
  const lines = files.map(({ series }) =>
    overTime(series, name).map((point) => ({ ...point, low: clip(point.low), high: clip(point.high) })),
  );
  return linePanel({ title: label, xLabel: [...units].join(' or '), lines, shown: max ? [0, max] : [0] });
}

function curvePanel(files: readonly Measured[], name: keyof typeof LEVELS): Element {
  const lines = files.map(({ summary }) => {
    const { distance = [], value = [] } = (summary[name] as Curve | null) ?? {};
    const end = value.findLastIndex((each) => each !== null) + 1;
    return distance.slice(0, end).map((x, bin) => ({ x, y: value[bin] ?? Number.NaN }));
  });
  return linePanel({
    title: MEASURES[name].label,
    xLabel: 'distance',
    lines,
    shown: [0],
    level: LEVELS[name],
    zero: true,
  });
}

/** Each has its own scale of colour, since crowds that are alike in shape may differ in density. */
function mapPanels(files: readonly Measured[]): Element[] {
  return files.flatMap(({ label, summary }) => {
    const map = summary.neighbourMap as NeighbourMap | null;
    const most = quantile(map?.density.flat().filter(Boolean) ?? [], TOP_QUANTILE);
    return map && most
      ? mapPanel(files.length > 1 ? `Neighbours: ${basename(label)}` : MEASURES.neighbourMap.label, map, most)
      : [];
  });
}

/** `names` are the measures to draw over time. */
export function figureSvg(files: readonly Measured[], names: readonly string[]): string {
  const panels = [
    ...names.map((name) => timePanel(files, name)),
    curvePanel(files, 'pairDistribution'),
    curvePanel(files, 'velocityCorrelation'),
    ...mapPanels(files),
  ];
  const top = LEGEND_MARGIN + LEGEND_ROW * files.length;
  const svg = drawPlot(`Measures of ${files.map(({ label }) => label).join(', ')}`, {
    width: COLUMNS * PANEL.width,
    height: top + Math.ceil(panels.length / COLUMNS) * PANEL.height,
    margin: LEGEND_MARGIN,
    marks: files.map(({ label }, index) => {
      const place = { frameAnchor: 'top-left', dy: (index + 0.5) * LEGEND_ROW } as const;
      return [swatch(index, place), caption(label, { ...place, dx: 32, lineAnchor: 'middle', lineWidth: 70 })];
    }),
  });
  for (const [index, panel] of panels.entries()) {
    const [x, y] = [(index % COLUMNS) * PANEL.width, top + Math.floor(index / COLUMNS) * PANEL.height];
    const label = panel.getAttribute('aria-label') ?? '';
    const group = svg.appendChild(elementFor(svg, 'g', { 'aria-label': label, transform: `translate(${x} ${y})` }));
    for (const part of [...panel.childNodes]) if (part.nodeName !== 'style') group.appendChild(part);
  }
  return svgDocument(svg);
}

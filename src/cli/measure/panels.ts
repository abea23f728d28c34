// The kinds of panel in a figure: lines, and a map in colour. Lengths are in pixels.
import { areaY, dot, lineY, type Markish, type PlotOptions, ruleY, scale, vector } from '@observablehq/plot';
import type { Element } from '@xmldom/xmldom';
import { encode } from 'fast-png';
import type { NeighbourMap } from '../../lab/neighbour-map.ts';
import { AXIS, caption, drawPlot, elementFor, penOf, rounded, tickLabel } from '../plot.ts';

export const PANEL = { width: 380, height: 290 };
const MARGIN = { marginTop: 36, marginRight: 20, marginBottom: 50, marginLeft: 60 };
const FRAME_HEIGHT = PANEL.height - MARGIN.marginTop - MARGIN.marginBottom;
const BAR = { gap: 12, width: 12, steps: 64 };

/** A `y` of NaN breaks the line. `low` and `high` bound a band round it. */
export type LinePoint = { x: number; y: number; low?: number; high?: number };

export interface LinePanel {
  readonly title: string;
  readonly xLabel: string;
  /** One for each file, in the order of the legend. */
  readonly lines: readonly (readonly LinePoint[])[];
  /** Values of y that the axis must show. */
  readonly shown: readonly number[];
  /** A value of y to mark with a line. */
  readonly level?: number;
  /** Whether x starts at 0, whatever the lines do. */
  readonly zero?: boolean;
}

function panel(title: string, xLabel: string, options: PlotOptions): Element {
  const marks: Markish[] = [
    caption(title, { frameAnchor: 'top', dy: -22, fontWeight: 600, lineWidth: 18 }),
    caption(xLabel, { frameAnchor: 'bottom', dy: 38, lineWidth: 24 }),
  ];
  return drawPlot(title, { ...PANEL, ...MARGIN, ...options, marks: [marks, options.marks] });
}

function lineMarks(line: readonly LinePoint[], index: number): Markish[] {
  const pen = { ...penOf(index), strokeWidth: 1.5 };
  const points = line.map(({ x, y, low = y, high = y }) => [x, y, low, high].map(rounded));
  const isDrawn = (at: number): boolean => Number.isFinite(points[at]?.[1]);
  const alone = points.filter((_, at) => isDrawn(at) && !isDrawn(at - 1) && !isDrawn(at + 1));
  return [
    line.some(({ low }) => low !== undefined)
      ? areaY(points, { x: '0', y1: '2', y2: '3', fill: pen.stroke, fillOpacity: 0.16 })
      : null,
    lineY(points, { x: '0', y: '1', ...pen }),
    dot(alone, { x: '0', y: '1', r: 1.5, fill: pen.stroke }),
  ];
}

export function linePanel({ title, xLabel, lines, shown, level, zero }: LinePanel): Element {
  return panel(title, xLabel, {
    x: { ...AXIS, type: 'linear', zero },
    y: { ...AXIS, type: 'linear', nice: true },
    marks: [
      ruleY(shown, { stroke: 'none' }),
      level === undefined ? null : ruleY([level], { strokeDasharray: '5', strokeOpacity: 0.5 }),
      lines.map(lineMarks),
    ],
  });
}

/** Shares from 0 to 1 as a picture, from the top row. As shapes, its cells could be a million. */
function imageOf(svg: Element, shares: number[][], place: Record<'x' | 'y' | 'width' | 'height', number>): Element {
  const color = scale({ color: { type: 'linear', scheme: 'viridis', domain: [0, 1], clamp: true } });
  const hex = shares.flat().map((share) => color.apply(share).slice(1));
  const png = encode({
    width: shares[0].length,
    height: shares.length,
    channels: 3,
    data: Buffer.from(hex.join(''), 'hex'),
  });
  return elementFor(svg, 'image', {
    ...Object.fromEntries(Object.entries(place).map(([name, value]) => [name, String(value)])),
    preserveAspectRatio: 'none',
    // Browsers know the style, and other programs the attribute.
    'image-rendering': 'optimizeSpeed',
    style: 'image-rendering:pixelated',
    href: `data:image/png;base64,${Buffer.from(png).toString('base64')}`,
  });
}

/** The individual heads to the right. Densities from `most` up have the bar's top colour. */
export function mapPanel(title: string, { ahead, side, density }: NeighbourMap, most: number): Element {
  const half = (ahead[1] - ahead[0]) / 2;
  const [xs, ys] = [ahead, side].map((middles) => [middles[0] - half, middles[middles.length - 1] + half].map(rounded));
  // Cells are square, so the half map of 3D is half as tall.
  const [width, height] = [FRAME_HEIGHT, (FRAME_HEIGHT * side.length) / ahead.length];
  const { marginLeft: x, marginTop: y } = MARGIN;
  const barLabel = { dx: BAR.gap + BAR.width + 6, textAnchor: 'start' } as const;
  const svg = panel(title, 'distance ahead', {
    marginRight: PANEL.width - x - width,
    marginBottom: PANEL.height - y - height,
    x: { ...AXIS, grid: false, domain: xs },
    y: { ...AXIS, grid: false, domain: ys, ticks: (AXIS.ticks * height) / width },
    marks: [
      caption('distance aside', { frameAnchor: 'left', dx: -48, rotate: -90, textAnchor: 'middle' }),
      caption(`≥ ${tickLabel(Number(most.toPrecision(2)))}`, { ...barLabel, frameAnchor: 'top-right' }),
      caption('density', { ...barLabel, frameAnchor: 'right' }),
      caption('0', { ...barLabel, frameAnchor: 'bottom-right' }),
      vector([0], { x: [0], y: [0], length: 14, rotate: 90, stroke: 'white' }),
    ],
  });
  const cells = density.map((row) => row.map((value) => value / most)).reverse();
  const bar = Array.from({ length: BAR.steps }, (_, step) => [1 - step / (BAR.steps - 1)]);
  svg.insertBefore(imageOf(svg, cells, { x, y, width, height }), svg.firstChild);
  svg.appendChild(imageOf(svg, bar, { x: x + width + BAR.gap, y, width: BAR.width, height }));
  return svg;
}

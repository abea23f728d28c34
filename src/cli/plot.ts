import {
  areaY,
  dot,
  lineY,
  type Markish,
  type PlotOptions,
  plot,
  ruleX,
  ruleY,
  type TextOptions,
  text,
  type VectorShapeImplementation,
  vector,
} from '@observablehq/plot';
import { DOMImplementation, type Element, XMLSerializer } from '@xmldom/xmldom';
import { refuse } from '../scene/errors.ts';

export type PlotPoint = {
  x: number;
  mean: number;
  /** Drawn this far above and below the mean. */
  spread?: number;
};

export type PlotSeries = {
  label: string;
  points: readonly PlotPoint[];
  /** `'line'` (the default) joins the means and shades the spread; `'points'` draws rings and error bars. */
  style?: 'line' | 'points';
};

export type Plot = {
  title: string;
  xLabel: string;
  yLabel: string;
  series: readonly PlotSeries[];
  /** Of both axes. */
  scale?: 'linear' | 'log';
  /** A value of y to mark with a line. */
  level?: { y: number; label: string };
};

// Lengths are in pixels.
const WIDTH = 680;
const FRAME_HEIGHT = 300;
const MARGIN = { marginTop: 48, marginRight: 36, marginBottom: 60, marginLeft: 84 };
const ROOT = { 'font-size': '13', color: '#1f2328', role: 'img' };
const PAPER = { width: '100%', height: '100%', rx: '6', fill: 'white' };
export const LEGEND_ROW = 20;
/** A line with more means than this is drawn without dots. */
const MAX_DOTS = 40;
const SMALLEST = 1e-200;
const LARGEST = 1e300;
/** After Okabe and Ito's palette for colour-blind readers, without its yellow, which white paper loses. */
const COLORS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#555555', '#8c6d31'];
const DASHES = ['none', '7 4', '2 4'];
const PLAIN_LINE: VectorShapeImplementation = {
  draw(context: CanvasPath, length: number): void {
    context.moveTo(0, 0);
    context.lineTo(0, -length);
  },
};

/** Drops differences too small for an axis to divide into ticks. */
export function rounded(value: number): number {
  return Math.abs(value) < SMALLEST ? 0 : Number(value.toPrecision(10));
}

export function tickLabel(value: number): string {
  const size = Math.abs(value);
  return size !== 0 && (size >= 1e7 || size < 1e-4)
    ? value.toExponential()
    : value.toLocaleString('en-US', { maximumSignificantDigits: 12 });
}

function checkPoints({ points }: PlotSeries, index: number): void {
  points.forEach(({ x, mean, spread = 0 }, at) => {
    for (const [name, value] of Object.entries({ x, mean, spread })) {
      const least = name === 'spread' ? 0 : -LARGEST;
      if (value >= least && value <= LARGEST) continue;
      refuse(`series[${index}].points[${at}].${name}`, value, `a number from ${least} to ${LARGEST}`);
    }
  });
}

/** XML has no way to write control characters or lone surrogates, so they are replaced. */
function printable(words: string): string {
  return words.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

/** Text that is too long loses its middle, since a path's two ends say most. `lineWidth` is in ems. */
export function caption(words: string, options: TextOptions): Markish {
  return text([printable(words)], { lineWidth: 38, textOverflow: 'ellipsis-middle', ...options });
}

/** How the line of the series with this index is drawn. */
export function penOf(index: number): { stroke: string; strokeWidth: number; strokeDasharray: string } {
  const strokeDasharray = DASHES[Math.floor(index / COLORS.length) % DASHES.length];
  return { stroke: COLORS[index % COLORS.length], strokeWidth: 2, strokeDasharray };
}

/** A stretch of a series' line, for a legend. */
export function swatch(index: number, place: Pick<TextOptions, 'frameAnchor' | 'dy'>): Markish {
  return vector([0], { ...place, ...penOf(index), length: 24, rotate: 90, anchor: 'start', shape: PLAIN_LINE });
}

/** A series, and its row of the legend. Plot's own legend is HTML, which an SVG file cannot hold. */
function seriesMarks({ label, points, style }: PlotSeries, index: number): Markish[] {
  const pen = penOf(index);
  const color = pen.stroke;
  const paint = style === 'points' ? { r: 4, fill: 'white', stroke: color, strokeWidth: 2 } : { r: 3, fill: color };
  const data = points
    .map(({ x, mean, spread = 0 }) => ({
      x: rounded(x),
      mean: rounded(mean),
      low: rounded(mean - spread),
      high: rounded(mean + spread),
    }))
    .sort((a, b) => a.x - b.x);
  const range = { x: 'x', y1: 'low', y2: 'high' };
  const isJoined = style !== 'points' && data.length > 1;
  const row = { frameAnchor: 'bottom-left', dy: MARGIN.marginBottom + (index + 0.5) * LEGEND_ROW } as const;
  return [
    isJoined
      ? [areaY(data, { ...range, fill: color, fillOpacity: 0.16 }), lineY(data, { x: 'x', y: 'mean', ...pen })]
      : ruleX(
          data.filter(({ low, high }) => low < high),
          { ...range, stroke: color, strokeWidth: 1.5 },
        ),
    isJoined && data.length > MAX_DOTS ? null : dot(data, { x: 'x', y: 'mean', ...paint }),
    label === ''
      ? null
      : [
          isJoined ? swatch(index, row) : null,
          dot([0], { ...row, ...paint, dx: 12, x: null, y: null }),
          caption(label, { ...row, dx: 32, lineAnchor: 'middle' }),
        ],
  ];
}

export const AXIS = { label: null, grid: true, ticks: 5, tickSize: 0, tickPadding: 6, tickFormat: tickLabel };

/** An `svg` element, in a document of its own. */
export function drawPlot(title: string, options: PlotOptions): Element {
  const document = new DOMImplementation().createHTMLDocument() as unknown as Document;
  return plot({ document, ariaLabel: printable(title), ...options }) as unknown as Element;
}

/** Makes an element that can go into `svg`. */
export function elementFor(svg: Element, tag: string, attributes: Record<string, string>): Element {
  const element = svg.ownerDocument?.createElementNS(svg.namespaceURI, tag) as Element;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The text of an SVG file. It brings its own white paper, so it reads on any page. */
export function svgDocument(svg: Element): string {
  for (const [name, value] of Object.entries(ROOT)) svg.setAttribute(name, value);
  svg.insertBefore(elementFor(svg, 'rect', PAPER), svg.firstChild);
  return `${new XMLSerializer().serializeToString(svg)}\n`;
}

/** Draws means and their spread as an SVG document. */
export function plotSvg({ title, xLabel, yLabel, series, scale = 'linear', level }: Plot): string {
  series.forEach(checkPoints);
  const marginBottom = MARGIN.marginBottom + LEGEND_ROW * (series.findLastIndex(({ label }) => label !== '') + 1.5);
  const axis = { ...AXIS, type: scale, inset: 12 };
  const svg = drawPlot(title, {
    ...MARGIN,
    marginBottom,
    width: WIDTH,
    height: MARGIN.marginTop + FRAME_HEIGHT + marginBottom,
    x: axis,
    y: axis,
    marks: [
      caption(title, { frameAnchor: 'top', dy: -32, fontSize: 15, fontWeight: 600, lineWidth: 32 }),
      caption(xLabel, { frameAnchor: 'bottom', dy: 44 }),
      caption(yLabel, { frameAnchor: 'left', dx: -68, rotate: -90, textAnchor: 'middle', lineWidth: 24 }),
      level && [
        ruleY([level.y], { strokeDasharray: '5', strokeOpacity: 0.5 }),
        caption(level.label, { y: level.y, frameAnchor: 'right', dy: 11 }),
      ],
      series.map(seriesMarks),
    ],
  });
  return svgDocument(svg);
}

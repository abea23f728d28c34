import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type uPlot from 'uplot';
import { MEASURES } from '../../src/lab/measures.ts';
import 'uplot/dist/uPlot.min.css';
import { cssColor } from '../draw/theme.ts';
import type { Plotted, Reading } from './recorder.ts';

/** CSS pixels. */
const HEIGHT = 72;
const TIME_AXIS = 18;
const VALUE_AXIS = 34;
const FONT = '11px system-ui, sans-serif';
const HEADROOM = 1.1;

/** A plot that keeps to its holder's width, and takes up the present theme whenever it draws. */
async function createPlot(holder: HTMLElement, measure: Plotted): Promise<uPlot> {
  const { max } = MEASURES[measure];
  const whole = measure === 'groupCount';
  // A tenth of the playground's code, which most visits never need.
  const { default: Plot } = await import('uplot');
  const axis = { font: FONT, stroke: () => cssColor('--muted'), ticks: { show: false }, gap: 3 };
  const options: uPlot.Options = {
    width: holder.clientWidth,
    height: HEIGHT,
    padding: [9, 12, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false },
      y: { range: (_plot, low, high) => [Math.min(0, low * HEADROOM), max ?? (high * HEADROOM || 1)] },
    },
    axes: [
      {
        ...axis,
        size: TIME_AXIS,
        gap: 7,
        grid: { show: false },
        values: (_plot, ticks) => ticks.map((tick) => `${tick} s`),
      },
      {
        ...axis,
        size: VALUE_AXIS,
        space: 18,
        filter: (_plot, ticks) => ticks.map((tick) => (whole && !Number.isInteger(tick) ? null : tick)),
        grid: { stroke: () => cssColor('--line'), width: 1 },
        values: (_plot, ticks) => ticks.map((tick) => tick?.toLocaleString('en', { notation: 'compact' })),
      },
    ],
    series: [{}, { stroke: () => cssColor('--accent'), width: 1.75, points: { show: false } }],
  };
  const plot = new Plot(options, [[], []], holder);
  new ResizeObserver(
    () => holder.clientWidth > 0 && plot.setSize({ width: holder.clientWidth, height: HEIGHT }),
  ).observe(holder);
  return plot;
}

/** One measure over time, with its latest value in words. */
export function Chart({ measure, readings }: { measure: Plotted; readings: Reading[] }): JSX.Element {
  const { label, about, max } = MEASURES[measure];
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<Promise<uPlot>>();
  useLayoutEffect(() => {
    if (readings.length === 0) return;
    plot.current ??= createPlot(holder.current as HTMLElement, measure);
    // uPlot breaks its line at a null, and draws on through an undefined.
    const values = readings.map((reading) => reading[measure] ?? null);
    const data: uPlot.AlignedData = [readings.map(({ time }) => time), values];
    void plot.current.then((made) => made.setData(data));
  });
  const last = readings.at(-1)?.[measure];
  const text = max ? last?.toFixed(2) : last?.toLocaleString('en', { maximumSignificantDigits: 3 });
  return (
    <figure class="plot">
      <figcaption>
        <span>{label}</span>
        <output aria-live="off" aria-label={label}>
          {text ?? '–'}
        </output>
        <small class="note">{about}</small>
      </figcaption>
      <div ref={holder} style={{ height: `${HEIGHT}px` }} />
    </figure>
  );
}

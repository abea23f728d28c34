import { type Measures, watch } from 'turnwise/lab';
import { create, setText } from '../dom.ts';
import type { Stage } from '../stage.ts';
import { Chart, type ChartOptions } from './chart.ts';
import './plots.css';

const CHARTS: [keyof Measures, ChartOptions][] = [
  ['polarization', { label: 'Polarization', about: '1 when all head one way', most: 1 }],
  ['milling', { label: 'Milling', about: '1 when all circle one centre', most: 1 }],
  ['nearestDistance', { label: 'Nearest neighbour', about: 'The mean distance to it' }],
  ['groupCount', { label: 'Groups', about: 'Chains of agents in range of each other', whole: true }],
  ['flips', { label: 'Flips', about: 'Left–right reversals, an agent a second' }],
];
/** Milliseconds between readings, at the least. */
const PERIOD = 250;
/** Readings are spaced so that they take at most this share of the time, however large the crowd. */
const TIME_SHARE = 0.05;
const MOST_READINGS = 240;
/** Flips are tracked at every step, which a larger crowd cannot spare the time for. */
const MOST_FOR_FLIPS = 20_000;

/** Live plots of the lab's measures. Nothing is measured while they are out of sight. */
export function mountPlots(container: HTMLElement, stage: Stage): void {
  const charts = CHARTS.map(([measure, options]) => ({ measure, chart: new Chart(options) }));
  const note = create('p', { className: 'plots-note' });
  const panel = create(
    'section',
    { className: 'plots', ariaLabel: 'Plots' },
    ...charts.map(({ chart }) => chart.element),
    note,
  );
  container.append(panel);

  let { world } = stage;
  let watcher: ReturnType<typeof watch> | undefined;
  let readings: (Measures & { time: number })[] = [];
  let readAt: number | undefined;
  let time = 0;
  let due = 0;
  let visible = false;

  function show(): void {
    if (!visible) return;
    const times = readings.map((reading) => reading.time);
    for (const { measure, chart } of charts)
      chart.show(
        times,
        readings.map((reading) => reading[measure]),
      );
  }

  function read(): void {
    const start = performance.now();
    watcher ??= watch(world);
    const measures = watcher.read();
    watcher.reset();
    // Added up, since an edit may change the length of a step.
    time += (world.steps - (readAt ?? 0)) * world.scene.dt;
    readAt = world.steps;
    readings = [...readings.filter((reading) => reading.time < time).slice(1 - MOST_READINGS), { ...measures, time }];
    const { count } = measures;
    const flipsNote = count > MOST_FOR_FLIPS ? ' That is too many to count flips.' : '';
    setText(note, `Measured over ${count.toLocaleString('en')} moving agent${count === 1 ? '' : 's'}.${flipsNote}`);
    due = start + Math.max(PERIOD, (performance.now() - start) / TIME_SHARE);
    show();
  }

  new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
    show();
  }).observe(panel);
  new ResizeObserver(() => requestAnimationFrame(show)).observe(panel);
  stage.on('theme', show);
  // The species to watch may have changed.
  stage.on('scene', () => {
    watcher = undefined;
  });
  stage.on('world', () => {
    if (stage.world === world) return;
    ({ world } = stage);
    watcher = readAt = undefined;
    readings = [];
    time = due = 0;
  });
  stage.on('step', () => {
    if (visible && (readings.at(-1)?.count ?? 0) <= MOST_FOR_FLIPS) watcher?.update();
  });
  stage.on('frame', () => {
    if (visible && (!watcher || world.steps !== readAt) && performance.now() >= due) read();
  });
}

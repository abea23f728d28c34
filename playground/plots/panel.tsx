import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';
import { Chart, type ChartOptions } from './chart.tsx';
import './plots.css';
import { MOST_FOR_FLIPS, type Reading, Recorder } from './recorder.ts';

const CHARTS: ChartOptions[] = [
  { measure: 'polarization', label: 'Polarization', about: '1 when all head one way', most: 1 },
  { measure: 'milling', label: 'Milling', about: '1 when all circle one centre', most: 1 },
  { measure: 'nearestDistance', label: 'Nearest neighbour', about: 'The mean distance to it' },
  { measure: 'groupCount', label: 'Groups', about: 'Chains of agents in range of each other', whole: true },
  { measure: 'flips', label: 'Flips', about: 'Left–right reversals, an agent a second' },
];

function noteOn({ count = 0 }: Reading): string {
  const flipsNote = count > MOST_FOR_FLIPS ? ' That is too many to count flips.' : '';
  return `Measured over ${count.toLocaleString('en')} moving agent${count === 1 ? '' : 's'}.${flipsNote}`;
}

/** Live plots of the lab's measures. Nothing is measured while they are out of sight. */
export function Plots(): JSX.Element {
  const stage = useStage();
  const refresh = useRefresh();
  const panel = useRef<HTMLElement>(null);
  const inSight = useRef(false);
  const recorder = useRef<Recorder>();
  useLayoutEffect(() => {
    const sight = new IntersectionObserver((entries) => (inSight.current = entries[entries.length - 1].isIntersecting));
    sight.observe(panel.current as HTMLElement);
    return () => sight.disconnect();
  }, []);
  useOn('theme', refresh);
  useOn('scene', () => recorder.current?.watchAfresh());
  useOn('step', () => (inSight.current ? recorder.current?.afterStep() : recorder.current?.skipStep()));
  useOn('frame', () => {
    if (!inSight.current) return;
    if (recorder.current?.world !== stage.world) recorder.current = new Recorder(stage.world);
    if (recorder.current.read()) refresh();
  });

  const readings = recorder.current?.readings ?? [];
  const latest = readings.at(-1);
  return (
    <section ref={panel} class="stack" aria-label="Plots">
      {CHARTS.map((options) => (
        <Chart {...options} readings={readings} />
      ))}
      <p class="note">{latest && noteOn(latest)}</p>
    </section>
  );
}

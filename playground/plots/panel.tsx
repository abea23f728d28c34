import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';
import { Chart } from './chart.tsx';
import './plots.css';
import { MORE, MOST_FOR_FLIPS, type Reading, Recorder, USUAL } from './recorder.ts';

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
  const [showsMore, setShowsMore] = useState(false);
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
    if (recorder.current.read(showsMore)) refresh();
  });

  const readings = recorder.current?.readings ?? [];
  const latest = readings.at(-1);
  return (
    <section ref={panel} class="stack" aria-label="Plots">
      {USUAL.map((measure) => (
        <Chart measure={measure} readings={readings} />
      ))}
      <details class="more-plots" onToggle={({ currentTarget }) => setShowsMore(currentTarget.open)}>
        <summary>More measures</summary>
        <div class="stack">{showsMore && MORE.map((measure) => <Chart measure={measure} readings={readings} />)}</div>
      </details>
      <p class="note">{latest && noteOn(latest)}</p>
    </section>
  );
}

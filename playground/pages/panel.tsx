import type { JSX } from 'preact';
import { GpuSwitch } from '../gpu/switch.tsx';
import type { Host } from '../run/host.ts';
import { Terms } from '../ui/controls.tsx';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';
import { Formulas } from './formulas.tsx';
import './panel.css';

const TOUCH_GESTURE = /^(Click|Hold|Drag|Pinch|Point|Try)/;
const SHORTCUTS = {
  P: 'Pause or play',
  '.': 'Take one step',
  '< >': 'Slower, faster',
  R: 'Reset',
  N: 'New seed',
  'Ctrl+Z': 'Undo. With Shift, redo.',
  I: 'Inspect an agent. [ and ] go from one to the next.',
  '+ − 0': 'Zoom in, out and back. Shift and the arrows pan.',
  Arrows: 'With the focus on the picture: move a pointer',
  Enter: 'Press it. With Shift, place the other kind of item.',
};
const SPATIAL_SHORTCUTS = {
  '+ − 0': 'Zoom in, out and back. Shift and the arrows orbit.',
  Enter: 'Inspect the agent under it',
};

function Readouts({ host }: { host: Host }): JSX.Element {
  useOn('readout', useRefresh());
  return <Terms id="readouts" class="columns" entries={host.running?.readouts() ?? {}} classOf={() => 'note'} />;
}

/** The running page's words, figures and controls. */
export function PlayPanel({ host, shown }: { host: Host; shown: boolean }): JSX.Element {
  const { page, running } = host;
  const { isSpatial, gpu } = useStage();
  const Controls = running?.Controls;
  const refresh = useRefresh();
  useOn('scene', refresh);
  useOn('world', refresh);
  // A control whose change was refused goes back to the scene's value.
  useOn('message', refresh);
  const classOf = (term: string): string | undefined => (TOUCH_GESTURE.test(term) ? undefined : 'needs-keys');
  return (
    <>
      <h1 id="title">{page?.title}</h1>
      <p id="about" class="muted">
        {page?.about}
      </p>
      <GpuSwitch />
      {!isSpatial && <Formulas shown={shown} />}
      <Readouts host={host} />
      <div id="controls" class="stack" hidden={!Controls}>
        {Controls && <Controls />}
      </div>
      <Terms
        id="hints"
        class={`hints caption ${Controls ? 'divided' : ''}`}
        entries={page?.hints ?? {}}
        classOf={classOf}
      />
      <details id="shortcuts" class="caption">
        <summary>Keyboard</summary>
        <Terms class="hints" entries={{ ...SHORTCUTS, ...(isSpatial && !gpu && SPATIAL_SHORTCUTS) }} />
      </details>
    </>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Editor } from '../editor/editor.tsx';
import type { Draft } from '../editor/json/draft.ts';
import type { Board } from '../editor/tools/board.ts';
import { CpuOnly } from '../gpu/cpu-only.tsx';
import { isForControl } from '../input/keys.ts';
import { Inspector } from '../inspector/panel.tsx';
import { INSPECT_TOOL } from '../inspector/pick.ts';
import { PlayPanel } from '../pages/panel.tsx';
import { Plots } from '../plots/panel.tsx';
import type { Host } from '../run/host.ts';
import { SharePanel } from '../share/panel.tsx';
import { Button } from '../ui/controls.tsx';
import { useOn, useReading, useStage } from '../ui/hooks.ts';

const TABS = ['Play', 'Why', 'Edit', 'Measures', 'Share'] as const;
type Tab = (typeof TABS)[number];

const idOf = (tab: Tab, part: 'tab' | 'panel'): string => `${tab.toLowerCase()}-${part}`;

/** A tab list, worked as ARIA describes it. */
function Tabs({ shown, onChoose }: { shown: Tab; onChoose(tab: Tab): void }): JSX.Element {
  const stage = useStage();
  const hasAgent = useReading(() => stage.selected !== undefined);

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined || !isForControl(event, stage.isArcade)) return;
    const next = TABS.at(place % TABS.length) as Tab;
    event.preventDefault();
    document.getElementById(idOf(next, 'tab'))?.focus();
    onChoose(next);
  }
  return (
    <div id="tabs" role="tablist" aria-label="Panels">
      {TABS.map((tab, index) => (
        <Button
          id={idOf(tab, 'tab')}
          role="tab"
          class="bare muted"
          data-news={tab === 'Why' && hasAgent}
          aria-controls={idOf(tab, 'panel')}
          aria-selected={tab === shown}
          tabIndex={tab === shown ? 0 : -1}
          onClick={() => onChoose(tab)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {tab}
        </Button>
      ))}
    </div>
  );
}

/** The panels beside the picture. A hidden one stays on the page, and so keeps its state and its shortcuts. */
export function Side({ host, board, draft }: { host: Host; board: Board; draft: Draft }): JSX.Element {
  const stage = useStage();
  const [shown, setShown] = useState<Tab>('Play');
  useOn('tool', () => stage.tool === INSPECT_TOOL && setShown('Why'));

  function choose(tab: Tab): void {
    if (tab !== shown) stage.tool = tab === 'Why' ? INSPECT_TOOL : 'play';
    setShown(tab);
  }
  const panels: Record<Tab, JSX.Element> = {
    Play: <PlayPanel host={host} shown={shown === 'Play'} />,
    Why: (
      <CpuOnly>
        <Inspector reveal={() => setShown('Why')} />
      </CpuOnly>
    ),
    Edit: <Editor board={board} draft={draft} shown={shown === 'Edit'} />,
    Measures: (
      <CpuOnly>
        <Plots />
      </CpuOnly>
    ),
    Share: <SharePanel />,
  };
  return (
    <>
      <Tabs shown={shown} onChoose={choose} />
      {TABS.map((tab) => (
        <section id={idOf(tab, 'panel')} role="tabpanel" aria-labelledby={idOf(tab, 'tab')} hidden={tab !== shown}>
          {panels[tab]}
        </section>
      ))}
    </>
  );
}

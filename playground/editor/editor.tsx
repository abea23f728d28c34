import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Chips } from '../ui/controls.tsx';
import { useOn, useRefresh } from '../ui/hooks.ts';
import './editor.css';
import type { Draft } from './json/draft.ts';
import { JsonTab } from './json/tab.tsx';
import { Form } from './panel/form.tsx';
import { type Chosen, SpeciesTab } from './panel/species.tsx';
import { fieldsOf, SCENE } from './schema.ts';
import type { Board } from './tools/board.ts';
import { PlaceTab } from './tools/tab.tsx';

const OWN_TABS = ['species', 'obstacles', 'tiles'];
/** The world has so few fields that none is worth hiding. */
const WORLD_FIELDS = fieldsOf(SCENE).map(([name]) => name);
const NO_TOOLS = 'These tools work on the scene at its own size. Turn off “Run on the GPU” in Play to use them.';

type Part = 'Species' | 'World' | 'Place' | 'JSON';
type Props = { board: Board; draft: Draft; shown: boolean };

/** Edits the running scene: by a form, with tools on the picture, or as JSON. */
export function Editor({ board, draft, shown }: Props): JSX.Element | undefined {
  const { edits } = board;
  const { isSpatial, gpu } = edits.stage;
  const [picked, setPart] = useState<Part>('Species');
  const part = isSpatial ? 'JSON' : picked;
  const chosen = useRef<Chosen>({});
  const content = useRef<JSX.Element>();
  const refresh = useRefresh();

  function show(next: Part): void {
    setPart(next);
    const tool = board.tool ?? (board.corners.canUndo ? 'polygon' : 'select');
    board.tool = shown && next === 'Place' && !isSpatial && !gpu ? tool : undefined;
    edits.forgive();
  }
  useOn('open', () => (chosen.current = {}));
  useOn('edit', () => shown && refresh());
  useOn('world', () => shown && refresh());
  useLayoutEffect(() => show(picked), [shown, isSpatial, gpu]);
  useLayoutEffect(() => edits.moveFocus());

  // Preact skips an element that it has already rendered, so out of sight the editor keeps its state at no cost.
  if (!shown) return content.current;
  const parts: Record<Part, JSX.Element> = {
    Species: <SpeciesTab edits={edits} chosen={chosen.current} />,
    World: <Form edits={edits} path={[]} schema={SCENE} always={WORLD_FIELDS} omit={OWN_TABS} />,
    Place: gpu ? <p class="muted">{NO_TOOLS}</p> : <PlaceTab board={board} />,
    JSON: <JsonTab draft={draft} />,
  };
  content.current = (
    <div class="edit" data-part={part}>
      {isSpatial ? (
        <p class="caption">A 3D scene is edited as JSON. The forms and drawing tools are 2D only.</p>
      ) : (
        <Chips
          class="edit-parts boxed columns"
          label="What to edit"
          names={Object.keys(parts) as Part[]}
          chosen={part}
          onPick={show}
        />
      )}
      {parts[part]}
    </div>
  );
  return content.current;
}

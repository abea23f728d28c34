import type { JSX } from 'preact';
import { BrushPicker } from '../../tiles/picker.tsx';
import { Button } from '../../ui/controls.tsx';
import { Form } from '../panel/form.tsx';
import { TILES } from '../schema.ts';
import { BOARD, type Board } from './board.ts';
import { withNewMap, withoutMap } from './paint.ts';

/** The tile tool's brushes, and the map's settings. Its rows are edited by painting, or as JSON. */
export function MapPanel({ board }: { board: Board }): JSX.Element {
  const { edits } = board;
  const { scene } = edits;
  const pick = (name: string): void => {
    board.chosenBrush = name;
    edits.refresh();
  };
  return (
    <>
      {scene.tiles && <BrushPicker label="Tile to paint" scene={scene} chosen={board.brush?.name} onPick={pick} />}
      {scene.tiles && <Form edits={edits} path={['tiles']} schema={TILES} always={['legend']} omit={['rows']} />}
      <div class="edit-line row">
        <Button onClick={() => edits.commit(BOARD, scene.tiles ? withoutMap : withNewMap)}>
          {scene.tiles ? 'Remove the map' : 'Add a map'}
        </Button>
      </div>
    </>
  );
}

import type { JSX } from 'preact';
import { Button, type ButtonProps, Chips, Terms } from '../../ui/controls.tsx';
import { useStage } from '../../ui/hooks.ts';
import { speciesNames } from '../changes.ts';
import { type Data, getIn } from '../data.ts';
import { idOf } from '../edits.ts';
import { Form } from '../panel/form.tsx';
import { ProblemAt } from '../panel/problem.tsx';
import { AGENT, definition, labelOf } from '../schema.ts';
import { BOARD, type Board, TOOLS, type Tool } from './board.ts';
import { KEY_HINTS, TILE_KEY_HINTS } from './keyboard.ts';
import { MapPanel } from './map.tsx';
import { titleOf } from './shapes.ts';

const HINTS: Record<Tool, string> = {
  select: 'Drag an obstacle, or the ring of a placed agent, to move it. Drag its handles to resize or turn it.',
  circle: 'Drag from the centre to the rim, or tap to place a circle.',
  rect: 'Drag from corner to corner, or tap to place a square.',
  polygon: 'Tap each corner in turn, then the first again to finish.',
  tiles: 'Drag to paint the tiles of the scene’s map.',
  agent: 'Tap to place an agent, or drag to aim it too. Its ring marks where it starts.',
};

/** A button that goes once it has acted, and so hands the focus to the picture. */
function Action({ text, act, ...rest }: ButtonProps & { text: string; act(): void }): JSX.Element {
  const { frame } = useStage();
  const onClick = (): void => {
    frame.focus({ preventScroll: true });
    act();
  };
  return (
    <Button onClick={onClick} {...rest}>
      {text}
    </Button>
  );
}

function Selected({ board }: { board: Board }): JSX.Element | null {
  const { item, selection: path, edits } = board;
  if (!item || !path) return null;
  const schema = item.shape ? definition(item.shape) : AGENT;
  const inherited = item.shape ? undefined : (getIn(edits.stage.world.scene, path.slice(0, -2)) as Data);
  return (
    <div key={idOf(path, item.shape ?? 'agent')} class="edit-selected">
      <h3>{titleOf(item, path)}</h3>
      <div class="edit-line row">
        <Action text="Delete" act={() => board.remove()} />
        {board.spareCorner !== undefined && <Action text="Delete the corner" act={() => board.removeCorner()} />}
      </div>
      <Form edits={edits} path={path} schema={schema} inherited={inherited} always={['intensity']} />
    </div>
  );
}

export function PlaceTab({ board }: { board: Board }): JSX.Element {
  const { edits, tool } = board;
  const take = (next: Tool): void => {
    board.tool = next;
    board.stage.frame.focus({ preventScroll: true });
  };
  const pick = (name: string): void => {
    board.chosenSpecies = name;
    edits.refresh();
  };
  return (
    <>
      <fieldset class="edit-tools columns" aria-label="Tools">
        {TOOLS.map((each) => (
          <Button id={idOf([each], 'tool')} icon={each} aria-pressed={each === tool} onClick={() => take(each)}>
            {labelOf(each)}
          </Button>
        ))}
      </fieldset>
      {tool === 'agent' && (
        <Chips label="Species to place" names={speciesNames(edits.scene)} chosen={board.species} onPick={pick} />
      )}
      <p class="note">{tool ? HINTS[tool] : 'Choose a tool.'}</p>
      {tool === 'tiles' && <MapPanel board={board} />}
      {board.corners.canUndo && (
        <div class="edit-line row">
          <Action text="Finish" act={() => board.finishPolygon()} />
          <Action text="Back one" data-repeats act={() => board.corners.undo()} />
          <Action text="Cancel" act={() => board.corners.clear()} />
        </div>
      )}
      <ProblemAt edits={edits} path={BOARD} />
      <Selected board={board} />
      <Terms id="edit-keys" class="hints muted divided" entries={tool === 'tiles' ? TILE_KEY_HINTS : KEY_HINTS} />
      <p class="edit-unseen" role="status">
        {board.status}
      </p>
    </>
  );
}

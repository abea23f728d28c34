// The tools, by mouse, pen and touch.

import type { Point } from 'turnwise';
import { distanceIn } from '../../draw/wrap.ts';
import type { Drag, Press } from '../../input/pointers.ts';
import { type Path, samePath } from '../data.ts';
import type { Board } from './board.ts';
import { paintByDrag } from './paint.ts';
import { type Item, moved, snap } from './shapes.ts';

/** CSS pixels within which a press takes a handle or an item. */
export const REACH = 10;
const FINGER_REACH = 20;

/** A drag that changes the selected item, as one undo step. `change` is given how far the pointer has gone. */
function reshaping({ edits }: Board, press: Press, change: (by: Point) => void): Drag {
  return {
    move: ({ x, y }) => change({ x: x - press.at.x, y: y - press.at.y }),
    end: () => edits.flush(),
    cancel: () => edits.abandon(press),
  };
}

function takeHandle(board: Board, press: Press, reach: number): Drag | undefined {
  const { handles, item, stage } = board;
  const gapTo = (point: Point): number => distanceIn(stage.world.scene, point, press.at);
  const gaps = handles.map(({ at }) => gapTo(at));
  const index = gaps.indexOf(Math.min(...gaps));
  // A small circle lies wholly within reach of its handle, and must still be movable.
  const isNearerCentre = item?.shape === 'circle' && gapTo(item) < gaps[index];
  if (index < 0 || gaps[index] > reach * stage.pixel || isNearerCentre) return undefined;
  const handle = handles[index];
  board.handle = index;
  board.edits.refresh();
  return reshaping(board, press, ({ x, y }) => board.pull(handle, { x: handle.at.x + x, y: handle.at.y + y }, press));
}

function takeItem(board: Board, press: Press, path: Path): Drag {
  board.select(path);
  const item = board.item as Item;
  return reshaping(board, press, (by) => board.reshape(moved(item, by, board.stage.pixel), press));
}

function draw(board: Board, { at }: Press, reach: number): Drag {
  const { pixel } = board.stage;
  if (board.tool === 'polygon') return { end: (to = at) => board.addCorner(to, reach) };
  const sketch = (to?: Point): Item => board.sketch(snap(at, pixel), to && snap(to, pixel));
  return {
    move: (to) => (board.preview = sketch(to)),
    cancel: () => (board.preview = undefined),
    end(to): void {
      board.preview = undefined;
      board.place(sketch(to));
    },
  };
}

/** Takes every plain press while a tool is in hand. */
export function press(board: Board, pressed: Press): Drag | undefined {
  const { tool, selection } = board;
  if (!tool || pressed.down.button !== 0) return undefined;
  if (tool === 'tiles') return paintByDrag(board, pressed);
  const reach = pressed.isFinger ? FINGER_REACH : REACH;
  const held = takeHandle(board, pressed, reach);
  if (held) return held;
  const path = board.corners.placed.length === 0 ? board.itemAt(pressed.at, reach) : undefined;
  // A drawing tool may start inside or beside an obstacle, so it moves only what is selected and right under it.
  const under = selection && board.itemAt(pressed.at, 0);
  const isTaken =
    tool === 'select' || (tool === 'agent' && path?.[0] === 'species') || (under && samePath(under, selection));
  if (path && isTaken) return takeItem(board, pressed, path);
  return tool === 'select' ? { end: () => board.select(undefined) } : draw(board, pressed, reach);
}

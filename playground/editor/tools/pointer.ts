// The tools, by mouse, pen and touch.

import type { Point } from 'turnwise';
import { distance } from '../../draw/outline.ts';
import { type Drag, follow } from '../../input/pointers.ts';
import { type Path, samePath } from '../data.ts';
import type { Board } from './board.ts';
import { type Item, moved, snap } from './shapes.ts';

/** CSS pixels within which a press takes a handle or an agent. */
export const REACH = 10;
const TOUCH_REACH = 20;

function takeHandle(board: Board, down: PointerEvent, at: Point, reach: number): Drag | undefined {
  const { handles, item } = board;
  const gaps = handles.map((handle) => distance(handle.at, at));
  const index = gaps.indexOf(Math.min(...gaps));
  // A small circle lies wholly within reach of its handle, and must still be movable.
  const isNearerCentre = item?.shape === 'circle' && distance(item, at) < gaps[index];
  if (index < 0 || gaps[index] > reach * board.stage.pixel || isNearerCentre) return undefined;
  const handle = handles[index];
  board.handle = index;
  board.edits.refresh();
  const pull = ({ x, y }: Point): void =>
    board.pull(handle, { x: handle.at.x + x - at.x, y: handle.at.y + y - at.y }, down);
  return follow(down, pull, () => board.edits.flush());
}

function takeItem(board: Board, down: PointerEvent, at: Point, path: Path): Drag {
  board.select(path);
  const item = board.item as Item;
  const move = ({ x, y }: Point): void =>
    board.reshape(moved(item, { x: x - at.x, y: y - at.y }, board.stage.pixel), down);
  return follow(down, move, () => board.edits.flush());
}

function draw(board: Board, down: PointerEvent, at: Point, reach: number): Drag {
  const from = snap(at, board.stage.pixel);
  const isPolygon = board.tool === 'polygon';
  const sketch = (to?: Point): Item => board.sketch(from, to && snap(to, board.stage.pixel));
  return follow(
    down,
    (to) => {
      if (!isPolygon) board.preview = sketch(to);
    },
    (to, cancelled) => {
      board.preview = undefined;
      if (cancelled) return;
      if (isPolygon) board.addCorner(snap(to ?? at, board.stage.pixel), reach);
      else board.place(sketch(to));
    },
  );
}

/** Takes a press that a tool has a use for, and leaves the rest to the camera. */
export function press(board: Board, down: PointerEvent, at: Point): Drag | undefined {
  const { tool, selection } = board;
  if (!tool || down.button !== 0 || !down.isPrimary) return undefined;
  const reach = down.pointerType === 'touch' ? TOUCH_REACH : REACH;
  const held = takeHandle(board, down, at, reach);
  if (held) return held;
  const path = board.corners.length === 0 ? board.itemAt(at, reach) : undefined;
  // A drawing tool may start inside an obstacle, so it moves only what is already selected.
  const isTaken =
    path &&
    (tool === 'select' || (tool === 'agent' && path[0] === 'species') || (selection && samePath(path, selection)));
  if (isTaken) return takeItem(board, down, at, path);
  if (tool !== 'select') return draw(board, down, at, reach);
  board.select(undefined);
  return undefined;
}

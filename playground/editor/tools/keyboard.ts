// The tools, by keyboard.
import type { Point } from 'turnwise';
import { imageNear, middleOf } from '../../draw/wrap.ts';
import { ARROWS } from '../../input/keys.ts';
import { cellUnder } from '../../tiles/stroke.ts';
import { samePath } from '../data.ts';
import type { Board } from './board.ts';
import { paintAt } from './paint.ts';
import { REACH } from './pointer.ts';
import { moved, pathsOf, snap, titleOf } from './shapes.ts';

export const KEY_HINTS = {
  Arrows: 'Move the cursor or the selection; finely with Shift',
  Enter: 'Place or select at the cursor',
  I: 'Select the next item',
  H: 'Take its next handle, to resize or turn it',
  Delete: 'Remove the item, or the corner in hand',
  Esc: 'Let go',
};

export const TILE_KEY_HINTS = {
  Arrows: 'Move the cursor by a tile; with Shift, paint on the way',
  Enter: 'Paint the tile at the cursor',
};

/** CSS pixels. The coarse step is beyond `REACH`, so that one step makes a new corner. */
const STEP = 12;
const FINE_STEP = 2;

/** The keyboard's cursor, which starts in the middle of the picture. */
export function cursorOf(board: Board): Point {
  const { view, frame } = board.stage;
  const { x, y, width, height } = frame.getBoundingClientRect();
  board.cursor ??= view.toWorld({ x: x + width / 2, y: y + height / 2 });
  // Rounding could move it to another tile.
  return board.tool === 'tiles' ? board.cursor : snap(board.cursor, board.stage.pixel);
}

function nudge(board: Board, direction: Point, length: number): void {
  const { item, heldHandle, keyRun } = board;
  const { scene } = board.stage.world;
  const by = { x: direction.x * length, y: direction.y * length };
  const shift = ({ x, y }: Point): Point => ({ x: x + by.x, y: y + by.y });
  if (heldHandle) board.pull(heldHandle, shift(heldHandle.at), keyRun);
  else if (item) board.reshape(moved(item, by, board.stage.pixel), keyRun);
  else board.cursor = imageNear(scene, shift(cursorOf(board)), middleOf(scene));
}

function enter(board: Board): void {
  if (board.selection) board.select(undefined);
  else if (board.tool === 'select') board.select(board.itemAt(cursorOf(board), REACH));
  else if (board.tool === 'polygon') board.addCorner(cursorOf(board), FINE_STEP / 2);
  else board.place(board.sketch(cursorOf(board)));
}

function nextItem(board: Board, direction: number): void {
  const { selection, edits } = board;
  const paths = pathsOf(edits.scene);
  const index = selection ? paths.findIndex((path) => samePath(path, selection)) + direction : Math.min(direction, 0);
  board.select(paths.at(index % paths.length));
}

/** After the last handle comes the whole item again. */
function nextHandle(board: Board, direction: number): void {
  const { length } = board.handles;
  const next = ((board.handle ?? length) + direction + length + 1) % (length + 1);
  board.handle = next < length ? next : undefined;
}

function remove(board: Board): void {
  if (board.corners.canUndo) board.corners.undo();
  else if (board.spareCorner !== undefined) board.removeCorner();
  else board.remove();
}

/** A run of keys that paint is one undo step. */
function pressTileKey(board: Board, { key, shiftKey }: KeyboardEvent): boolean {
  const { scene } = board.stage.world;
  const isArrow = Object.hasOwn(ARROWS, key);
  if (!scene.tiles || !(isArrow || key === 'Enter')) return false;
  if (!isArrow || !shiftKey) board.keyRun = {};
  const { size } = scene.tiles;
  const by = isArrow ? ARROWS[key] : { x: 0, y: 0 };
  const from = cursorOf(board);
  const [x, y] = (['x', 'y'] as const).map((axis) => (Math.floor(from[axis] / size) + by[axis] + 0.5) * size);
  const to = imageNear(scene, { x, y }, middleOf(scene));
  // The cursor may come back to the map, but does not leave it.
  board.cursor = cellUnder(scene, to) || !cellUnder(scene, from) ? to : from;
  if (!isArrow || shiftKey) for (const point of [from, board.cursor]) paintAt(board, point);
  return true;
}

/** Acts on a key, and returns whether it had a use for it. */
export function pressKey(board: Board, event: KeyboardEvent): boolean {
  if (board.tool === 'tiles') return pressTileKey(board, event);
  const { key, shiftKey } = event;
  if (Object.hasOwn(ARROWS, key)) {
    nudge(board, ARROWS[key], (shiftKey ? FINE_STEP : STEP) * board.stage.pixel);
    return true;
  }
  board.keyRun = {};
  if (key === 'Enter') enter(board);
  else if (key.toLowerCase() === 'i') nextItem(board, shiftKey ? -1 : 1);
  else if (key.toLowerCase() === 'h') nextHandle(board, shiftKey ? -1 : 1);
  else if (key === 'Delete' || key === 'Backspace') remove(board);
  else if (key === 'Escape' && board.corners.canUndo) board.corners.clear();
  else if (key === 'Escape' && board.selection) board.select(board.heldHandle && board.selection);
  else return false;
  const { item, selection, heldHandle, corners } = board;
  const idle = corners.canUndo ? `Corner ${corners.placed.length} placed` : 'Nothing selected';
  board.status = item && selection ? `${titleOf(item, selection)} ${heldHandle?.name ?? 'selected'}` : idle;
  board.edits.refresh();
  return true;
}

import { onKey } from '../../input/keys.ts';
import type { Board } from './board.ts';
import { drawBoard } from './draw.ts';
import { cursorOf, pressKey } from './keyboard.ts';
import { press } from './pointer.ts';

/** Gives the tools their share of the picture: its presses, its keys and its drawing, while one is in hand. */
export function connectTools(board: Board): void {
  const { stage, edits } = board;
  const { frame } = stage;
  stage.onDraw(
    (pen) => board.tool && drawBoard(pen, board, frame.matches(':focus-visible') ? cursorOf(board) : undefined),
  );
  stage.pointers.set('tool', {
    press: (pressed) => press(board, pressed),
    hover: (at) => (board.cursor = at ?? board.cursor),
  });
  onKey('tool', (name, event) => {
    if (!board.tool || name.startsWith('Ctrl+')) return false;
    if (pressKey(board, event)) return true;
    if (name !== 'Esc' || event.target !== frame) return false;
    edits.focusOn([board.tool], 'tool');
    return true;
  });
  stage.on('tool', () => frame.setAttribute('aria-describedby', board.tool ? 'edit-keys' : 'aim-keys'));
}

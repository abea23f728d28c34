import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useOn, useRefresh } from '../../ui/hooks.ts';
import { idOf } from '../edits.ts';
import { BOARD, type Board } from './board.ts';
import { drawBoard } from './draw.ts';
import { cursorOf, pressKey } from './keyboard.ts';
import { press } from './pointer.ts';

/** Above the page's own gestures and the inspector, and below the camera's pan and pinch. */
const PRIORITY = 100;

function connect(board: Board, surface: HTMLElement): void {
  const { stage } = board.edits;
  stage.onDraw((pen) => {
    if (board.tool) drawBoard(pen, board, surface.matches(':focus-visible') ? cursorOf(board) : undefined);
  });
  stage.pointers.add(PRIORITY, (down, at) => {
    if (!board.tool) return undefined;
    // First, so that a half-typed field is committed to the item that it was typed for.
    surface.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    const drag = press(board, down, at);
    // Or the press would go on to take the focus away again.
    if (drag) down.preventDefault();
    return drag;
  });
  stage.frame.addEventListener('pointermove', (event) => {
    if (board.tool) board.cursor = stage.view.toWorld(event);
  });
}

/** Connects the tools to the picture, and lies over it to take their keys. */
export function Surface({ board }: { board: Board }): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => connect(board, surface.current as HTMLElement), []);
  useOn('tool', useRefresh());

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!pressKey(board, event)) {
      if (event.key !== 'Escape') return;
      board.edits.focusOn([board.tool ?? ''], 'tool');
    }
    event.preventDefault();
    event.stopPropagation();
  }
  const names = { id: idOf(BOARD, 'surface'), 'aria-label': 'Editing on the picture', 'aria-describedby': 'edit-keys' };
  return (
    <div
      ref={surface}
      class="edit-surface"
      role="application"
      {...names}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, and so needs the focus
      tabIndex={0}
      hidden={!board.tool}
      onKeyDown={onKeyDown}
    />
  );
}

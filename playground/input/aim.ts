import type { Point } from 'turnwise';
import { palette } from '../draw/theme.ts';
import type { Stage } from '../stage.ts';
import { wasClicked } from './clicks.ts';
import { ARROWS, onKey } from './keys.ts';

/** Presses of an arrow key that cross the picture. */
const STRIDES = 40;
/** CSS pixels. */
const RING_RADIUS = 11;
/** No real pointer has a negative id but -1. */
const POINTER_ID = -2;

/**
 * A pointer for the keyboard. With the focus on the picture, the arrows move it and Enter is its button.
 * It sends ordinary pointer events, so every gesture works with it. It stands aside unless `isWanted`.
 */
export function attachAim(stage: Stage, isWanted: () => boolean): void {
  const { frame } = stage;
  frame.tabIndex = 0;
  /** As shares of the picture. */
  const place = { x: 0.5, y: 0.5 };
  let shown = false;
  let held = false;

  function onPage(): Point {
    const box = frame.getBoundingClientRect();
    return { x: box.x + place.x * box.width, y: box.y + place.y * box.height };
  }
  function send(type: string, ctrlKey = false): void {
    const { x: clientX, y: clientY } = onPage();
    const state = { clientX, clientY, ctrlKey, buttons: Number(held), pointerId: POINTER_ID, isPrimary: true };
    frame.dispatchEvent(new PointerEvent(type, { ...state, bubbles: true, cancelable: true }));
  }
  function release(): void {
    if (!held) return;
    held = false;
    send('pointerup');
  }

  onKey('picture', (_name, event) => {
    if (event.target !== frame || !isWanted()) return false;
    const move = event.shiftKey && !held ? undefined : ARROWS[event.key];
    if (!move && event.key !== 'Enter') return false;
    shown = true;
    if (move) {
      place.x = Math.min(Math.max(place.x + move.x / STRIDES, 0), 1);
      place.y = Math.min(Math.max(place.y + move.y / STRIDES, 0), 1);
      send('pointermove');
    } else if (!held) {
      held = true;
      send('pointerdown', event.shiftKey || event.ctrlKey || event.metaKey);
    }
    return true;
  });
  frame.addEventListener('keyup', (event) => event.key === 'Enter' && release());
  frame.addEventListener('focus', () => (shown = !wasClicked(frame)));
  frame.addEventListener('pointerdown', (event) => (shown &&= !event.isTrusted));
  frame.addEventListener('blur', () => {
    release();
    shown = false;
  });
  stage.onDraw((pen) => {
    if (!shown || !isWanted()) return;
    const at = stage.view.toWorld(onPage());
    pen.circle(at, RING_RADIUS * pen.pixel, { stroke: palette().ground, width: 6 });
    pen.circle(at, RING_RADIUS * pen.pixel, { stroke: palette().ink, width: 2 });
    pen.circle(at, 2 * pen.pixel, { fill: palette().ink });
  });
}

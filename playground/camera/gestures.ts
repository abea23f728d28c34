import type { Point } from 'turnwise';
import { type Drag, replay } from '../input/pointers.ts';
import type { Stage } from '../stage.ts';
import { pan, zoom } from './moves.ts';

export const PAN_TOOL = 'pan';
/** Above every tool, since two fingers and the middle button work in all of them. */
const PRIORITY = 1000;
const MIDDLE_BUTTON = 1;
/** Pixels of scrolling that double the zoom. A trackpad's pinch comes as far smaller scrolls, with Ctrl. */
const WHEEL_DOUBLING = 300;
const PINCH_DOUBLING = 70;
/** Pixels in each of a wheel event's units: pixels, lines and pages. */
const WHEEL_UNITS = [1, 33, 400];

function spread(points: Point[]): { middle: Point; gap: number } {
  const [a, b = a] = points;
  return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, gap: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** The wheel, a drag with the middle button or the Pan tool, and two fingers. */
export function listenForGestures(stage: Stage): void {
  const pointers = new Map<number, Point>();
  /** The last event of a lone finger, which is the page's until a second joins it. */
  let lone: PointerEvent | undefined;
  let isPinch = false;

  function forget({ pointerId }: PointerEvent): void {
    if (pointerId === lone?.pointerId) lone = undefined;
  }

  const drag: Drag = {
    move({ pointerId, x, y }): void {
      const before = spread([...pointers.values()]);
      pointers.set(pointerId, { x, y });
      const { middle, gap } = spread([...pointers.values()]);
      // A pinch never holds quite still, and must not shake off the followed agent.
      const isPinned = stage.view.camera.follow && stage.tool !== PAN_TOOL && isPinch;
      if (!isPinned) pan(stage, middle.x - before.middle.x, middle.y - before.middle.y);
      if (gap > 0 && before.gap > 0) zoom(stage, gap / before.gap, middle);
    },
    up: ({ pointerId }): void => void pointers.delete(pointerId),
  };

  stage.pointers.add(PRIORITY, (down) => {
    const isFinger = down.pointerType === 'touch' && !stage.isArcade;
    const first = isFinger && lone?.pointerId !== down.pointerId ? lone : undefined;
    const joins = isFinger && (first !== undefined || pointers.size > 0);
    if (!joins && down.button !== MIDDLE_BUTTON && !(stage.tool === PAN_TOOL && down.button === 0)) {
      if (isFinger) lone = down;
      return undefined;
    }
    // Or the middle button would start the browser's own scrolling.
    down.preventDefault();
    isPinch = joins;
    pointers.set(down.pointerId, { x: down.x, y: down.y });
    if (first) {
      // The page takes back whatever the first finger began, and that finger presses afresh, now as half of a pinch.
      replay(stage.frame, first, 'pointercancel');
      replay(stage.frame, first, 'pointerdown');
    }
    return drag;
  });
  stage.frame.addEventListener('pointermove', (event) => {
    if (event.pointerId === lone?.pointerId) lone = event;
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    addEventListener(type, forget, { capture: true });
  }

  stage.frame.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const doublings =
        (event.deltaY * WHEEL_UNITS[event.deltaMode]) / (event.ctrlKey ? PINCH_DOUBLING : WHEEL_DOUBLING);
      zoom(stage, 2 ** -doublings, event);
    },
    { passive: false },
  );
}

import type { Point } from 'turnwise';

/** What follows a press. `up` also comes when the browser cancels the pointer. */
export type Drag = {
  move?(event: PointerEvent, at: Point): void;
  up?(event: PointerEvent, at: Point): void;
};
export type PressHandler = (down: PointerEvent, at: Point) => Drag | undefined;

/** CSS pixels that a press may wander before it is a drag. */
const DRAG_SLOP = 4;

/** A drag that ignores a trembling click. `end` is told where it went, if anywhere, and how it ended. */
export function follow(
  down: PointerEvent,
  move: (at: Point, event: PointerEvent) => void,
  end: (at: Point | undefined, cancelled: boolean, event: PointerEvent) => void,
  slop = DRAG_SLOP,
): Drag {
  let last: Point | undefined;
  return {
    move(event, at) {
      if (!last && Math.hypot(event.x - down.x, event.y - down.y) < slop) return;
      last = at;
      move(at, event);
    },
    up: (event) => end(last, event.type === 'pointercancel', event),
  };
}

/** Sends a copy of a pointer event that was held back, with its own time, so that a hold counts from the real press. */
export function replay(element: HTMLElement, event: PointerEvent, type = event.type): void {
  const copy = new PointerEvent(type, event);
  element.dispatchEvent(Object.defineProperty(copy, 'timeStamp', { value: event.timeStamp }));
}

/** Offers each press on an element to its handlers, highest priority first. The one that accepts gets the drag. */
export class Pointers {
  readonly #handlers: { priority: number; handler: PressHandler }[] = [];
  readonly #drags = new Map<number, Drag>();

  constructor(element: HTMLElement, toWorld: (client: Point) => Point) {
    const release = (event: PointerEvent): void => {
      const drag = this.#drags.get(event.pointerId);
      this.#drags.delete(event.pointerId);
      drag?.up?.(event, toWorld(event));
    };
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('pointerdown', (event) => {
      release(event);
      for (const { handler } of this.#handlers) {
        const drag = handler(event, toWorld(event));
        if (!drag) continue;
        this.#drags.set(event.pointerId, drag);
        if (event.isTrusted) element.setPointerCapture(event.pointerId);
        return;
      }
    });
    element.addEventListener('pointermove', (event) => {
      // A release can go missing, as when a Mac takes ctrl+click for a menu.
      if (event.buttons === 0) release(event);
      this.#drags.get(event.pointerId)?.move?.(event, toWorld(event));
    });
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      element.addEventListener(type, release);
    }
  }

  add(priority: number, handler: PressHandler): void {
    this.#handlers.push({ priority, handler });
    this.#handlers.sort((a, b) => b.priority - a.priority);
  }
}

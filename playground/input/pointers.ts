import type { Point } from 'turnwise';

/** What follows a press. `up` also comes when the browser cancels the pointer. */
export type Drag = {
  move?(event: PointerEvent, at: Point): void;
  up?(event: PointerEvent, at: Point): void;
};
export type PressHandler = (down: PointerEvent, at: Point) => Drag | undefined;

/** Offers each press on an element to its handlers, highest priority first. The one that accepts gets the drag. */
export class Pointers {
  #handlers: { priority: number; handler: PressHandler }[] = [];
  readonly #drags = new Map<number, Drag>();

  constructor(element: HTMLElement, toWorld: (client: Point) => Point) {
    const release = (event: PointerEvent): void => {
      const drag = this.#drags.get(event.pointerId);
      this.#drags.delete(event.pointerId);
      drag?.up?.(event, toWorld(event));
    };
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('pointerdown', (event) => {
      if (event.target instanceof Element && event.target.closest('button, a, input, select, label')) return;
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

  add(priority: number, handler: PressHandler): () => void {
    const entry = { priority, handler };
    this.#handlers = [...this.#handlers, entry].sort((a, b) => b.priority - a.priority);
    return () => {
      this.#handlers = this.#handlers.filter((other) => other !== entry);
    };
  }
}

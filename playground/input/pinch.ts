import type { Point } from 'turnwise';
import { distance } from '../draw/outline.ts';

/** The fingers' middle moved from `from` to `to`, in client coordinates, and their gap grew by `factor`. */
export type PinchHandler = (from: Point, to: Point, factor: number) => void;

/** The fingers on the picture. From when a second lands until the last lifts, they are a pinch and nothing else. */
export class Pinch {
  isOn = false;
  handler: PinchHandler | undefined;
  readonly #fingers = new Map<number, Point>();

  add({ pointerId, isPrimary, x, y }: PointerEvent): void {
    // No other finger is down then, whatever releases went missing.
    if (isPrimary) this.#fingers.clear();
    this.#fingers.set(pointerId, { x, y });
    this.isOn = this.#fingers.size > 1;
  }

  move({ pointerId, x, y }: PointerEvent): void {
    if (!this.#fingers.has(pointerId)) return;
    const before = this.#spread();
    this.#fingers.set(pointerId, { x, y });
    const { middle, gap } = this.#spread();
    if (this.isOn) this.handler?.(before.middle, middle, gap > 0 && before.gap > 0 ? gap / before.gap : 1);
  }

  remove({ pointerId }: PointerEvent): void {
    this.#fingers.delete(pointerId);
    this.isOn &&= this.#fingers.size > 0;
  }

  #spread(): { middle: Point; gap: number } {
    const [a, b = a] = this.#fingers.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, gap: distance(a, b) };
  }
}

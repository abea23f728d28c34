import type { Point } from '../../steer/index.ts';

/** By their codes. */
const AXES = [undefined, 'x', 'y'] as const;

/**
 * By slot: for an agent that has been put along one axis since the last step, the other.
 * Writing x and then y adds an entry and removes it, which in a Map would double the cost of moving an agent.
 */
export class GlidingAxes {
  size = 0;
  #codes = new Uint8Array(0);

  get(slot: number): keyof Point | undefined {
    return slot < this.#codes.length ? AXES[this.#codes[slot]] : undefined;
  }

  set(slot: number, axis: keyof Point): void {
    if (slot >= this.#codes.length) {
      const codes = new Uint8Array(2 * slot + 1);
      codes.set(this.#codes);
      this.#codes = codes;
    }
    if (this.#codes[slot] === 0) this.size++;
    this.#codes[slot] = axis === 'x' ? 1 : 2;
  }

  delete(slot: number): void {
    if (!this.get(slot)) return;
    this.#codes[slot] = 0;
    this.size--;
  }

  clear(): void {
    if (this.size > 0) this.#codes.fill(0);
    this.size = 0;
  }

  *[Symbol.iterator](): Generator<[slot: number, axis: keyof Point]> {
    for (let slot = 0; this.size > 0 && slot < this.#codes.length; slot++) {
      const axis = AXES[this.#codes[slot]];
      if (axis) yield [slot, axis];
    }
  }
}

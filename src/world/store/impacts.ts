/** An agent that ran into another in the last step. `time` is the share of the step that had passed. */
export interface Impact {
  readonly slot: number;
  /** The index of its species. */
  readonly otherSpecies: number;
  readonly otherSlot: number;
  readonly time: number;
}

const NUMBERS_EACH = 4;

/** One species' impacts in the order of their times. They are kept as bare numbers, so that a step makes no garbage. */
export class Impacts {
  readonly #numbers: number[] = [];
  #end = 0;

  clear(): void {
    this.#end = 0;
  }

  add(slot: number, otherSpecies: number, otherSlot: number, time: number): void {
    const numbers = this.#numbers;
    numbers[this.#end++] = slot;
    numbers[this.#end++] = otherSpecies;
    numbers[this.#end++] = otherSlot;
    numbers[this.#end++] = time;
  }

  *[Symbol.iterator](): Generator<Impact> {
    const numbers = this.#numbers;
    for (let at = 0; at < this.#end; at += NUMBERS_EACH) {
      yield { slot: numbers[at], otherSpecies: numbers[at + 1], otherSlot: numbers[at + 2], time: numbers[at + 3] };
    }
  }
}

const MOST_STEPS = 200;

/** A value with undo and redo. */
export class History<Value> {
  #values: Value[];
  #present = 0;
  #gesture: unknown;

  constructor(first: Value) {
    this.#values = [first];
  }

  /** The value this many steps from the present one: -1 is what an undo would bring back. */
  at(steps: number): Value | undefined {
    return this.#values[this.#present + steps];
  }

  /** Values pushed in a row with the same `gesture` are one step. */
  push(value: Value, gesture?: unknown): void {
    const isNewStep = gesture === undefined || gesture !== this.#gesture;
    this.#values = [...this.#values.slice(0, this.#present + Number(isNewStep)).slice(-MOST_STEPS), value];
    this.#present = this.#values.length - 1;
    this.#gesture = gesture;
  }

  move(steps: number): void {
    this.#present += steps;
    this.#gesture = undefined;
  }
}

const MOST_STEPS = 200;

/** A value with undo and redo. */
export class History<Value> {
  #values: Value[];
  #present = 0;
  /** The gesture that made the present value, and all that there was before it began. */
  #last: { gesture: unknown; values: Value[]; present: number } | undefined;

  constructor(first: Value) {
    this.#values = [first];
  }

  /** The value this many steps from the present one: -1 is what an undo would bring back. */
  at(steps: number): Value | undefined {
    return this.#values[this.#present + steps];
  }

  isFrom(gesture: unknown): boolean {
    return gesture !== undefined && gesture === this.#last?.gesture;
  }

  /** Values pushed in a row with the same `gesture` are one step. */
  push(value: Value, gesture?: unknown): void {
    const isNewStep = !this.isFrom(gesture);
    if (isNewStep) this.#last = { gesture, values: this.#values, present: this.#present };
    this.#values = [...this.#values.slice(0, this.#present + Number(isNewStep)).slice(-MOST_STEPS), value];
    this.#present = this.#values.length - 1;
  }

  move(steps: number): void {
    this.#present += steps;
    this.#last = undefined;
  }

  /** Forgets the step just pushed. What could be redone before it can be again. */
  retract(): void {
    if (this.#last) ({ values: this.#values, present: this.#present } = this.#last);
    this.#last = undefined;
  }
}

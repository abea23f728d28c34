const MOST_STEPS = 200;

/** A value with undo and redo. */
export class History<Value> {
  #past: Value[] = [];
  #future: Value[] = [];
  #present: Value;
  #gesture: unknown;

  constructor(first: Value) {
    this.#present = first;
  }

  get present(): Value {
    return this.#present;
  }

  get previous(): Value | undefined {
    return this.#past.at(-1);
  }

  get next(): Value | undefined {
    return this.#future.at(-1);
  }

  /** Values pushed in a row with the same `gesture` are one step. */
  push(value: Value, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.#gesture)
      this.#past = [...this.#past, this.#present].slice(-MOST_STEPS);
    this.#future = [];
    this.#present = value;
    this.#gesture = gesture;
  }

  back(): void {
    this.#move(this.#past, this.#future);
  }

  forward(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: Value[], to: Value[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.#present);
    this.#present = value;
    this.#gesture = undefined;
  }
}

// A scene's numbers lie in a uniform buffer, so that a shader's text holds only the shape of its rules.

const PARTS = 4;

export class Numbers {
  readonly #values: number[] = [];
  readonly #places = new Map<string, number>();

  /** Whole vectors long, as the shader declares them. */
  get values(): Float32Array<ArrayBuffer> {
    const padded = new Float32Array(Math.max(Math.ceil(this.#values.length / PARTS), 1) * PARTS);
    padded.set(this.#values);
    return padded;
  }

  /** The place of the first of some numbers, which `numberAt` takes. Those with the same name share a place. */
  table(values: readonly number[], name = `${this.#values.length}`): string {
    if (!this.#places.has(name)) this.#places.set(name, this.#values.push(...values) - values.length);
    return `${this.#places.get(name)}u`;
  }

  /** An f32. It is never a constant to the compiler, which would refuse one that overflows or divides by zero. */
  of(value: number, name?: string): string {
    const place = Number.parseInt(this.table([value], name), 10);
    return `numbers[${Math.floor(place / PARTS)}][${place % PARTS}]`;
  }
}

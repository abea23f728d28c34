// What has been compiled, by its code. That holds none of a scene's numbers, so scenes of one shape share an entry.

/** Enough for a page that switches between scenes, or a sweep whose points differ in shape. */
const MOST_KEPT = 64;

export class CodeCache<Compiled> {
  /** The last to be used come last. */
  readonly #kept = new Map<string, Compiled>();

  get(code: string, compile: () => Compiled): Compiled {
    const compiled = this.#kept.get(code) ?? compile();
    this.#kept.delete(code);
    this.#kept.set(code, compiled);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value as string);
    return compiled;
  }
}

/** Errors from users' code, held back so that one bad callback does not cost the others their turn. */
export class Faults {
  #first: { message: string; cause: unknown } | undefined;
  #count = 0;

  /** `what` names the code that threw, as the start of a sentence. */
  add(what: string, cause: unknown): void {
    this.#count++;
    const reason = cause instanceof Error ? cause.message : typeof cause === 'string' ? cause : 'see the cause';
    this.#first ??= { message: `${what} threw: ${reason}`, cause };
  }

  throwFirst(): void {
    if (!this.#first) return;
    const { message, cause } = this.#first;
    throw new Error(this.#count > 1 ? `${message} (The first of ${this.#count} errors.)` : message, { cause });
  }

  clear(): void {
    this.#first = undefined;
    this.#count = 0;
  }
}

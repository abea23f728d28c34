import { onKey } from './keys.ts';

/** Which of a game's actions are held down. A tap too short to span a step still counts once. */
export class HeldKeys<Action extends string> {
  readonly #actions: ReadonlyMap<string, Action>;
  readonly #held = new Set<string>();
  readonly #tapped = new Set<string>();

  /** `actions` maps each `KeyboardEvent.code` to its action. */
  constructor(actions: Record<string, Action>, onPress: () => void, signal: AbortSignal) {
    this.#actions = new Map(Object.entries(actions));
    const press = (_name: string, { code, ctrlKey, metaKey, repeat }: KeyboardEvent): boolean => {
      if (!this.#actions.has(code) || ctrlKey || metaKey) return false;
      if (!repeat) onPress();
      this.#held.add(code);
      this.#tapped.add(code);
      return true;
    };
    onKey('page', press, signal);
    addEventListener('keyup', ({ code }) => this.#held.delete(code), { signal });
    // A key let go in another window sends no event here.
    addEventListener('blur', () => this.#held.clear(), { signal });
  }

  /** The actions held now, or tapped since the last call. */
  take(): Set<Action | undefined> {
    const codes = [...this.#held, ...this.#tapped];
    this.#tapped.clear();
    return new Set(codes.map((code) => this.#actions.get(code)));
  }
}

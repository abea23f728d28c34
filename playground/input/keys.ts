import type { Point } from 'turnwise';

/** The way that each arrow key points. */
export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const TEXT_ENTRY = 'textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file])';
const WORKED_BY_SPACE = 'button, summary, input[type=checkbox], input[type=radio], input[type=file]';
const WORKED_BY_ARROWS = 'select, input, [role=tab]';

/** A control that was merely clicked keeps the focus, but the person's next key is not meant for it. */
let clicked: Element | undefined;
addEventListener('pointerdown', ({ target }) => (clicked = target instanceof Element ? target : undefined), true);
addEventListener('keydown', ({ key }) => (clicked = key === 'Tab' ? undefined : clicked), true);

/** Whether a key belongs to the control that has the focus, and so is no shortcut. */
export function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches(TEXT_ENTRY)) return true;
  if (key.startsWith('Arrow')) return target.matches(WORKED_BY_ARROWS);
  if (key === ' ') return target.matches(WORKED_BY_SPACE) && !target.contains(clicked ?? null);
  return target.matches('select') && /^\w$/.test(key);
}

export const isTyping = ({ target }: KeyboardEvent): boolean => target instanceof Element && target.matches(TEXT_ENTRY);

/** Which actions are held down. A tap too short to span a step still counts once. */
export class Keys<Action extends string> {
  readonly #actions: ReadonlyMap<string, Action>;
  readonly #held = new Set<string>();
  readonly #tapped = new Set<string>();

  /** `actions` maps each `KeyboardEvent.code` to its action. */
  constructor(actions: Record<string, Action>, onPress: (action: Action) => void, signal: AbortSignal) {
    this.#actions = new Map(Object.entries(actions));
    addEventListener(
      'keydown',
      (event) => {
        const action = this.#actions.get(event.code);
        if (!action || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
        event.preventDefault();
        if (!event.repeat) onPress(action);
        this.#held.add(event.code);
        this.#tapped.add(event.code);
      },
      { signal, capture: true },
    );
    addEventListener(
      'keyup',
      (event) => {
        // A focused button is pressed when Space comes up.
        if (this.#held.delete(event.code)) event.preventDefault();
      },
      { signal },
    );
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

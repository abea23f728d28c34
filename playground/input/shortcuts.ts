// The shortcuts that hold on every page. They get the keys that nothing else has a use for.
import { useLayoutEffect } from 'preact/hooks';
import { onKey } from './keys.ts';

type Shortcut = {
  /** As a person reads them, such as "P", "Esc" or "Ctrl+Shift+Z". */
  keys: string[];
  act(event: KeyboardEvent): void;
  applies?(event: KeyboardEvent): boolean;
};

const shortcuts = new Set<Shortcut>();

onKey('shortcuts', (name, event) => {
  const matches = [...shortcuts].filter(({ keys, applies }) => keys.includes(name) && applies?.(event) !== false);
  for (const { act } of matches) act(event);
  return matches.length > 0;
});

/** A shortcut for as long as the component is on the page, hidden or not. */
export function useShortcut(keys: string[], act: Shortcut['act'], applies?: Shortcut['applies']): void {
  useLayoutEffect(() => {
    const shortcut = { keys, act, applies };
    shortcuts.add(shortcut);
    return () => shortcuts.delete(shortcut);
  });
}

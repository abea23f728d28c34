// The page's keyboard shortcuts, behind one listener.
import { useLayoutEffect } from 'preact/hooks';
import { isForControl, isTyping } from './keys.ts';

type Shortcut = {
  /** As a person reads them, such as "P", "Esc" or "Ctrl+Shift+Z". */
  keys: string[];
  act(event: KeyboardEvent): void;
  applies?(event: KeyboardEvent): boolean;
};

const KEY_NAMES: Record<string, string> = { ' ': 'Space', Escape: 'Esc', '-': '−' };
const shortcuts = new Set<Shortcut>();

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

addEventListener('keydown', (event) => {
  const isTaken = event.ctrlKey || event.metaKey ? isTyping(event) : isForControl(event);
  if (event.defaultPrevented || event.altKey || isTaken) return;
  for (const { keys, act, applies } of shortcuts) {
    if (!keys.includes(nameOf(event)) || applies?.(event) === false) continue;
    event.preventDefault();
    act(event);
  }
});

/** A shortcut for as long as the component is on the page, hidden or not. It gives way to the focused control. */
export function useShortcut(keys: string[], act: Shortcut['act'], applies?: Shortcut['applies']): void {
  useLayoutEffect(() => {
    const shortcut = { keys, act, applies };
    shortcuts.add(shortcut);
    return () => shortcuts.delete(shortcut);
  });
}

import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { nameOf, revisitOf } from '../input/keys.ts';
import type { Props } from './controls.tsx';
import { useRefresh } from './hooks.ts';

export type TextBoxProps = Props<
  'input',
  {
    text: string;
    onCommit(text: string): void;
    /** Whether `text` was refused, and is shown only to be mended. `onCancel` must then take it away. */
    isRefused?: boolean;
    onCancel?(): void;
    /** Called for the up and down keys. */
    onStep?(direction: number): void;
    /** Makes it a text area. */
    rows?: number;
  }
>;

/** For a box whose text the browser must leave as it is typed. */
export const VERBATIM = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

/**
 * Commits on Enter or on leaving. Escape or undo takes back what has been typed, and with nothing typed they go on to
 * the page. What is being typed outlasts changes to `text`.
 */
export function TextBox({ text, isRefused, onCommit, onCancel, onStep, ...rest }: TextBoxProps): JSX.Element {
  const draft = useRef<string>();
  /** What redo would bring back. The browser's own undo is no use: it has one list for all the boxes of a page. */
  const undone = useRef<string>();
  const refresh = useRefresh();

  function setDraft(typed: string | undefined): void {
    draft.current = typed;
    undone.current = undefined;
    refresh();
  }
  function commit(): void {
    const typed = draft.current;
    setDraft(undefined);
    if (typed !== undefined) onCommit(typed);
  }
  function takeBack(): boolean {
    const typed = draft.current ?? (isRefused ? text : undefined);
    setDraft(undefined);
    undone.current = typed;
    onCancel?.();
    return typed !== undefined;
  }
  function bringBack(): boolean {
    if (undone.current !== undefined) setDraft(undone.current);
    return draft.current !== undefined;
  }
  /** Returns whether the box had a use for the key. */
  function pressKey(name: string, shiftKey: boolean): boolean {
    if (name === 'Esc' || revisitOf(name) === 'undo') return takeBack();
    if (revisitOf(name) === 'redo') return bringBack();
    const direction = onStep && { ArrowUp: 1, ArrowDown: -1 }[name];
    if (!direction && (!name.endsWith('Enter') || shiftKey)) return false;
    commit();
    if (direction) onStep(direction);
    return true;
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key && !event.isComposing && pressKey(nameOf(event), event.shiftKey)) event.preventDefault();
  }

  const Box = (rest.rows ? 'textarea' : 'input') as 'input';
  const onInput = (event: JSX.TargetedEvent<HTMLInputElement>): void => setDraft(event.currentTarget.value);
  return (
    <Box
      value={draft.current ?? text}
      onInput={onInput}
      onBlur={commit}
      onKeyDown={onKeyDown}
      {...VERBATIM}
      {...rest}
    />
  );
}

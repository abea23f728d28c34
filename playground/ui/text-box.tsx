import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Props } from './controls.tsx';
import { useRefresh } from './hooks.ts';

export type TextBoxProps = Props<
  'input',
  {
    text: string;
    onCommit(text: string): void;
    onCancel?(): void;
    /** Called for the up and down keys. */
    onStep?(direction: number): void;
    /** Makes it a text area. */
    rows?: number;
  }
>;

/** For a box whose text the browser must leave as it is typed. */
export const VERBATIM = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

/** Commits on Enter or on leaving, and Escape cancels. What is being typed outlasts changes to `text`. */
export function TextBox({ text, onCommit, onCancel, onStep, ...rest }: TextBoxProps): JSX.Element {
  const draft = useRef<string>();
  const refresh = useRefresh();

  function takeDraft(): string | undefined {
    const typed = draft.current;
    draft.current = undefined;
    refresh();
    return typed;
  }
  function commit(): void {
    const typed = takeDraft();
    if (typed !== undefined) onCommit(typed);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && !event.shiftKey) commit();
    else if (event.key === 'Escape') {
      takeDraft();
      onCancel?.();
    } else if (onStep && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      commit();
      onStep(event.key === 'ArrowUp' ? 1 : -1);
    } else return;
    event.preventDefault();
  }

  const Box = (rest.rows ? 'textarea' : 'input') as 'input';
  const onInput = (event: JSX.TargetedEvent<HTMLInputElement>): string => (draft.current = event.currentTarget.value);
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

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { nameOf, revisitOf } from '../../input/keys.ts';
import { Button } from '../../ui/controls.tsx';
import { VERBATIM } from '../../ui/text-box.tsx';
import type { Draft, Fault } from './draft.ts';

/** CSS pixels from the top of the text to the bottom of a line. */
function depthOf(area: HTMLTextAreaElement, line: number): number {
  return line * Number.parseFloat(getComputedStyle(area).lineHeight);
}

function goTo(area: HTMLTextAreaElement, { line, column }: Fault): void {
  const before = area.value.split('\n').slice(0, line - 1);
  const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
  area.focus();
  area.setSelectionRange(offset, offset);
  area.scrollTop = depthOf(area, line) - area.clientHeight / 2;
}

function noteOn({ fault, outdated }: Draft): string {
  if (!fault) return 'Applied as you type. Comments are allowed.';
  if (!outdated) return 'Not applied. The last good scene runs on.';
  return 'Not applied. The scene has changed since: mending this text will replace those changes.';
}

export function JsonTab({ draft }: { draft: Draft }): JSX.Element {
  const { text, fault } = draft;
  const box = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  /** The text from before the person began to type, back to which the browser's own undo reaches. */
  const untyped = useRef<string>();
  const lines = text.split('\n').length;
  const numbers = useMemo(() => Array.from({ length: lines }, (_, index) => index + 1).join('\n'), [lines]);
  const followScroll = (): void => {
    if (!box.current || !area.current) return;
    const { scrollTop, clientHeight } = area.current;
    box.current.style.setProperty('--scroll', `${scrollTop}px`);
    box.current.dataset.low = String(!!fault && depthOf(area.current, fault.line) - scrollTop > clientHeight / 2);
  };
  // Setting a textarea's value throws its caret to the end.
  useLayoutEffect(() => {
    const element = area.current as HTMLTextAreaElement;
    if (element.value === text) return;
    const { selectionStart, selectionEnd, scrollTop } = element;
    element.value = text;
    untyped.current = undefined;
    element.setSelectionRange(selectionStart, selectionEnd);
    element.scrollTop = scrollTop;
  });
  useLayoutEffect(followScroll);
  const onInput = ({ currentTarget }: JSX.TargetedEvent<HTMLTextAreaElement>): void => {
    untyped.current ??= text;
    draft.type(currentTarget.value);
  };
  /** Undo and redo are the browser's while there is typing for them to work on, then the draft's, then the scene's. */
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    const asked = revisitOf(nameOf(event));
    if (!asked) return;
    const hasTyping =
      untyped.current !== undefined && (asked === 'redo' || event.currentTarget.value !== untyped.current);
    if (hasTyping) event.stopPropagation();
    else if (draft.revisit(asked)) event.preventDefault();
  };
  const discard = (): void => {
    draft.discard();
    area.current?.focus();
  };

  return (
    <>
      <div ref={box} class="edit-json boxed" style={{ '--digits': String(lines).length, '--at': fault?.line ?? 0 }}>
        <pre aria-hidden="true">{numbers}</pre>
        <textarea
          ref={area}
          wrap="off"
          {...VERBATIM}
          aria-label="Scene as JSON"
          aria-invalid={!!fault}
          aria-describedby={fault && 'edit-fault'}
          onInput={onInput}
          onKeyDown={onKeyDown}
          onBlur={() => draft.finish()}
          onScroll={followScroll}
        />
        {fault && <div class="edit-fault" />}
        {fault && (
          <p class="edit-fault-text" id="edit-fault" role="alert">
            Line {fault.line}, column {fault.column}: {fault.message}
          </p>
        )}
      </div>
      <p class="note">{noteOn(draft)}</p>
      {/* It keeps its room, or the box would shrink under the line that is being typed. */}
      <div class="edit-line row" style={{ visibility: fault ? 'visible' : 'hidden' }}>
        <Button onClick={() => area.current && fault && goTo(area.current, fault)}>Go to line {fault?.line}</Button>
        <Button onClick={discard}>Discard my text</Button>
      </div>
    </>
  );
}

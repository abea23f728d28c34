// Buttons that a key also presses.
import type { JSX } from 'preact';
import { useShortcut } from '../input/shortcuts.ts';
import { Button, type ButtonProps } from './controls.tsx';
import { useOn, useRefresh, useStage } from './hooks.ts';

type CommandProps = ButtonProps & { label: string; keys: string[]; act(event: Event): void };

/** Its tip names the first of its keys. If the world refuses what it does, the person is told why. */
export function Command({ keys, act, ...rest }: CommandProps): JSX.Element {
  const stage = useStage();
  const perform = (event: Event): void => stage.attempt(() => act(event));
  useShortcut(keys, perform);
  return <Button title={`${rest.label} (${keys[0]})`} data-repeats onClick={perform} {...rest} />;
}

type ToolProps = Pick<ButtonProps, 'id'> & { tool: string; label: string; keys: string[] };

/** Takes up a tool, and puts it down again, as Escape also does. */
export function ToolButton({ tool, ...rest }: ToolProps): JSX.Element {
  const stage = useStage();
  const isHeld = (): boolean => stage.tool === tool;
  const toggle = (): string => (stage.tool = isHeld() ? 'play' : tool);
  useOn('tool', useRefresh());
  useShortcut(['Esc'], toggle, isHeld);
  return (
    <Command aria-pressed={isHeld()} act={toggle} {...rest}>
      {rest.label}
    </Command>
  );
}

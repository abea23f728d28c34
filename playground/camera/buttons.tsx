import type { JSX } from 'preact';
import { ARROWS } from '../input/keys.ts';
import { useShortcut } from '../input/shortcuts.ts';
import { Command, ToolButton } from '../ui/commands.tsx';
import { useReading, useStage } from '../ui/hooks.ts';
import './camera.css';
import { PAN_TOOL } from './gestures.ts';
import { pan, zoom } from './moves.ts';

const ZOOM_STEP = Math.SQRT2;
/** CSS pixels. */
const KEY_PAN = 40;

/** Pan, zoom and reset: their buttons and their keys. */
export function CameraButtons(): JSX.Element {
  const stage = useStage();
  const level = useReading(() => Math.round(stage.view.camera.zoom * 100));
  useShortcut(
    Object.keys(ARROWS),
    ({ key }) => pan(stage, -ARROWS[key].x * KEY_PAN, -ARROWS[key].y * KEY_PAN),
    // Elsewhere the arrows scroll a panel or move between its tabs.
    ({ target }) => !stage.isArcade && (target as Element).matches('body, #frame, #frame *, #camera *'),
  );
  return (
    <fieldset id="camera" class="row" aria-label="View">
      <ToolButton tool={PAN_TOOL} label="Pan" keys={['H']} />
      <Command label="Zoom out" keys={['−']} act={() => zoom(stage, 1 / ZOOM_STEP)}>
        −
      </Command>
      <Command id="zoom-level" label="Reset the view" keys={['0']} act={() => stage.view.camera.reset()}>
        {level}%
      </Command>
      <Command label="Zoom in" keys={['+', '=']} act={() => zoom(stage, ZOOM_STEP)}>
        +
      </Command>
    </fieldset>
  );
}

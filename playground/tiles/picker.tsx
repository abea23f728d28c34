import type { ComponentChildren, JSX } from 'preact';
import type { Scene } from 'turnwise/world';
import { Button } from '../ui/controls.tsx';
import { brushesOf } from './brushes.ts';
import { swatchOf } from './layers.ts';
import './picker.css';

type Props = {
  label: string;
  scene: Scene;
  chosen: string | undefined;
  onPick(name: string): void;
  /** Other choices, which come first. */
  children?: ComponentChildren;
};

export function BrushPicker({ label, scene, chosen, onPick, children }: Props): JSX.Element {
  return (
    <fieldset class="brushes" aria-label={label}>
      {children}
      {brushesOf(scene).map(({ name, kind }) => (
        <Button class="row" aria-pressed={name === chosen} onClick={() => onPick(name)}>
          <span class="swatch" style={{ background: swatchOf(scene, kind) }} />
          <span>{name}</span>
        </Button>
      ))}
    </fieldset>
  );
}

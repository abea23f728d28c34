import Phaser from 'phaser';
import { Field } from './field.ts';

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  scale: { parent: 'field', mode: Phaser.Scale.FIT, width: 960, height: 576, expandParent: false },
  audio: { noAudio: true },
  // Presses on the page's buttons are not the game's.
  input: { windowEvents: false },
  scene: Field,
});

// When a phone is turned, Phaser fits the canvas to the size that its parent had before.
const field = document.getElementById('field') as HTMLElement;
game.events.once('ready', () =>
  new ResizeObserver(() => game.scale.setParentSize(field.clientWidth, field.clientHeight)).observe(field),
);

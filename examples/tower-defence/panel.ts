// Keeps the page's counters, buttons and messages up to date.

import { REFUND, TOWERS, WAVES } from './balance.ts';
import type { Controls } from './controls.ts';
import type { Defence } from './defence.ts';

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** Writes only a change, or a screen reader would repeat the text every frame. */
function write(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function advice(defence: Defence, { cursor, notice, refusal }: Controls): string {
  if (defence.over) return '';
  const tower = cursor && defence.towerAt(cursor);
  if (tower) return `This ${tower.kind} sells for ${TOWERS[tower.kind].cost * REFUND} gold.`;
  const next = defence.phase === 'resting' ? `Next: ${[...new Set(WAVES[defence.wave].pattern)].join('s, ')}s.` : '';
  return refusal ?? notice ?? next;
}

export function showPanel(defence: Defence, controls: Controls): void {
  const { lives, money, wave, phase } = defence;
  write('lives', `${lives}`);
  write('money', `${money}`);
  write('waves', `${wave} / ${WAVES.length}`);
  write('advice', advice(defence, controls));
  write('verdict', phase === 'won' ? 'You held the line!' : `Overrun in wave ${wave}`);
  for (const [kind, { cost }] of Object.entries(TOWERS)) write(`${kind}-cost`, `${cost}`);
  for (const tool of ['gun', 'launcher', 'sell']) byId(tool).ariaPressed = `${tool === controls.tool}`;
  byId('fast').ariaPressed = `${controls.pace > 1}`;
  byId('wave').ariaDisabled = `${phase !== 'resting'}`;
  byId('ending').hidden = !defence.over;
}

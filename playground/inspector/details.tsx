import type { JSX } from 'preact';
import type { Reasons } from 'turnwise/view';
import { goalInWords, limitInWords, pullInWords, sightInWords } from './words.ts';

/** What each mark on the picture means, by the class that draws its sample. */
const KEY = {
  seen: 'Seen',
  outside: 'Outside its cone',
  blocked: 'Behind an obstacle',
  remembered: 'Remembered',
  avoided: 'Avoided',
  turning: 'Tightest turn',
  trail: 'Trail',
};

/** The panel's account of one agent. */
export function Details({ reasons, heading, dt }: { reasons: Reasons; heading: number; dt: number }): JSX.Element {
  const strongest = Math.max(1, ...reasons.arrows.map(({ x, y }) => Math.hypot(x, y)));
  return (
    <div class="why-details stack">
      <p class="why-sight">{sightInWords(reasons)}</p>
      <ul class="why-pulls" aria-label="Pulls">
        {reasons.arrows.map((arrow) => (
          <li class="row" style={{ '--color': arrow.color, '--share': Math.hypot(arrow.x, arrow.y) / strongest }}>
            <span>{arrow.label}</span>
            <span class="muted">{pullInWords(arrow, heading)}</span>
          </li>
        ))}
      </ul>
      <p class="why-goal">{goalInWords(reasons, heading)}</p>
      <p class="why-limit muted">{limitInWords(reasons, heading, dt)}</p>
      <ul class="why-key note" aria-label="Key to the picture">
        {Object.entries(KEY).map(([name, text]) => (
          <li class={`why-${name} row`}>{text}</li>
        ))}
      </ul>
    </div>
  );
}

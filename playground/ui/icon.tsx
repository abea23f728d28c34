import type { JSX } from 'preact';

/** Outlines on a 20 by 20 grid. */
const OUTLINES = {
  add: 'M10 3.75v12.5M3.75 10h12.5',
  agent: 'M17.5 2.5l-15 6.25 6.25 2.5 2.5 6.25z',
  chevron: 'M5.5 8l4.5 4.5L14.5 8',
  circle: 'M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0',
  close: 'M5 5l10 10M15 5L5 15',
  die: 'M5.5 3h9A2.5 2.5 0 0 1 17 5.5v9a2.5 2.5 0 0 1-2.5 2.5h-9A2.5 2.5 0 0 1 3 14.5v-9A2.5 2.5 0 0 1 5.5 3M6.8 6.8h.4v.4h-.4zM9.8 9.8h.4v.4h-.4zM12.8 12.8h.4v.4h-.4z',
  down: 'M10 3.75v12.5M5 11.25l5 5 5-5',
  gallery: 'M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM11.5 11.5H17V17h-5.5z',
  pause: 'M5.5 4h2v12h-2zM12.5 4h2v12h-2z',
  play: 'M6.5 4l10 6-10 6z',
  polygon: 'M8.75 2.5l8.75 5-2.5 8.75L3.75 15V7.5z',
  rect: 'M3 5h14v10H3z',
  redo: 'M13 4l3.5 3.5L13 11M16.5 7.5H8a4.25 4.25 0 0 0 0 8.5h4',
  reset: 'M4 11a6.2 6.2 0 1 0 1.5-5.2L3.5 8M3.5 3.5V8H8',
  select: 'M5 2.5L16.25 10l-5 1.25-2.5 5z',
  step: 'M4.5 4.5l8 5.5-8 5.5zM15.5 4.5v11',
  theme: 'M10 3a7 7 0 1 0 0 14a7 7 0 1 0 0-14',
  tiles: 'M3 3h14v14H3zM3 7.7h14M3 12.3h14M7.7 3v14M12.3 3v14',
  undo: 'M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8',
  unlimited: 'M10 10C7.5 5.6 2.5 6.25 2.5 10s5 4.4 7.5 0 7.5-3.75 7.5 0-5 4.4-7.5 0',
  up: 'M10 16.25V3.75M5 8.75l5-5 5 5',
};

export type IconName = keyof typeof OUTLINES;

const FILLS: { [Name in IconName]?: string } = {
  pause: OUTLINES.pause,
  play: OUTLINES.play,
  theme: 'M10 3a7 7 0 0 1 0 14z',
};

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg viewBox="0 0 20 20" aria-hidden="true">
      <path d={OUTLINES[name]} />
      {FILLS[name] && <path d={FILLS[name]} fill="currentColor" />}
    </svg>
  );
}

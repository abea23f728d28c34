// What the tools show on the picture.
import type { Point } from 'turnwise';
import { drawObstacle } from '../../draw/outline.ts';
import { along, type Ink, type Pen } from '../../draw/pen.ts';
import { cssColor } from '../../draw/theme.ts';
import { speciesNames } from '../changes.ts';
import { listIn } from '../data.ts';
import type { Board } from './board.ts';
import { headingOf, type Item } from './shapes.ts';

/** CSS pixels. */
const MARKER = 9;
const HANDLE = 5;
const CROSSHAIR = 12;
/** More markers than this would slow every frame, and hide the picture. */
const MOST_MARKERS = 2000;

function outline(pen: Pen, item: Item, ink: Ink): void {
  if (item.shape) drawObstacle(pen, item, ink);
  else {
    pen.circle(item, MARKER * pen.pixel, ink);
    const tick = [1, 1.7].map((radii) => along(item, headingOf(item), radii * MARKER * pen.pixel));
    pen.line(tick, { ...ink, fill: undefined });
  }
}

function crosshair(pen: Pen, at: Point, ink: Ink): void {
  for (const heading of [0, Math.PI / 2]) {
    pen.line(
      [-1, 1].map((side) => along(at, heading, side * CROSSHAIR * pen.pixel)),
      ink,
    );
  }
}

export function drawBoard(pen: Pen, board: Board, keyCursor?: Point): void {
  const [accent, paper] = ['--accent', '--bg'].map(cssColor);
  const { item, preview, corners, cursor, handles } = board;
  const { scene } = board.edits;
  const line = { stroke: accent, width: 2 };
  const knob = { ...line, fill: paper };
  for (const name of speciesNames(scene)) {
    for (const agent of listIn<Item>(scene, ['species', name, 'agents']).slice(-MOST_MARKERS)) {
      outline(pen, agent, { stroke: paper, width: 4 });
      outline(pen, agent, { stroke: accent, width: 1.5 });
    }
  }
  for (const shown of [item, preview]) {
    if (!shown) continue;
    outline(pen, shown, { fill: accent, alpha: 0.2 });
    outline(pen, shown, line);
  }
  if (item && !item.shape) pen.line([item, handles[0].at], { stroke: accent, dash: [3, 3] });
  for (const [index, { at, adds }] of handles.entries()) {
    const ink = index === board.handle ? { ...knob, fill: accent } : knob;
    pen.circle(at, (adds ? HANDLE * 0.6 : HANDLE) * pen.pixel, { ...ink, width: adds ? 1 : 2 });
  }
  if (corners.length > 0) {
    pen.line(corners, line);
    if (cursor) pen.line([corners[corners.length - 1], cursor, corners[0]], { stroke: accent, dash: [4, 4] });
    for (const corner of corners) pen.circle(corner, HANDLE * pen.pixel, knob);
  }
  if (keyCursor && !item) crosshair(pen, keyCursor, line);
}

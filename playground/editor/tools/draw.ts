// What the tools show on the picture.
import type { Point } from 'turnwise';
import { discAround, drawObstacle } from '../../draw/outline.ts';
import { along, type Ink, type Pen } from '../../draw/pen.ts';
import { cssColor } from '../../draw/theme.ts';
import { cellUnder, drawCell } from '../../tiles/stroke.ts';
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
    const tick = [1, 1.7].map((radii) => along(item, headingOf(item), radii * MARKER * pen.pixel));
    pen.acrossEdges(item, 2 * MARKER * pen.pixel, () => {
      pen.circle(item, MARKER * pen.pixel, ink);
      pen.line(tick, { ...ink, fill: undefined });
    });
  }
}

function dot(pen: Pen, at: Point, pixels: number, ink: Ink): void {
  pen.acrossEdges(at, pixels * pen.pixel, () => pen.circle(at, pixels * pen.pixel, ink));
}

function stroke(pen: Pen, points: Point[], ink: Ink): void {
  const disc = discAround(points);
  pen.acrossEdges(disc, disc.radius, () => pen.line(points, ink));
}

function crosshair(pen: Pen, at: Point, ink: Ink): void {
  for (const heading of [0, Math.PI / 2]) {
    pen.line(
      [-1, 1].map((side) => along(at, heading, side * CROSSHAIR * pen.pixel)),
      ink,
    );
  }
}

/** A large map takes a stroke only when the hand rests, so the stroke shows meanwhile. */
function drawBrush(pen: Pen, { stage, stroke, cursor }: Board, accent: string): void {
  const { scene } = stage.world;
  for (const cell of stroke?.cells.slice(-MOST_MARKERS) ?? []) drawCell(pen, scene, cell, { fill: accent, alpha: 0.2 });
  const cell = cursor && cellUnder(scene, cursor);
  if (cell) drawCell(pen, scene, cell, { stroke: accent, width: 2 });
}

export function drawBoard(pen: Pen, board: Board, keyCursor?: Point): void {
  const [accent, paper] = ['--accent', '--bg'].map(cssColor);
  if (board.tool === 'tiles') drawBrush(pen, board, accent);
  const { item, preview, cursor, handles } = board;
  const corners = board.corners.placed;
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
  if (item && !item.shape) stroke(pen, [item, handles[0].at], { stroke: accent, dash: [3, 3] });
  for (const [index, { at, adds }] of handles.entries()) {
    const ink = index === board.handle ? { ...knob, fill: accent } : knob;
    dot(pen, at, adds ? HANDLE * 0.6 : HANDLE, { ...ink, width: adds ? 1 : 2 });
  }
  if (corners.length > 0) {
    stroke(pen, corners, line);
    if (cursor)
      stroke(pen, [corners[corners.length - 1], board.nextCorner(cursor), corners[0]], {
        stroke: accent,
        dash: [4, 4],
      });
    for (const corner of corners) dot(pen, corner, HANDLE, knob);
  }
  if (keyCursor && !item) crosshair(pen, keyCursor, line);
}

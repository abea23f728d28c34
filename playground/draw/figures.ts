import type { Point } from 'turnwise';
import type { Ink, Pen } from './pen.ts';

/** The corners of a shape that faces +x, at size 1. */
export type Figure = readonly (readonly [x: number, y: number])[];

/** Completes a figure from its corners on one side. */
export function mirrored(side: Figure): Figure {
  return [...side, ...side.map(([x, y]) => [x, -y] as const).reverse()];
}

/** Sizes from its centre within which a figure must lie. */
const REACH = 2;

/** Draws a figure, on both sides of any edge that it lies across. */
export function drawFigure(pen: Pen, figure: Figure, pose: Point & { heading: number }, size: number, ink: Ink): void {
  const cos = Math.cos(pose.heading) * size;
  const sin = Math.sin(pose.heading) * size;
  const corners = figure.map(([x, y]) => ({ x: pose.x + x * cos - y * sin, y: pose.y + x * sin + y * cos }));
  pen.acrossEdges(pose, REACH * size, () => pen.polygon(corners, ink));
}

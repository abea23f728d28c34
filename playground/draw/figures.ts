import type { Point, Wrap } from 'turnwise';
import type { Ink, Pen } from './pen.ts';

/** The corners of a shape that faces +x, at size 1. */
export type Figure = readonly (readonly [x: number, y: number])[];

/** Completes a figure from its corners on one side. */
export function mirrored(side: Figure): Figure {
  return [...side, ...side.map(([x, y]) => [x, -y] as const).reverse()];
}

/** Sizes from its centre within which a figure must lie. */
const REACH = 2;

const imagesOf = (at: number, reach: number, span: number): number[] =>
  [at - span, at, at + span].filter((image) => image > -reach && image < span + reach);

/** Draws a figure, on both sides of any edge that it lies across. */
export function drawFigure(
  pen: Pen,
  figure: Figure,
  pose: Point & { heading: number },
  size: number,
  wrap: Wrap,
  ink: Ink,
): void {
  const cos = Math.cos(pose.heading) * size;
  const sin = Math.sin(pose.heading) * size;
  for (const atX of imagesOf(pose.x, REACH * size, wrap.width)) {
    for (const atY of imagesOf(pose.y, REACH * size, wrap.height)) {
      pen.polygon(
        figure.map(([x, y]) => ({ x: atX + x * cos - y * sin, y: atY + x * sin + y * cos })),
        ink,
      );
    }
  }
}

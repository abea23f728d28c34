import type { Point } from 'turnwise';
import { along, type Pen } from './pen.ts';
import { palette } from './theme.ts';

/** A disc, with an eye on the side that it faces. */
export function drawBody(pen: Pen, pose: Point & { heading: number }, radius: number, fill: string): void {
  pen.circle(pose, radius, { fill });
  pen.circle(along(pose, pose.heading, radius / 2), radius / 3.5, { fill: palette().ground });
}

// What shows which way a 3D world lies: its box or, if it is open, an endless floor.

import { AXES, dot, type Triple, triple, withPart } from '../../../math/spatial/triple.ts';
import { gridDots } from '../../../view/grid.ts';
import type { Pixel } from '../../../view/projection.ts';
import { gridMark } from '../draw.ts';
import { hexOf, OBSTACLE_COLOR, shadesOf } from '../palette.ts';
import { line, type Mark } from '../svg.ts';
import { type Lens, pixelOf } from './lens.ts';

const [FAINT, DIM, FULL] = shadesOf(OBSTACLE_COLOR, 3).map(hexOf);
/** Were they alike, the box could be seen inside out. */
const EDGE_PAINTS = { far: `stroke="${DIM}"`, near: `stroke="${FULL}" stroke-width="1.5" stroke-linecap="round"` };
const FLOOR_PAINT = `stroke="${FAINT}"`;
/** The picture's longer side spans from one to two times this many of the floor's squares. */
const FLOOR_SQUARES = 6;
/** The sine of the lowest elevation from which a floor reads as one. */
const LEAST_RISE = 0.15;

/** The three edges of the world's box that meet at its farthest corner, or else the rest. */
export function* boxEdges(size: Triple, lens: Lens, which: 'far' | 'near'): Generator<Mark> {
  const farthest = triple((axis) => (lens.out[axis] > 0 ? 0 : size[axis]));
  for (const axis of AXES) {
    const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const a of [0, size[next]]) {
      for (const b of [0, size[last]]) {
        if ((a === farthest[next] && b === farthest[last]) !== (which === 'far')) continue;
        const start = withPart(withPart([0, 0, 0], next, a), last, b);
        yield [EDGE_PAINTS[which], line(pixelOf(lens, start), pixelOf(lens, withPart(start, axis, size[axis])))];
      }
    }
  }
}

/** A level grid through the origin, which holds still while the camera follows. From too low down, it is dots. */
export function* floor(lens: Lens): Generator<Mark> {
  const { right, down, out, up, level, scale, offsetX, offsetY, area } = lens;
  if (Math.abs(dot(out, up)) < LEAST_RISE) return yield* Array.from(gridDots(lens), gridMark);
  const gap = scale * 2 ** Math.floor(Math.log2(Math.max(area.width, area.height) / scale / FLOOR_SQUARES));
  const sides = level.map((side): Pixel => [dot(side, right), dot(side, down)]);
  const reach = Math.hypot(area.width, area.height) / 2;
  const [centreX, centreY] = [area.width / 2, area.height / 2];
  for (const [index, side] of sides.entries()) {
    // The lines run along (x, y), and follow each other at `step` pixels along (-y, x).
    const [x, y] = side.map((part) => part / Math.hypot(...side));
    const step = gap * Math.abs(sides[1 - index][1] * x - sides[1 - index][0] * y);
    const origin = (offsetY - centreY) * x - (offsetX - centreX) * y;
    for (let off = ((origin + reach) % step) - reach; off < reach; off += step) {
      const end = (on: number): Pixel => [centreX + x * on - y * off, centreY + y * on + x * off];
      yield [FLOOR_PAINT, line(end(-reach), end(reach))];
    }
  }
}

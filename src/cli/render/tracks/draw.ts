// Tracks as SVG elements. Individuals come and go, so a trail joins them by id. 2D tracks are seen along z.
import type { TrackFrame } from '../../../lab/index.ts';
import { dot, mix, type Triple, triple } from '../../../math/spatial/triple.ts';
import { clamp, type Pixel, type Size, wrapped } from '../../../view/projection.ts';
import { Bounds, eachMove } from '../../measure/moves.ts';
import type { TrackFile } from '../../measure/open.ts';
import { aim } from '../camera.ts';
import { dartElement, faded, markSize, TRAIL_SHADES, trailPaints } from '../draw.ts';
import { chooseInks, type Inks } from '../palette.ts';
import { boxEdges } from '../spatial/backdrop.ts';
import { spanOf } from '../spatial/depth-order.ts';
import { lensOf, pixelOf } from '../spatial/lens.ts';
import { type Viewpoint, viewFrom } from '../spatial/view.ts';
import { pictureSize } from '../stage.ts';
import { circleElement, elementsOf, line, type Mark } from '../svg.ts';

/** The room on each side of the tracks' box, as a share of its longest side. */
const MARGIN = 0.03;
/** What is left of its colour to the oldest piece of a trail, and to the farthest. */
const FAINTEST = { age: 0.3, depth: 0.35 };
const ORIGIN: Triple = [0, 0, 0];
/** As a 2D scene is drawn: x to the right, and y down. */
const FLAT = viewFrom({ axis: [0, 0, -1] }, [0, -1, 0]);

export interface TrackArt {
  readonly picture: Size;
  readonly inks: Inks;
  /** Everyone as in the last of `frames`, with trails back through the rest. */
  draw(frames: readonly TrackFrame[]): Iterable<string>;
}

/** The periodic box, or else the box round all the tracks. */
function boxOf({ wrap, dimensions }: TrackFile, frames: Iterable<TrackFrame>): { low: Triple; size: Triple } {
  if (wrap) return { low: ORIGIN, size: [wrap.width, wrap.height, dimensions === 3 ? (wrap.depth as number) : 0] };
  const bounds = new Bounds();
  for (const frame of frames) bounds.add(frame);
  return { low: bounds.low, size: mix(bounds.high, 1, bounds.low, -1) };
}

/** The picture holds all of `shown`, so a film's camera is still. */
export function trackArt(file: TrackFile, shown: Iterable<TrackFrame>, pixels: number, viewpoint: Viewpoint): TrackArt {
  const { wrap, dimensions } = file;
  const { low, size } = boxOf(file, shown);
  const view = dimensions === 3 ? viewFrom(viewpoint, [0, 1, 0]) : FLAT;
  // A flat periodic box fills the picture, as a wrapped scene does.
  const radius = wrap && dimensions === 2 ? 0 : MARGIN * Math.max(...size) || 1;
  const box = { low: ORIGIN, high: size, radius };
  const [[left, right], [top, bottom], [far, near]] = [view.right, view.down, view.out].map((way) => spanOf(box, way));
  const flat = { width: right - left, height: bottom - top, edges: 'wall' } as const;
  const picture = pictureSize(flat, pixels);
  const lens = lensOf(view, aim([], flat, picture), left, top);
  const inks = chooseInks([1]);
  const paints = trailPaints(inks);

  function placeOf({ x, y, z }: TrackFrame, row: number): Triple {
    const point = [x[row], y[row], z?.[row] ?? 0];
    return triple((axis) => (wrap && size[axis] > 0 ? wrapped(point[axis], size[axis]) : point[axis] - low[axis]));
  }

  function headingOf({ hx, hy, hz }: TrackFrame, row: number): Pixel {
    const heading: Triple = [hx[row], hy[row], hz?.[row] ?? 0];
    return [dot(heading, view.right), dot(heading, view.down)];
  }

  function trailMarks(before: TrackFrame, now: TrackFrame, age: number): Mark[] {
    const marks: Mark[] = [];
    eachMove(before, now, (old, row) => {
      const [from, to] = [placeOf(before, old), placeOf(now, row)];
      const nearness = dimensions === 3 ? clamp((dot(to, view.out) - far) / (near - far), 0, 1) : 1;
      const strength = faded(FAINTEST.age, age) * faded(FAINTEST.depth, nearness);
      const paint = paints[inks.of(0, ...headingOf(now, row))][Math.ceil(TRAIL_SHADES * strength) - 1];
      const add = (start: Triple, end: Triple): number =>
        marks.push([paint, line(pixelOf(lens, start), pixelOf(lens, end))]);
      // A move across a wrapped edge is drawn twice: leaving at one side and entering at the other.
      const jump = wrap ? triple((axis) => Math.round((to[axis] - from[axis]) / size[axis]) * size[axis] || 0) : ORIGIN;
      add(from, mix(to, 1, jump, -1));
      if (dot(jump, jump) > 0) add(mix(from, 1, jump, 1), to);
    });
    return marks;
  }

  function* trails(frames: readonly TrackFrame[]): Generator<Mark> {
    for (let at = 1; at < frames.length; at++) yield* trailMarks(frames[at - 1], frames[at], at / (frames.length - 1));
  }

  function* individuals(frame: TrackFrame): Generator<string> {
    // By the longer side, which for a corridor may be the height.
    const length = markSize({ width: pixels, height: Math.min(picture.width, picture.height) }, frame.count, 0);
    for (let row = 0; row < frame.count; row++) {
      const [pixel, [hx, hy]] = [pixelOf(lens, placeOf(frame, row)), headingOf(frame, row)];
      const [color, stretch] = [inks.colors[inks.of(0, hx, hy)], length / Math.hypot(hx, hy)];
      yield stretch < Infinity
        ? dartElement(pixel, hx * stretch, hy * stretch, color)
        : circleElement(pixel, length / 2, color);
    }
  }

  function* draw(frames: readonly TrackFrame[]): Generator<string> {
    if (dimensions === 3) yield* elementsOf(boxEdges(size, lens, 'far'));
    yield* elementsOf(trails(frames));
    yield* individuals(frames[frames.length - 1]);
    if (dimensions === 3) yield* elementsOf(boxEdges(size, lens, 'near'));
  }

  return { picture, inks, draw };
}

// A 3D world's agents, trails and obstacles, from far to near. What is farther is dimmer.

import type { ResolvedScene } from '../../../3d/index.ts';
import { dot, mix, type Triple, triple } from '../../../math/spatial/triple.ts';
import { clamp, type Size } from '../../../view/projection.ts';
import { dartElement, faded, markSize, TRAIL_SHADES, trailPaints } from '../draw.ts';
import type { Frame } from '../frames.ts';
import { hexOf, type Inks, shadesOf } from '../palette.ts';
import { circleElement, elementsOf, line, type Mark } from '../svg.ts';
import { type DepthOrder, spanOf } from './depth-order.ts';
import { type Lens, pixelOf } from './lens.ts';
import { drawShape, type Shape } from './obstacles.ts';

export const SPATIAL_COLUMNS = ['x', 'y', 'z', 'hx', 'hy', 'hz'] as const;
export const SPATIAL_STRIDE = SPATIAL_COLUMNS.length;
/** What is left to the farthest agent of its colour, and of its size if it has no radius. */
const FARTHEST = { color: 0.35, size: 0.7 };
/** The share of its length that is left to a dart that is seen end on. */
const END_ON = 0.5;

/** All that is the same in each picture of a film. */
export interface Setting {
  readonly scene: ResolvedScene;
  readonly size: Triple;
  readonly picture: Size;
  readonly inks: Inks;
  readonly order: DepthOrder<Shape>;
}

/** 0 for a point as far as any, and 1 for one as near. */
type Nearness = (point: Triple) => number;

export function vectorAt(data: Float32Array, at: number): Triple {
  return [data[at], data[at + 1], data[at + 2]];
}

/** Across the world's box or, in an open world, across the agents. */
function nearnessIn({ scene, size }: Setting, frame: Frame, { out }: Lens): Nearness {
  let [far, near] = spanOf({ low: [0, 0, 0], high: size, radius: 0 }, out);
  if (scene.edges === 'open') {
    [far, near] = [Infinity, -Infinity];
    for (const data of frame) {
      for (let at = 0; at < data.length; at += SPATIAL_STRIDE) {
        const depth = dot(vectorAt(data, at), out);
        far = Math.min(far, depth);
        near = Math.max(near, depth);
      }
    }
  }
  return (point) => (near > far ? clamp((dot(point, out) - far) / (near - far), 0, 1) : 1);
}

/** Each piece comes with how many obstacles to draw before it. */
function* trailPieces(
  { scene, size, inks, order }: Setting,
  frames: readonly Frame[],
  lens: Lens,
  nearness: Nearness,
): Generator<[place: number, mark: Mark]> {
  const paints = trailPaints(inks);
  const piece = (from: Triple, to: Triple, ink: number, age: number): [number, Mark] => {
    const middle = mix(from, 0.5, to, 0.5);
    const strength = (faded(FARTHEST.color, nearness(middle)) * age) / (frames.length - 1);
    const paint = paints[ink][Math.ceil(TRAIL_SHADES * strength) - 1];
    const place = order.placeOf({ low: middle, high: middle, radius: 0 });
    return [place, [paint, line(pixelOf(lens, from), pixelOf(lens, to))]];
  };
  for (let age = 1; age < frames.length; age++) {
    for (const [species, now] of frames[age].entries()) {
      for (let at = 0; at < now.length; at += SPATIAL_STRIDE) {
        const [from, to, heading] = [vectorAt(frames[age - 1][species], at), vectorAt(now, at), vectorAt(now, at + 3)];
        const ink = inks.of(species, dot(heading, lens.right), dot(heading, lens.down));
        const jump = triple((axis) => Math.round((to[axis] - from[axis]) / size[axis]) * size[axis]);
        if (scene.edges === 'wrap' && dot(jump, jump) > 0) {
          // A move across a wrapped edge is drawn twice: leaving at one side and entering at the other.
          yield piece(from, mix(to, 1, jump, -1), ink, age);
          yield piece(mix(from, 1, jump, 1), to, ink, age);
        } else yield piece(from, to, ink, age);
      }
    }
  }
}

type Placed = { place: number; depth: number; element: string };

/** In the order in which to draw them. Each is an element of its own, as in 2D. */
function placeAgents({ scene, picture, inks, order }: Setting, frame: Frame, lens: Lens, nearness: Nearness): Placed[] {
  const shades = inks.colors.map((color) => shadesOf(color).map(hexOf));
  const placed: Placed[] = [];
  for (const [species, { radius, speed }] of Object.values(scene.species).entries()) {
    const data = frame[species];
    const fullSize = markSize(picture, data.length / SPATIAL_STRIDE, radius * lens.scale);
    for (let at = 0; at < data.length; at += SPATIAL_STRIDE) {
      const [point, heading] = [vectorAt(data, at), vectorAt(data, at + 3)];
      const [hx, hy, near] = [dot(heading, lens.right), dot(heading, lens.down), nearness(point)];
      const size = radius > 0 ? fullSize : fullSize * faded(FARTHEST.size, near);
      const own = shades[inks.of(species, hx, hy)];
      const color = own[Math.round(own.length * faded(FARTHEST.color, near)) - 1];
      const [pixel, angle] = [pixelOf(lens, point), Math.atan2(hy, hx)];
      const length = faded(END_ON, Math.hypot(hx, hy));
      const element =
        speed === 0
          ? circleElement(pixel, size, color)
          : dartElement(pixel, size * Math.cos(angle), size * Math.sin(angle), color, length);
      const place = order.placeOf({ low: point, high: point, radius: size / lens.scale });
      placed.push({ place, depth: dot(point, lens.out), element });
    }
  }
  return placed.sort((a, b) => a.place - b.place || a.depth - b.depth);
}

/** Before each obstacle comes what it hides. Trails lie under agents, as in 2D. */
export function* drawContents(setting: Setting, frames: readonly Frame[], lens: Lens): Generator<string> {
  const { sorted } = setting.order;
  const last = frames[frames.length - 1];
  const nearness = nearnessIn(setting, last, lens);
  // The trails are gone through twice, so that only their hidden pieces need be kept. There may be millions.
  const hidden = sorted.map((): Mark[] => []);
  if (sorted.length > 0)
    for (const [place, mark] of trailPieces(setting, frames, lens, nearness)) hidden[place]?.push(mark);
  function* inFront(): Generator<Mark> {
    for (const [place, mark] of trailPieces(setting, frames, lens, nearness)) if (place === sorted.length) yield mark;
  }
  const agents = placeAgents(setting, last, lens, nearness);
  for (let place = 0, next = 0; place <= sorted.length; place++) {
    yield* elementsOf(hidden[place] ?? inFront());
    while (agents[next]?.place === place) yield agents[next++].element;
    if (place < sorted.length) yield* drawShape(sorted[place], lens);
  }
}

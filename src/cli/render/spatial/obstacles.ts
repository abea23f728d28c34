// A 3D world's spheres and boxes, as SVG elements.

import type { ResolvedObstacle, World } from '../../../3d/index.ts';
import { AXES, dot, mix, type Triple, triple, withPart } from '../../../math/spatial/triple.ts';
import { GroundColors } from '../../../view/ground-colors.ts';
import { hexOf, overBackground, type Rgb } from '../palette.ts';
import { disc, polygon } from '../svg.ts';
import type { Solid } from './depth-order.ts';
import { type Lens, pixelOf } from './lens.ts';

/**
 * Shares of an obstacle's colour in 2D: three from shade to light, and its outline. They are dark, so that far agents
 * show against them, and few, as a GIF's colours are.
 */
const TONES = [0.3, 0.5, 0.7, 1];
/** A sphere is a disc in each of the three tones. These are their radii, as shares of its own. */
const SPHERE_DISCS = [1, 0.84, 0.5];
/** Toward the light, which is over the viewer's left shoulder: to the right, down and out. */
const LIGHT = { right: -0.35, down: -0.8, out: 0.25 };

export interface Shape extends Solid {
  readonly tones: readonly Rgb[];
}

function solidOf(obstacle: ResolvedObstacle): Solid {
  const low: Triple = [obstacle.x, obstacle.y, obstacle.z];
  if (obstacle.shape === 'sphere') return { low, high: low, radius: obstacle.radius };
  return { low, high: mix(low, 1, [obstacle.width, obstacle.height, obstacle.depth], 1), radius: 0 };
}

/** In a wrapped world, one for each place where a part of it shows. */
function copiesOf(solid: Solid, size: Triple): Solid[] {
  return AXES.reduce(
    (copies, axis) => {
      const first = Math.floor((solid.low[axis] - solid.radius) / size[axis]);
      const end = Math.ceil((solid.high[axis] + solid.radius) / size[axis]);
      const shifts = Array.from({ length: end - first }, (_, index) => withPart([0, 0, 0], axis, first + index));
      return copies.flatMap(({ low, high, radius }) =>
        shifts.map((shift) => ({
          low: mix(low, 1, shift, -size[axis]),
          high: mix(high, 1, shift, -size[axis]),
          radius,
        })),
      );
    },
    [solid],
  );
}

/** What lies beyond the world's box would only hide what is in it. A sphere is left whole. */
function partInside(solid: Solid, size: Triple): Solid[] {
  const { low, high, radius } = solid;
  if (AXES.some((axis) => high[axis] + radius <= 0 || low[axis] - radius >= size[axis])) return [];
  if (radius > 0) return [solid];
  const inside = (corner: Triple): Triple => triple((axis) => Math.min(Math.max(corner[axis], 0), size[axis]));
  return [{ low: inside(low), high: inside(high), radius }];
}

export function shapesOf({ obstacles, scene }: World, size: Triple): Shape[] {
  const hues = new GroundColors();
  return obstacles.flatMap((obstacle) => {
    const [red, green, blue, alpha] = hues.of(obstacle);
    const tones = TONES.map((tone) => overBackground([red, green, blue, alpha * tone]));
    const solid = solidOf(obstacle);
    const copies = scene.edges === 'wrap' ? copiesOf(solid, size) : [solid];
    const shown = scene.edges === 'open' ? copies : copies.flatMap((copy) => partInside(copy, size));
    return shown.map((each) => ({ ...each, tones }));
  });
}

function outlineOf(tones: readonly Rgb[]): string {
  return ` stroke="${hexOf(tones[tones.length - 1])}" stroke-linejoin="round"`;
}

function drawSphere({ low, radius, tones }: Shape, lens: Lens): string[] {
  const [x, y] = pixelOf(lens, low);
  const size = radius * lens.scale;
  return SPHERE_DISCS.map((share, tone) => {
    const shift = size * (1 - share);
    const path = disc([x + shift * LIGHT.right, y + shift * LIGHT.down], size * share);
    return `<path fill="${hexOf(tones[tone])}"${tone === 0 ? outlineOf(tones) : ''} d="${path}"/>\n`;
  });
}

/** The faces that show get a tone each, in order of their light, so that no two run together. */
function drawBox({ low, high, tones }: Shape, lens: Lens): string[] {
  const { right, down, out } = lens;
  const light = mix(mix(right, LIGHT.right, down, LIGHT.down), 1, out, LIGHT.out);
  const lightOn = (axis: number): number => dot(light, withPart([0, 0, 0], axis, Math.sign(out[axis])));
  const faces = AXES.filter((axis) => out[axis] !== 0).sort((a, b) => lightOn(a) - lightOn(b));
  return faces.map((axis, order) => {
    const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
    const start = withPart(low, axis, (out[axis] > 0 ? high : low)[axis]);
    const along = withPart(start, next, high[next]);
    const corners = [start, along, withPart(along, last, high[last]), withPart(start, last, high[last])];
    const paint = `fill="${hexOf(tones[order + (faces.length < 3 ? 1 : 0)])}"${outlineOf(tones)}`;
    return `<path ${paint} d="${polygon(corners.map((corner) => pixelOf(lens, corner)))}"/>\n`;
  });
}

export function drawShape(shape: Shape, lens: Lens): string[] {
  return shape.radius > 0 ? drawSphere(shape, lens) : drawBox(shape, lens);
}

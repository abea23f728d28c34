import { gridDots } from '../../view/grid.ts';
import type { Pixel, Projection, Size } from '../../view/projection.ts';
import { DART } from '../../view/renderer.ts';
import type { World } from '../../world/index.ts';
import { type Frame, STRIDE } from './frames.ts';
import type { GroundArt } from './ground.ts';
import { type Inks, OBSTACLE_COLOR, shadesOf } from './palette.ts';
import { circleElement, disc, elementsOf, line, type Mark, polygonElement } from './svg.ts';

const OBSTACLE_PAINT = `fill="${OBSTACLE_COLOR}"`;
/** A trail has the dimmest shades of its colour. See-through lines would add up, and drown the agents in a crowd. */
export const TRAIL_SHADES = 10;
/** An agent with no radius is this share of the mean spacing, within bounds given as shares of the picture's width. */
const MARK = { spacing: 0.22, least: 0.001, most: 0.01 };
const GRID_DOT_PIXELS = 1.3;
const DART_OUTLINE = [
  [1, 0],
  [DART.wingX, DART.wingY],
  [DART.notchX, 0],
  [DART.wingX, -DART.wingY],
];

/** From `least` at a strength of 0, to 1 at a strength of 1. */
export function faded(least: number, strength: number): number {
  return least + (1 - least) * strength;
}

export function gridMark(dot: Pixel): Mark {
  return [OBSTACLE_PAINT, disc(dot, GRID_DOT_PIXELS)];
}

/** By ink, then by shade. */
export function trailPaints(inks: Inks): string[][] {
  return inks.colors.map((color) => shadesOf(color).map((rgb) => `stroke="rgb(${rgb})"`));
}

/** Pixels from the centre to the tip, for each of `count` agents whose radius is `radius` pixels. */
export function markSize({ width, height }: Size, count: number, radius: number): number {
  const suited = Math.min(MARK.most * width, MARK.spacing * Math.sqrt((width * height) / count));
  return Math.max(MARK.least * width, radius > 0 ? radius : suited);
}

/** `length` is the share of its length that shows. */
export function dartElement([x, y]: Pixel, tipX: number, tipY: number, color: string, length = 1): string {
  const place = ([on, off]: number[]): Pixel => [
    x + tipX * on * length - tipY * off,
    y + tipY * on * length + tipX * off,
  ];
  return polygonElement(DART_OUTLINE.map(place), color);
}

function toPixel({ scale, offsetX, offsetY }: Projection, x: number, y: number): Pixel {
  return [x * scale + offsetX, y * scale + offsetY];
}

function* drawTrails({ scene }: World, frames: readonly Frame[], camera: Projection, inks: Inks): Generator<Mark> {
  const seam = (move: number, size: number): number => (scene.edges === 'wrap' ? Math.round(move / size) * size : 0);
  const move = (fromX: number, fromY: number, toX: number, toY: number): string =>
    line(toPixel(camera, fromX, fromY), toPixel(camera, toX, toY));
  const paints = trailPaints(inks);
  for (let age = 1; age < frames.length; age++) {
    const shade = Math.ceil((TRAIL_SHADES * age) / (frames.length - 1)) - 1;
    for (const [species, now] of frames[age].entries()) {
      const before = frames[age - 1][species];
      for (let at = 0; at < now.length; at += STRIDE) {
        const paint = paints[inks.of(species, now[at + 2], now[at + 3])][shade];
        // A move across a wrapped edge is drawn twice: leaving at one side and entering at the other.
        const jumpX = seam(now[at] - before[at], scene.width);
        const jumpY = seam(now[at + 1] - before[at + 1], scene.height);
        yield [paint, move(before[at], before[at + 1], now[at] - jumpX, now[at + 1] - jumpY)];
        if (jumpX || jumpY) yield [paint, move(before[at] + jumpX, before[at + 1] + jumpY, now[at], now[at + 1])];
      }
    }
  }
}

/** Each agent is an element of its own, which a drawing program can select and a script can read. */
function* drawAgents(picture: Size, { scene }: World, frame: Frame, camera: Projection, inks: Inks): Generator<string> {
  for (const [species, { radius, speed }] of Object.values(scene.species).entries()) {
    const data = frame[species];
    const size = markSize(picture, data.length / STRIDE, radius * camera.scale);
    for (let at = 0; at < data.length; at += STRIDE) {
      const pixel = toPixel(camera, data[at], data[at + 1]);
      const [tipX, tipY] = [data[at + 2] * size, data[at + 3] * size];
      const color = inks.colors[inks.of(species, tipX, tipY)];
      yield speed === 0 ? circleElement(pixel, size, color) : dartElement(pixel, tipX, tipY, color);
    }
  }
}

export function* draw(
  picture: Size,
  world: World,
  ground: GroundArt,
  frames: readonly Frame[],
  camera: Projection,
  inks: Inks,
): Generator<string> {
  if (world.scene.edges === 'open') yield* elementsOf(Array.from(gridDots(camera), gridMark));
  yield* ground.draw(camera);
  yield* elementsOf(drawTrails(world, frames, camera, inks));
  yield* drawAgents(picture, world, frames[frames.length - 1], camera, inks);
}

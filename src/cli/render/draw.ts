import { DART } from '../../view/renderer.ts';
import type { ResolvedObstacle, World } from '../../world/index.ts';
import type { Camera, Size } from './camera.ts';
import { type Frame, STRIDE } from './frames.ts';
import { type Inks, OBSTACLE_COLOR, shadesOf } from './palette.ts';
import { type Corner, circleElement, disc, elementsOf, line, type Mark, polygon, polygonElement } from './svg.ts';

const OBSTACLE_PAINT = `fill="${OBSTACLE_COLOR}"`;
/** A trail has the dimmest shades of its colour. See-through lines would add up, and drown the agents in a crowd. */
const TRAIL_SHADES = 10;
/** An agent with no radius is this share of the mean spacing, within bounds given as shares of the picture's width. */
const MARK = { spacing: 0.22, least: 0.001, most: 0.01 };
/** Grid dots show that the camera of an open world moves. They lie one to two of these shares of the width apart. */
const GRID_SPACING = 0.05;
const GRID_DOT_PIXELS = 1.3;

function toPixel({ x, y, scale }: Camera, { width, height }: Size, atX: number, atY: number): Corner {
  return [(atX - x) * scale + width / 2, (atY - y) * scale + height / 2];
}

function* drawGrid(picture: Size, camera: Camera): Generator<Mark> {
  const { width, height } = picture;
  const gap = camera.scale * 2 ** Math.ceil(Math.log2((GRID_SPACING * Math.max(width, height)) / camera.scale));
  const [originX, originY] = toPixel(camera, picture, 0, 0);
  for (let x = originX % gap; x < width; x += gap) {
    for (let y = originY % gap; y < height; y += gap) yield [OBSTACLE_PAINT, disc([x, y], GRID_DOT_PIXELS)];
  }
}

function clockwise(corners: Corner[]): Corner[] {
  const area = corners.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return area < 0 ? corners.toReversed() : corners;
}

/** For a circle, the corners of the square round it that matter to its extent. */
function cornersOf(obstacle: ResolvedObstacle): Corner[] {
  if (obstacle.shape === 'polygon') return clockwise(obstacle.points.map(({ x, y }) => [x, y]));
  const { x, y } = obstacle;
  if (obstacle.shape === 'circle') return [-obstacle.radius, obstacle.radius].map((reach) => [x + reach, y + reach]);
  const [right, bottom] = [x + obstacle.width, y + obstacle.height];
  return [
    [x, y],
    [right, y],
    [right, bottom],
    [x, bottom],
  ];
}

/** The shifts by whole worlds that bring some part of a shape into a wrapped world. */
function shiftsOf(corners: Corner[], axis: 0 | 1, size: number): number[] {
  const values = corners.map((corner) => corner[axis]);
  const first = Math.floor(Math.min(...values) / size);
  return Array.from({ length: Math.ceil(Math.max(...values) / size) - first }, (_, index) => -(first + index) * size);
}

/** They are one path, so that those that touch show no seam. All run clockwise, or an overlap would be a hole. */
function drawObstacles(picture: Size, { scene, obstacles }: World, camera: Camera): Mark {
  const wraps = scene.edges === 'wrap';
  let path = '';
  for (const obstacle of obstacles) {
    const corners = cornersOf(obstacle);
    for (const shiftX of wraps ? shiftsOf(corners, 0, scene.width) : [0]) {
      for (const shiftY of wraps ? shiftsOf(corners, 1, scene.height) : [0]) {
        const place = ([x, y]: Corner): Corner => toPixel(camera, picture, x + shiftX, y + shiftY);
        if (obstacle.shape !== 'circle') path += polygon(corners.map(place));
        else path += disc(place([obstacle.x, obstacle.y]), obstacle.radius * camera.scale);
      }
    }
  }
  return [OBSTACLE_PAINT, path];
}

function* drawTrails(
  picture: Size,
  { scene }: World,
  frames: readonly Frame[],
  camera: Camera,
  inks: Inks,
): Generator<Mark> {
  const seam = (move: number, size: number): number => (scene.edges === 'wrap' ? Math.round(move / size) * size : 0);
  const move = (fromX: number, fromY: number, toX: number, toY: number): string =>
    line(toPixel(camera, picture, fromX, fromY), toPixel(camera, picture, toX, toY));
  const paints = inks.colors.map((color) => shadesOf(color).map((rgb) => `stroke="rgb(${rgb})"`));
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
function* drawAgents(picture: Size, { scene }: World, frame: Frame, camera: Camera, inks: Inks): Generator<string> {
  const { width, height } = picture;
  const { wingX, wingY, notchX } = DART;
  const outline = [
    [1, 0],
    [wingX, wingY],
    [notchX, 0],
    [wingX, -wingY],
  ];
  for (const [species, { count, radius, speed }] of Object.values(scene.species).entries()) {
    const suited = Math.min(MARK.most * width, MARK.spacing * Math.sqrt((width * height) / count));
    const size = Math.max(MARK.least * width, radius > 0 ? radius * camera.scale : suited);
    const data = frame[species];
    for (let at = 0; at < data.length; at += STRIDE) {
      const [x, y] = toPixel(camera, picture, data[at], data[at + 1]);
      const [tipX, tipY] = [data[at + 2] * size, data[at + 3] * size];
      const place = ([on, off]: number[]): Corner => [x + tipX * on - tipY * off, y + tipY * on + tipX * off];
      const color = inks.colors[inks.of(species, tipX, tipY)];
      yield speed === 0 ? circleElement([x, y], size, color) : polygonElement(outline.map(place), color);
    }
  }
}

/** SVG elements that show the agents as they are in the last of `frames`, with trails back through the rest. */
export function* draw(
  picture: Size,
  world: World,
  frames: readonly Frame[],
  camera: Camera,
  inks: Inks,
): Generator<string> {
  if (world.scene.edges === 'open') yield* elementsOf(drawGrid(picture, camera));
  yield* elementsOf([drawObstacles(picture, world, camera)]);
  yield* elementsOf(drawTrails(picture, world, frames, camera, inks));
  yield* drawAgents(picture, world, frames[frames.length - 1], camera, inks);
}

// The shapes that Tiled's objects cover.
import { cosine, sine, TAU } from '../math/trig.ts';
import { refuse } from '../scene/errors.ts';
import { MAX_POLYGON_POINTS } from '../scene/limits.ts';
import type { Obstacle } from '../scene/types.ts';
import type { Point } from '../scene/value-types.ts';
import { FLIPPED_ACROSS, FLIPPED_DOWN, POINT_FIELDS, readPart, type TiledObject } from './format.ts';
import type { Picture } from './tilesets.ts';

/** An affine map into the world. */
export type Placing = (point: Point) => Point;

/** The sides that stand for a whole ellipse. They cut in by 0.9% of its radius at most. */
const ROUND_SIDES = 24;
/** Pixels. A line has no width in Tiled, and an obstacle needs one. */
const LINE_WIDTH = 1;
/** The relative error below which an ellipse is a circle. */
const ROUNDING = 1e-9;
const QUARTER_TURNS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** Exact at right angles, so that a rectangle turned by one is still a rect. */
function directionOf(degrees: number): Point {
  if (degrees % 90 === 0) return QUARTER_TURNS[(degrees / 90) & 3];
  return { x: cosine((degrees / 360) * TAU), y: sine((degrees / 360) * TAU) };
}

/** An object turns clockwise about its position. */
function frameOf(object: TiledObject, outer: Placing): Placing {
  const { x: cos, y: sin } = directionOf(object.rotation);
  return ({ x, y }) => outer({ x: object.x + x * cos - y * sin, y: object.y + x * sin + y * cos });
}

/** `points` may repeat, as after a double click in Tiled. */
function withoutRepeats(points: readonly Point[]): Point[] {
  return points.filter(({ x, y }, index) => index === 0 || x !== points[index - 1].x || y !== points[index - 1].y);
}

function box(width: number, height: number, place: Placing): Obstacle {
  const points = [
    place({ x: 0, y: 0 }),
    place({ x: width, y: 0 }),
    place({ x: width, y: height }),
    place({ x: 0, y: height }),
  ];
  const [a, b, c] = points;
  const isUpright = (a.y === b.y && b.x === c.x) || (a.x === b.x && b.y === c.y);
  if (!isUpright) return { shape: 'polygon', points };
  const [x, y] = [Math.min(a.x, c.x), Math.min(a.y, c.y)];
  return { shape: 'rect', x, y, width: Math.abs(c.x - a.x), height: Math.abs(c.y - a.y) };
}

/** A box whose corners are quarters of an ellipse with these radii. That is an ellipse, or a capsule. */
function roundedBox(width: number, height: number, radii: Point, place: Placing): Obstacle {
  const points = [0, 1, 2, 3].flatMap((quarter) => {
    const centreX = quarter === 0 || quarter === 3 ? width - radii.x : radii.x;
    const centreY = quarter < 2 ? height - radii.y : radii.y;
    return Array.from({ length: ROUND_SIDES / 4 + 1 }, (_, step) => {
      const { x, y } = directionOf(quarter * 90 + (step * 360) / ROUND_SIDES);
      return place({ x: centreX + x * radii.x, y: centreY + y * radii.y });
    });
  });
  const centre = place({ x: width / 2, y: height / 2 });
  const reaches = points.map(({ x, y }) =>
    Math.sqrt((x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y)),
  );
  const [radius] = reaches;
  const isCircle = reaches.every((reach) => Math.abs(reach - radius) <= ROUNDING * radius);
  return isCircle ? { shape: 'circle', ...centre, radius } : { shape: 'polygon', points: withoutRepeats(points) };
}

/** Each stretch reaches half a width past its ends, which closes the joints. */
function stretch(from: Point, to: Point): Obstacle {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.sqrt(dx * dx + dy * dy);
  const [cos, sin] = [dx / length, dy / length];
  return box(length + LINE_WIDTH, LINE_WIDTH, ({ x, y }) => {
    const [along, across] = [x - LINE_WIDTH / 2, y - LINE_WIDTH / 2];
    return { x: from.x + along * cos - across * sin, y: from.y + along * sin + across * cos };
  });
}

/** `name` is the object's, for messages. A shape with no area gives nothing. */
export function shapesOf(object: TiledObject, outer: Placing, name: string): Obstacle[] {
  const { width, height, polygon, polyline } = object;
  const place = frameOf(object, outer);
  const listed = polygon ?? polyline;
  if (listed) {
    if (listed.length > MAX_POLYGON_POINTS)
      refuse(`The number of points of ${name}`, listed.length, `at most ${MAX_POLYGON_POINTS}`);
    const path = `${name}: ${polygon ? 'polygon' : 'polyline'}`;
    const points = withoutRepeats(
      Array.from(listed, (at, index) => place(readPart(POINT_FIELDS, at, `${path}[${index}]`))),
    );
    return polygon ? [{ shape: 'polygon', points }] : points.slice(1).map((to, index) => stretch(points[index], to));
  }
  if (width === 0 || height === 0) return [];
  if (object.ellipse) return [roundedBox(width, height, { x: width / 2, y: height / 2 }, place)];
  const radius = Math.min(width, height) / 2;
  return [object.capsule ? roundedBox(width, height, { x: radius, y: radius }, place) : box(width, height, place)];
}

/** A tile object covers its tile's collision shapes, stretched and flipped as its picture is, or else the picture. */
export function shapesOfTile(object: TiledObject, picture: Picture, outer: Placing, name: string): Obstacle[] {
  const [width, height] = [object.width || picture.width, object.height || picture.height];
  if (width === 0 || height === 0) return [];
  const [scaleX, scaleY] = [width / (picture.width || width), height / (picture.height || height)];
  const left = picture.offset.x * scaleX - picture.anchor[0] * width;
  const top = picture.offset.y * scaleY - picture.anchor[1] * height;
  const place = frameOf(object, outer);
  if (picture.shapes.length === 0) return [box(width, height, ({ x, y }) => place({ x: left + x, y: top + y }))];
  const inPicture: Placing = ({ x, y }) =>
    place({
      x: left + (object.gid & FLIPPED_ACROSS ? width - x * scaleX : x * scaleX),
      y: top + (object.gid & FLIPPED_DOWN ? height - y * scaleY : y * scaleY),
    });
  return picture.shapes.flatMap((shape) => shapesOf(shape, inPicture, `a collision shape of ${name}`));
}

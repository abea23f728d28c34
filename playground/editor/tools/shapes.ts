// The geometry of what can be placed on the picture: obstacles and listed agents.

import { bearing, type Point } from 'turnwise';
import type { Obstacle, Scene } from 'turnwise/world';
import { cornersOf, discOf, distance, obstacleAt } from '../../draw/outline.ts';
import { along } from '../../draw/pen.ts';
import { distanceIn, middleOf, type Space, shiftToward } from '../../draw/wrap.ts';
import { speciesNames } from '../changes.ts';
import { getIn, listIn, type Path } from '../data.ts';
import { toShown } from '../panel/numbers.ts';
import { AGENT, type Quantity, quantityOf } from '../schema.ts';

export type Listed = Point & { shape?: undefined; heading?: number | string };
export type Item = Obstacle | Listed;
type Polygon = Extract<Obstacle, { shape: 'polygon' }>;

export interface Handle {
  at: Point;
  name: string;
  /** Whether dragging it makes a new corner. */
  adds?: boolean;
  /** The index of the polygon's corner that it moves or makes. */
  corner?: number;
  /** The item with this handle dragged to a point. */
  to(point: Point): Item;
}

/** CSS pixels from a listed agent to the handle that turns it. */
const TURN_ARM = 36;
/** A pixel so small that rounding to it drops only the noise of a sum. */
const EXACT_PIXEL = 1e-9;
const HEADING = quantityOf(AGENT.properties?.heading ?? {}) as Quantity;

/** Drops the digits that are finer than a pixel. `pixel` is world units in a CSS pixel. */
function round(value: number, pixel: number): number {
  return Number(value.toFixed(Math.min(Math.max(-Math.floor(Math.log10(pixel * 4)), 0), 20)));
}

export function snap({ x, y }: Point, pixel: number): Point {
  return { x: round(x, pixel), y: round(y, pixel) };
}

/** The path of every item, in the order in which they are drawn. */
export function pathsOf(scene: Scene): Path[] {
  const lists = [['obstacles'], ...speciesNames(scene).map((name) => ['species', name, 'agents'])];
  return lists.flatMap((list) => listIn(scene, list).map((_, index) => [...list, index]));
}

export function titleOf(item: Item, path: Path): string {
  return `${item.shape ?? path[1]} ${Number(path.at(-1)) + 1}`;
}

export function headingOf({ heading }: Listed): number {
  return ((toShown(heading, HEADING) ?? 0) * Math.PI) / 180;
}

export function polygonOf(corners: readonly Point[]): Polygon {
  return { shape: 'polygon', points: corners.map(({ x, y }) => [x, y] as const) };
}

export function circleBetween(centre: Point, rim: Point, pixel: number): Obstacle {
  return {
    shape: 'circle',
    x: centre.x,
    y: centre.y,
    radius: round(Math.max(distance(centre, rim), 2 * pixel), pixel),
  };
}

export function rectBetween(a: Point, b: Point, pixel: number): Obstacle {
  const size = (from: number, to: number): number => round(Math.max(Math.abs(to - from), 2 * pixel), pixel);
  return { shape: 'rect', x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: size(a.x, b.x), height: size(a.y, b.y) };
}

export function facing(agent: Listed, point: Point): Listed {
  return { ...agent, heading: `${Math.round((bearing({ x: agent.x, y: agent.y }, point) * 180) / Math.PI)}deg` };
}

export function moved(item: Item, by: Point, pixel: number): Item {
  const move = ({ x, y }: Point): Point => snap({ x: x + by.x, y: y + by.y }, pixel);
  return item.shape === 'polygon' ? { ...item, ...polygonOf(cornersOf(item).map(move)) } : { ...item, ...move(item) };
}

/** The same item, moved by whole worlds so that its middle is in the world. */
export function atHome(item: Item, space: Space): Item {
  const shift = shiftToward(space, item.shape ? discOf(item) : item, middleOf(space));
  return shift.x === 0 && shift.y === 0 ? item : moved(item, shift, EXACT_PIXEL);
}

/** The topmost listed agent within `reach` of a point, or else the obstacle there or within `reach`. */
export function pathAt(scene: Scene, space: Space, point: Point, reach: number): Path | undefined {
  const isNear = (path: Path): boolean => distanceIn(space, getIn(scene, path) as Listed, point) <= reach;
  const agent = pathsOf(scene).findLast((path) => path[0] === 'species' && isNear(path));
  const index = agent ? -1 : obstacleAt(space, scene.obstacles ?? [], point, reach);
  return index < 0 ? agent : ['obstacles', index];
}

export function handlesOf(item: Item, pixel: number): Handle[] {
  if (item.shape === undefined) {
    return [{ at: along(item, headingOf(item), TURN_ARM * pixel), name: 'heading', to: (to) => facing(item, to) }];
  }
  if (item.shape === 'circle') {
    return [{ at: along(item, 0, item.radius), name: 'radius', to: (to) => circleBetween(item, to, pixel) }];
  }
  const corners = cornersOf(item);
  return corners.flatMap((at, corner): Handle[] => {
    const name = `corner ${corner + 1}`;
    if (item.shape === 'rect') return [{ at, name, to: (to) => rectBetween(corners[(corner + 2) % 4], to, pixel) }];
    const next = corners[(corner + 1) % corners.length];
    return [
      { at, name, corner, to: (to) => polygonOf(corners.with(corner, to)) },
      {
        at: { x: (at.x + next.x) / 2, y: (at.y + next.y) / 2 },
        name: `side ${corner + 1}`,
        adds: true,
        corner: corner + 1,
        to: (to) => polygonOf(corners.toSpliced(corner + 1, 0, to)),
      },
    ];
  });
}

import Flatbush from 'flatbush';
import { refuseAt } from '../../scene/errors.ts';
import type { ResolvedObstacle } from '../../scene/index.ts';
import { MAX_WRAPPED_OBSTACLE } from '../../scene/limits.ts';
import type { Point } from '../../steer/index.ts';
import { inflate, spotsOn } from './inflated-outline.ts';
import {
  type Box,
  boxAround,
  distanceTo,
  type Image,
  type Outline,
  outlineOf,
  overlaps,
  type Wall,
} from './outline.ts';
import { spotsAmong } from './quadtree-search.ts';
import { confine, inset, lengthOf, type Space } from './space.ts';
import { fileWalls, type WallGrid } from './wall-grid.ts';

/** In the kernel's skins: the gap that a body needs from a wall, and the wider one that it is placed at. */
const NEEDED_GAP = 0.5;
const PLACED_GAP = 1.5;
/** With no more obstacles or curves than these, to look at them all is quickest. */
const FEW_OBSTACLES = 16;
const FEW_CURVES = 48;
/** As a share of the largest coordinate: more than the rounding of a shift by whole periods. */
const SHIFT_ROUNDING = 1e-14;

/** The shifts by whole periods that bring the span from `low` to `high` within `reach` of a coordinate. */
function shifts(low: number, high: number, coordinate: number, reach: number, period: number): number[] {
  if (period === 0) return coordinate + reach >= low && coordinate - reach <= high ? [0] : [];
  const found = [];
  const within = Math.min(reach, period);
  const last = (coordinate + within - low) / period;
  for (let laps = Math.ceil((coordinate - within - high) / period); laps <= last; laps++) found.push(laps * period);
  return found;
}

/** The image of a box whose low corner is in the world. */
function homeImage({ left, top, right, bottom }: Box, { x, y }: Space): Box {
  const dx = x.period && Math.floor(left / x.period) * x.period;
  const dy = y.period && Math.floor(top / y.period) * y.period;
  const pad = Math.max(-left, -top, right, bottom, x.period, y.period) * SHIFT_ROUNDING;
  return { left: left - dx - pad, top: top - dy - pad, right: right - dx + pad, bottom: bottom - dy + pad };
}

function treeOf(boxes: readonly Box[]): Flatbush {
  const tree = new Flatbush(boxes.length);
  for (const { left, top, right, bottom } of boxes) tree.add(left, top, right, bottom);
  tree.finish();
  return tree;
}

/** A fixed set of obstacles in a space: which spots are free, and which free spot is nearest. */
export class Terrain {
  readonly obstacles: readonly ResolvedObstacle[];
  readonly outlines: readonly Outline[];
  readonly #space: Space;
  #tree: Flatbush | undefined;
  readonly #skinAt: (x: number, y: number) => number;

  constructor(space: Space, skinAt: (x: number, y: number) => number, obstacles: readonly ResolvedObstacle[]) {
    this.#space = space;
    this.#skinAt = skinAt;
    this.obstacles = Object.freeze([...obstacles]);
    this.outlines = obstacles.map(outlineOf);
    this.outlines.forEach(({ left, top, right, bottom }, index) => {
      const worlds = Math.max((right - left) / space.x.period, (bottom - top) / space.y.period);
      if (space.edges === 'wrap' && worlds > MAX_WRAPPED_OBSTACLE) {
        refuseAt(
          `obstacles[${index}]`,
          obstacles[index],
          `at most ${MAX_WRAPPED_OBSTACLE} times as large as a wrapped world`,
        );
      }
    });
  }

  /** Undefined if there is nothing to file. */
  grid(): WallGrid | undefined {
    if (this.outlines.length === 0) return undefined;
    const { edges, x, y } = this.#space;
    const area: Box = edges === 'open' ? boxAround(this.outlines) : { left: 0, top: 0, right: x.size, bottom: y.size };
    return fileWalls(
      this.outlines.flatMap(({ walls }) => walls),
      area,
      edges === 'wrap',
    );
  }

  /** `outlines` narrows the test to some of the obstacles. */
  isFree(x: number, y: number, radius: number, outlines?: readonly Outline[]): boolean {
    return this.#hasGap(x, y, radius + this.#skinAt(x, y) * NEEDED_GAP, outlines);
  }

  #hasGap(x: number, y: number, gap: number, outlines?: readonly Outline[]): boolean {
    const space = this.#space;
    if (space.edges === 'wall' && Math.min(x, y, space.x.size - x, space.y.size - y) < gap) return false;
    return !this.#images(x, y, gap, outlines).some(([outline, dx, dy]) => overlaps(outline, x - dx, y - dy, gap));
  }

  /** Whether a step could have left a body here. Its rounding can use up the skin that `isFree` asks for. */
  admits(x: number, y: number, radius: number): boolean {
    const space = this.#space;
    return confine(space.x, x) === x && confine(space.y, y) === y && this.#hasGap(x, y, radius);
  }

  /** The nearest place for a body, as f32 coordinates inside the world; undefined if it fits nowhere. */
  nearestFree(x: number, y: number, radius: number): Point | undefined {
    // Rounding can hide a sliver of room from one point and not from another. Callers that have found room from
    // the origin go on to change the world, and must not then be told that there is none.
    return this.#search(x, y, radius) ?? (x === 0 && y === 0 ? undefined : this.#search(0, 0, radius));
  }

  #search(wantedX: number, wantedY: number, radius: number): Point | undefined {
    const space = this.#space;
    const x = Math.fround(confine(inset(space.x, radius), wantedX));
    const y = Math.fround(confine(inset(space.y, radius), wantedY));
    if (this.outlines.length === 0 || this.isFree(x, y, radius)) return { x, y };

    const diagonal = lengthOf(space.x.most - space.x.least, space.y.most - space.y.least);
    const farthest = space.edges === 'wrap' ? diagonal / 2 : diagonal;
    for (let reach = this.#firstReach(x, y, radius); ; reach *= 2) {
      const gap = radius + this.#skinAt(Math.abs(x) + reach, Math.abs(y) + reach) * PLACED_GAP;
      const curves = this.#wallsNear(x, y, reach + gap)
        // Twice the gap, so that rounding drops no wall whose curve is within reach.
        .filter((wall) => distanceTo(wall, x, y) <= reach + 2 * gap)
        .flatMap((wall) => inflate(wall, gap));
      const spots =
        curves.length <= FEW_CURVES
          ? spotsOn(curves, x, y, reach)
          : spotsAmong(curves, this.#images(x, y, reach + gap), { x, y }, reach, radius);
      for (const spot of spots) {
        const freeX = Math.fround(confine(space.x, spot.x));
        const freeY = Math.fround(confine(space.y, spot.y));
        if (this.isFree(freeX, freeY, radius)) return { x: freeX, y: freeY };
      }
      if (reach > farthest) return undefined;
    }
  }

  #firstReach(x: number, y: number, radius: number): number {
    const gap = radius + this.#skinAt(x, y) * 2 * PLACED_GAP;
    const nearest = this.#wallsNear(x, y, gap).reduce(
      (least, wall) => Math.min(least, Math.abs(distanceTo(wall, x, y))),
      Infinity,
    );
    return nearest + gap;
  }

  /** All that are within reach, and maybe more, in their own order. */
  #outlinesNear(x: number, y: number, reach: number): readonly Outline[] {
    if (this.outlines.length <= FEW_OBSTACLES) return this.outlines;
    const space = this.#space;
    this.#tree ??= treeOf(this.outlines.map((outline) => homeImage(outline, space)));
    const tree = this.#tree;
    const found = new Set<number>();
    for (const dx of shifts(tree.minX, tree.maxX, x, reach, space.x.period)) {
      for (const dy of shifts(tree.minY, tree.maxY, y, reach, space.y.period)) {
        for (const index of tree.search(x - dx - reach, y - dy - reach, x - dx + reach, y - dy + reach))
          found.add(index);
      }
    }
    return Array.from(Uint32Array.from(found).sort(), (index) => this.outlines[index]);
  }

  #images(x: number, y: number, reach: number, outlines = this.#outlinesNear(x, y, reach)): Image[] {
    const images: Image[] = [];
    for (const outline of outlines) {
      for (const dx of shifts(outline.left, outline.right, x, reach, this.#space.x.period)) {
        for (const dy of shifts(outline.top, outline.bottom, y, reach, this.#space.y.period))
          images.push([outline, dx, dy]);
      }
    }
    return images;
  }

  /** The walls of the obstacles near a point, moved to their images there, and the borders if they are solid. */
  #wallsNear(x: number, y: number, reach: number): Wall[] {
    const walls = this.#images(x, y, reach).flatMap(([outline, dx, dy]) =>
      outline.walls.map(({ x, y, alongX, alongY, length, radius }) => ({
        x: x + dx,
        y: y + dy,
        alongX,
        alongY,
        length,
        radius,
      })),
    );
    if (this.#space.edges !== 'wall') return walls;
    const [width, height] = [this.#space.x.size, this.#space.y.size];
    const borders = outlineOf({ shape: 'rect', x: 0, y: 0, width, height }).walls;
    // Reversed, so that the solid is outside.
    const inward = ({ x, y, alongX, alongY, length }: Wall): Wall => ({
      x: x + alongX * length,
      y: y + alongY * length,
      alongX: -alongX,
      alongY: -alongY,
      length,
      radius: 0,
    });
    return [...walls, ...borders.map(inward)];
  }
}

import { USUAL_LAYER } from '../scene/tiles.ts';
import type { Point } from '../steer/index.ts';
import type { ResolvedObstacle, World } from '../world/index.ts';
import type { GroundColors } from './ground-colors.ts';
import type { Pixel, Projection } from './projection.ts';
import type { Fill } from './renderer.ts';

/** A polygon that runs clockwise, with no radius; or a circle, whose only point is its centre. */
type Figure = { points: readonly Point[]; radius: number };

/** Clockwise, as `arc` runs: outlines of opposite turn would cancel where they overlap. */
function clockwise(points: readonly Point[]): readonly Point[] {
  const area = points.reduce((sum, { x, y }, index) => {
    const next = points[(index + 1) % points.length];
    return sum + x * next.y - next.x * y;
  }, 0);
  return area < 0 ? [...points].reverse() : points;
}

function figureOf(obstacle: ResolvedObstacle): Figure {
  if (obstacle.shape === 'polygon') return { points: clockwise(obstacle.points), radius: 0 };
  const { x, y } = obstacle;
  if (obstacle.shape === 'circle') return { points: [{ x, y }], radius: obstacle.radius };
  const [right, bottom] = [x + obstacle.width, y + obstacle.height];
  const points = [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
  return { points, radius: 0 };
}

/** The whole numbers of worlds by which a figure can be moved and still enter the stretch of this size from `start`. */
function shiftsOf({ points, radius }: Figure, axis: 'x' | 'y', start: number, size: number): number[] {
  const values = points.map((point) => point[axis]);
  const first = Math.floor((Math.min(...values) - radius - start) / size);
  const end = Math.ceil((Math.max(...values) + radius - start) / size);
  return Array.from({ length: end - first }, (_, index) => -(first + index) * size);
}

/** Calls `trace` with each obstacle's figure in pixels; in a wrapped world, once for each place where a part shows. */
export function traceObstacles(
  { obstacles }: World,
  { scale, offsetX, offsetY, window }: Projection,
  trace: (points: Pixel[], radius: number, obstacle: ResolvedObstacle) => void,
): void {
  for (const obstacle of obstacles) {
    const figure = figureOf(obstacle);
    for (const shiftX of window ? shiftsOf(figure, 'x', window.x, window.width) : [0]) {
      for (const shiftY of window ? shiftsOf(figure, 'y', window.y, window.height) : [0]) {
        const place = ({ x, y }: Point): Pixel => [(x + shiftX) * scale + offsetX, (y + shiftY) * scale + offsetY];
        trace(figure.points.map(place), figure.radius * scale, obstacle);
      }
    }
  }
}

/** A world's obstacles in canvas pixels. Those of one colour are one path, so that those that touch show no seam. */
export class ObstacleOutlines {
  readonly #colors: GroundColors;
  #fills: Fill[] = [];
  #madeFrom: unknown[] = [];

  constructor(colors: GroundColors) {
    this.#colors = colors;
  }

  /** Gives the same list until the obstacles or the camera change, so that a renderer can keep its picture of it. */
  of(world: World, projection: Projection): readonly Fill[] {
    const { scale, offsetX, offsetY, window } = projection;
    const inputs = [world.obstacles, scale, offsetX, offsetY, window?.width, window?.height];
    if (inputs.every((input, index) => input === this.#madeFrom[index])) return this.#fills;
    this.#madeFrom = inputs;
    const fills = new Map<string, Fill>();
    traceObstacles(world, projection, ([[startX, startY], ...rest], radius, obstacle) => {
      const key = `${obstacle.opaque !== false} ${obstacle.layer ?? USUAL_LAYER}`;
      const fill = fills.get(key) ?? { path: new Path2D(), color: this.#colors.of(obstacle) };
      fills.set(key, fill);
      fill.path.moveTo(startX + radius, startY);
      if (radius > 0) fill.path.arc(startX, startY, radius, 0, 2 * Math.PI);
      for (const [x, y] of rest) fill.path.lineTo(x, y);
    });
    this.#fills = [...fills.values()];
    return this.#fills;
  }
}

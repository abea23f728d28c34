import { checkPoint } from '../../steer/check.ts';
import type { Point } from '../../steer/index.ts';
import type { ResolvedScene } from '../../world/index.ts';
import { wrapped } from '../projection.ts';
import type { Rect } from '../renderer.ts';

/** Any 2D context, on the page or off it. */
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
export type ToScreen = (point: Point) => Point;

/** Halvings that find a seam to well within a pixel. */
const SEAM_SEARCH = 20;
const NEAR_END = 1 - 1e-7;

/** The upright box round a rectangle that `matrix` has moved. */
function boxRound(rect: Rect, matrix: DOMMatrix): DOMRect {
  const { p1, p2, p3, p4 } = DOMQuad.fromRect(rect);
  return new DOMQuad(...[p1, p2, p3, p4].map((corner) => corner.matrixTransform(matrix))).getBounds();
}

/** The user's transform, learnt by trying it round the agent. It may flip, turn or stretch, and a wrapped world's may have a seam. */
export class Screen {
  /** From an offset from the agent, in world units, to the screen. */
  readonly matrix: DOMMatrix;
  /** Screen units to a world unit. */
  readonly scale: number;
  /** The part of the plane that the picture of the world covers, as offsets from the agent. An open world has none. */
  readonly window: Rect | undefined;
  /** The part of the screen that shows the world. */
  readonly visible: Rect;
  readonly wraps: boolean;
  readonly #agent: Point;

  constructor(context: Context, scene: ResolvedScene, agent: Point, toScreen: ToScreen) {
    const size = { x: scene.width, y: scene.height };
    const probe = (axis: 'x' | 'y', value: number): Point => {
      const point = toScreen({ x: agent.x, y: agent.y, [axis]: value });
      checkPoint('toScreen(point)', point);
      return { x: point.x, y: point.y };
    };
    const origin = probe('x', agent.x);
    // At most one of the two steps crosses a seam, and that one seems three times as long.
    const unitAlong = (axis: 'x' | 'y'): Point =>
      [size[axis] / 4, -size[axis] / 4]
        .map((step) => {
          const { x, y } = probe(axis, agent[axis] + step);
          return { x: (x - origin.x) / step, y: (y - origin.y) / step };
        })
        .reduce((a, b) => (Math.hypot(a.x, a.y) <= Math.hypot(b.x, b.y) ? a : b));
    const units = { x: unitAlong('x'), y: unitAlong('y') };

    const windowStart = (axis: 'x' | 'y'): number => {
      const isPastSeam = (value: number): boolean => {
        const { x, y } = probe(axis, value);
        const along = (x - origin.x) * units[axis].x + (y - origin.y) * units[axis].y;
        return Math.abs(along / Math.hypot(units[axis].x, units[axis].y) ** 2 - (value - agent[axis])) > size[axis] / 2;
      };
      let near = agent[axis];
      let far = this.wraps ? [0, size[axis] * NEAR_END].find(isPastSeam) : undefined;
      if (far === undefined) return -near;
      for (let halving = 0; halving < SEAM_SEARCH; halving++) {
        const middle: number = (near + far) / 2;
        if (isPastSeam(middle)) far = middle;
        else near = middle;
      }
      return far - agent[axis] - (far > agent[axis] ? size[axis] : 0);
    };

    this.#agent = agent;
    this.wraps = scene.edges === 'wrap';
    this.matrix = new DOMMatrix([units.x.x, units.x.y, units.y.x, units.y.y, origin.x, origin.y]);
    this.scale = Math.sqrt(Math.abs(units.x.x * units.y.y - units.x.y * units.y.x));
    this.window =
      scene.edges === 'open' ? undefined : { x: windowStart('x'), y: windowStart('y'), width: size.x, height: size.y };

    const { width, height } = context.canvas;
    const canvas = boxRound({ x: 0, y: 0, width, height }, context.getTransform().inverse());
    const picture = this.window ? boxRound(this.window, this.matrix) : canvas;
    const [x, y] = [Math.max(canvas.x, picture.x), Math.max(canvas.y, picture.y)];
    const [right, bottom] = [Math.min(canvas.right, picture.right), Math.min(canvas.bottom, picture.bottom)];
    this.visible = { x, y, width: right - x, height: bottom - y };
  }

  /** Where an offset from the agent lands. */
  at({ x, y }: Point): Point {
    const { a, b, c, d, e, f } = this.matrix;
    return { x: a * x + c * y + e, y: b * x + d * y + f };
  }

  /** The unit vector on the screen of a direction in the world. */
  direction(vector: Point): Point {
    const { a, b, c, d } = this.matrix;
    const angle = Math.atan2(b * vector.x + d * vector.y, a * vector.x + c * vector.y);
    return { x: Math.cos(angle), y: Math.sin(angle) };
  }

  /** The offset from the agent of the place where a world point is shown. */
  offsetOf(point: Point): Point {
    return this.intoPicture({ x: point.x - this.#agent.x, y: point.y - this.#agent.y });
  }

  /** An offset from the agent, brought round across a wrapped edge if it lies beyond one. */
  intoPicture({ x, y }: Point): Point {
    const { window } = this;
    if (!window || !this.wraps) return { x, y };
    return { x: window.x + wrapped(x - window.x, window.width), y: window.y + wrapped(y - window.y, window.height) };
  }

  /** The offsets of the agent and of its images across wrapped edges that are within `reach` of the picture. */
  images(reach: number): Point[] {
    const { window } = this;
    if (!window || !this.wraps) return [{ x: 0, y: 0 }];
    const along = (start: number, size: number): number[] =>
      [0, -size, size].filter((shift) => shift + reach > start && shift - reach < start + size);
    return along(window.x, window.width).flatMap((x) => along(window.y, window.height).map((y) => ({ x, y })));
  }

  /** A path in offsets from one of the agent's images, moved to the screen. Lines along it keep their width. */
  place(path: Path2D, image: Point = { x: 0, y: 0 }): Path2D {
    const placed = new Path2D();
    placed.addPath(path, this.matrix.translate(image.x, image.y));
    return placed;
  }

  clip(context: Context, { x, y, width, height }: Rect, image?: Point): void {
    const path = new Path2D();
    path.rect(x, y, width, height);
    context.clip(this.place(path, image));
  }
}

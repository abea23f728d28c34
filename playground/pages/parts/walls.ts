import { bearing, type Point } from 'turnwise';
import { drawObstacle, encloses } from '../../draw/outline.ts';
import { along, type Pen } from '../../draw/pen.ts';
import { palette } from '../../draw/theme.ts';
import { type Drag, follow } from '../../input/pointers.ts';
import type { Stage } from '../../stage.ts';

export const WALL_HINTS = { Drag: 'Build a wall', 'Click a wall': 'Remove it' };

/** World units. */
const THICKNESS = 20;
/** CSS pixels that a press may wander before it is a drag. */
const DRAG_SLOP = 8;

/** A bar whose ends stand out by half its thickness, so that bars which meet leave no notch. */
function barBetween(from: Point, to: Point): Point[] {
  const heading = bearing(from, to);
  const corner = (end: Point, eighths: number): Point =>
    along(end, heading + (eighths * Math.PI) / 4, THICKNESS * Math.SQRT1_2);
  return [corner(to, -1), corner(to, 1), corner(from, 3), corner(from, 5)];
}

/** Lets a person build and remove the scene's obstacles. A click that hits none goes to `onFloorClick`. */
export class Walls {
  readonly #stage: Stage;
  readonly #onFloorClick: (point: Point) => void;
  #planned: Point[] | undefined;
  #pointer: Point | undefined;

  constructor(stage: Stage, onFloorClick: (point: Point) => void) {
    this.#stage = stage;
    this.#onFloorClick = onFloorClick;
  }

  hover(at: Point | undefined): void {
    this.#pointer = at;
  }

  press(down: PointerEvent, from: Point): Drag | undefined {
    if (down.button !== 0 || !down.isPrimary) return undefined;
    const plan = (to: Point): Point[] => (this.#planned = barBetween(from, to));
    const end = (_to: unknown, cancelled: boolean): void => {
      if (!cancelled) this.#stage.attempt(() => this.#finish(from));
      this.#planned = undefined;
      this.#pointer = undefined;
    };
    return follow(down, plan, end, DRAG_SLOP);
  }

  /** Shows what letting go, or a click, would do. */
  draw(pen: Pen): void {
    const wall = this.#pointer && this.#stage.world.scene.obstacles[this.#indexAt(this.#pointer)];
    if (this.#planned) pen.polygon(this.#planned, { fill: palette().faint, alpha: 0.6 });
    else if (wall) drawObstacle(pen, wall, { stroke: palette().rose, width: 2 });
  }

  #finish(pressedAt: Point): void {
    const stage = this.#stage;
    const { obstacles = [] } = stage.scene;
    const hit = this.#indexAt(pressedAt);
    const points = this.#planned?.map(({ x, y }) => [Math.round(x), Math.round(y)]);
    if (points) stage.apply({ ...stage.scene, obstacles: [...obstacles, { shape: 'polygon', points }] });
    else if (hit >= 0) stage.apply({ ...stage.scene, obstacles: obstacles.filter((_, index) => index !== hit) });
    else this.#onFloorClick(pressedAt);
  }

  #indexAt(point: Point): number {
    return this.#stage.world.scene.obstacles.findLastIndex((wall) => encloses(wall, point));
  }
}

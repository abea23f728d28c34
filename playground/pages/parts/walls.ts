import { bearing, type Point } from 'turnwise';
import type { Obstacle } from 'turnwise/world';
import { drawObstacle, obstacleAt } from '../../draw/outline.ts';
import { along, type Pen } from '../../draw/pen.ts';
import { palette } from '../../draw/theme.ts';
import type { Drag, Press } from '../../input/pointers.ts';
import type { Stage } from '../../stage.ts';

export const WALL_HINTS = { Drag: 'Build a wall', 'Click a wall': 'Remove it' };

/** World units. */
const THICKNESS = 20;
/** CSS pixels by which a finger may miss a wall. More would leave no floor to tap in a corridor. */
const FINGER_REACH = 6;

/** A bar whose ends stand out by half its thickness, so that bars which meet leave no notch. */
function barBetween(from: Point, to: Point): Obstacle {
  const heading = bearing(from, to);
  const corner = (end: Point, eighths: number): Point =>
    along(end, heading + (eighths * Math.PI) / 4, THICKNESS * Math.SQRT1_2);
  const corners = [corner(to, -1), corner(to, 1), corner(from, 3), corner(from, 5)];
  return { shape: 'polygon', points: corners.map(({ x, y }) => [Math.round(x), Math.round(y)]) };
}

/** Lets a person build and remove the scene's obstacles. A click that hits none goes to `onFloorClick`. */
export class Walls {
  readonly #stage: Stage;
  readonly #onFloorClick: (point: Point) => void;
  #planned: Obstacle | undefined;
  #pointer: Point | undefined;

  constructor(stage: Stage, onFloorClick: (point: Point) => void) {
    this.#stage = stage;
    this.#onFloorClick = onFloorClick;
  }

  hover(at: Point | undefined): void {
    this.#pointer = at;
  }

  press(press: Press): Drag | undefined {
    if (press.down.button !== 0) return undefined;
    const cancel = (): void => {
      this.#planned = undefined;
      this.#pointer = undefined;
    };
    return {
      cancel,
      move: (to) => (this.#planned = barBetween(press.at, to)),
      end: () => {
        this.#stage.attempt(() => this.#finish(press));
        cancel();
      },
    };
  }

  /** Shows what letting go, or a click, would do. */
  draw(pen: Pen): void {
    const wall = this.#pointer && this.#stage.world.scene.obstacles[this.#indexAt(this.#pointer)];
    if (this.#planned) drawObstacle(pen, this.#planned, { fill: palette().faint, alpha: 0.6 });
    else if (wall) drawObstacle(pen, wall, { stroke: palette().rose, width: 2 });
  }

  #finish({ at, isFinger, isRepeat }: Press): void {
    const stage = this.#stage;
    const { obstacles = [] } = stage.scene;
    const hit = this.#indexAt(at, isFinger ? FINGER_REACH : 0);
    if (this.#planned) stage.apply({ ...stage.scene, obstacles: [...obstacles, this.#planned] });
    // The second click of a pair would act on whatever lay under the wall that the first removed.
    else if (isRepeat) return;
    else if (hit >= 0) stage.apply({ ...stage.scene, obstacles: obstacles.toSpliced(hit, 1) });
    else this.#onFloorClick(at);
  }

  /** `reach` is in CSS pixels. */
  #indexAt(point: Point, reach = 0): number {
    const { world, pixel } = this.#stage;
    return obstacleAt(world.scene, world.scene.obstacles, point, reach * pixel);
  }
}

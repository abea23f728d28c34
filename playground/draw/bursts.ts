import type { Point } from 'turnwise';
import type { Stage } from '../stage.ts';
import { along, FULL_TURN, type Pen } from './pen.ts';

/** Steps that a burst lasts. */
const LIFE = 32;
/** Where a spark begins, as a share of the distance to its tip. */
const SPARK_TAIL = 0.7;

type Burst = Point & { radius: number; color: string; sparks: number; age: number };

/** Short-lived marks of where something happened: a spreading ring, or flying sparks. */
export class Bursts {
  #live: Burst[] = [];

  /** They age and are drawn until `signal` aborts. */
  constructor(stage: Stage, signal: AbortSignal) {
    stage.on('step', () => (this.#live = this.#live.filter((burst) => ++burst.age < LIFE)), signal);
    stage.on('draw', () => this.#draw(stage.pen), signal);
  }

  add({ x, y }: Point, radius: number, color: string, sparks = 0): void {
    this.#live.push({ x, y, radius, color, sparks, age: 0 });
  }

  #draw(pen: Pen): void {
    for (const burst of this.#live) {
      const left = 1 - burst.age / LIFE;
      const reach = burst.radius * (1 - left ** 3);
      const ink = { stroke: burst.color, width: 1.5, alpha: left };
      if (burst.sparks === 0) pen.circle(burst, reach, ink);
      for (let spark = 0; spark < burst.sparks; spark++) {
        const heading = burst.x + (spark / burst.sparks) * FULL_TURN;
        const tip = spark % 2 ? reach : reach * SPARK_TAIL;
        pen.line([along(burst, heading, tip * SPARK_TAIL), along(burst, heading, tip)], ink);
      }
    }
  }
}

import { angleDelta, offset, type Point, type Wrap } from 'turnwise';
import { FULL_TURN, type Pen } from './pen.ts';
import { palette } from './theme.ts';

/** Steps of history in a trail. */
const TRAIL_STEPS = 170;
/** A trail fades in pieces of this many steps. */
const PIECE_STEPS = 5;
/** Radians turned one way, with no hit, after which a ship is plainly going round and round. */
const ORBIT_TURN = 1.25 * FULL_TURN;

/** What a ship has done lately: its trail, its hits, and whether it is stuck in an orbit. */
export class Wake {
  hits = 0;
  readonly #trail: Point[] = [];
  #heading = 0;
  #turned = 0;
  #touching = false;

  get orbiting(): boolean {
    return Math.abs(this.#turned) > ORBIT_TURN;
  }

  extend({ x, y }: Point): void {
    if (this.#trail.push({ x, y }) > TRAIL_STEPS) this.#trail.shift();
  }

  record({ x, y, heading }: Point & { heading: number }, touching: boolean): void {
    this.extend({ x, y });
    const turn = angleDelta(this.#heading, heading);
    this.#turned = touching || turn * this.#turned < 0 ? 0 : this.#turned + turn;
    if (touching && !this.#touching) this.hits++;
    this.#heading = heading;
    this.#touching = touching;
  }

  /** Draws the trail up to `head`, the ship's drawn position, with a break wherever it crossed an edge. */
  draw(pen: Pen, head: Point, size: Wrap): void {
    const points = [...this.#trail.slice(0, -1), head];
    const stroke = this.orbiting ? palette().amber : palette().sky;
    let piece: Point[] = [];
    points.forEach((point, index) => {
      const next = points[index + 1];
      const step = next && offset(point, next);
      const ends = !step || Math.abs(step.x) > size.width / 2 || Math.abs(step.y) > size.height / 2;
      piece.push(point);
      if (!ends && piece.length <= PIECE_STEPS) return;
      pen.line(piece, { stroke, width: 1.5, alpha: (0.7 * index) / points.length });
      piece = ends ? [] : [point];
    });
  }
}

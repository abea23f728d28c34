// Judges a crowd from its positions and headings alone, so that every library is judged alike.

import { angleDelta, deg, type Point } from 'turnwise';
import type { Obstacle } from 'turnwise/world';
import { CROWD, type CrowdMap, GOAL } from './maps.ts';

const SECONDS = 25;
/** Pixels a second. */
const RESTING_SPEED = 1;
/** A flip is a turn to the other side, counting only turns of more than this in a step. */
const LEAST_TURN = deg(1);

export interface Crowd {
  step(): void;
  dispose?(): void;
  units: readonly (Point & { heading: number })[];
}

export interface Verdict {
  /** Seconds until the last unit moved for the last time; Infinity if one still moves at the end. */
  rest: number;
  /** The deepest that two units ever overlapped, and that any reached into a wall, in pixels. */
  overlap: number;
  intoWalls: number;
  /** The farthest from the goal at the end, in pixels. */
  farthest: number;
  /** For each unit, each second until the crowd rests. */
  flips: number;
}

export class FlipCounter {
  count = 0;
  readonly #headings: number[];
  readonly #sides: number[];

  constructor(units: Crowd['units']) {
    this.#headings = units.map(({ heading }) => heading);
    this.#sides = units.map(() => 0);
  }

  /** Call it for a unit after each step. */
  note(index: number, heading: number): void {
    const turn = angleDelta(this.#headings[index], heading);
    this.#headings[index] = heading;
    if (Math.abs(turn) <= LEAST_TURN) return;
    if (Math.sign(turn) === -this.#sides[index]) this.count++;
    this.#sides[index] = Math.sign(turn);
  }
}

/** Negative inside. */
export function distanceTo(obstacle: Obstacle, { x, y }: Point): number {
  if (obstacle.shape === 'circle') return Math.hypot(x - obstacle.x, y - obstacle.y) - obstacle.radius;
  if (obstacle.shape === 'rect') {
    const dx = Math.max(obstacle.x - x, x - obstacle.x - obstacle.width);
    const dy = Math.max(obstacle.y - y, y - obstacle.y - obstacle.height);
    return Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0);
  }
  let least = Infinity;
  let winding = 0;
  const corners = obstacle.points as Point[];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    const share = ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
    const along = Math.min(Math.max(share, 0), 1);
    least = Math.min(least, Math.hypot(x - a.x - along * (b.x - a.x), y - a.y - along * (b.y - a.y)));
    const [ax, ay, bx, by] = [a.x - x, a.y - y, b.x - x, b.y - y];
    winding += Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
  });
  return Math.abs(winding) > Math.PI ? -least : least;
}

export function deepestOverlap(units: readonly Point[], radius: number): number {
  const ordered = units.toSorted((a, b) => a.x - b.x);
  let deepest = 0;
  ordered.forEach((unit, index) => {
    for (let other = index + 1; other < ordered.length && ordered[other].x - unit.x < 2 * radius; other++) {
      deepest = Math.max(
        deepest,
        2 * radius - Math.sqrt((ordered[other].x - unit.x) ** 2 + (ordered[other].y - unit.y) ** 2),
      );
    }
  });
  return deepest;
}

export function judge({ obstacles }: CrowdMap, crowd: Crowd): Verdict {
  const read = (): Crowd['units'] => crowd.units.map(({ x, y, heading }) => ({ x, y, heading }));
  const steps = Math.round(SECONDS / CROWD.dt);
  const flips = new FlipCounter(crowd.units);
  let before = read();
  let [lastMove, overlap, intoWalls] = [0, 0, 0];
  for (let step = 1; step <= steps; step++) {
    crowd.step();
    const units = read();
    overlap = Math.max(overlap, deepestOverlap(units, CROWD.radius));
    units.forEach((unit, index) => {
      if (Math.hypot(unit.x - before[index].x, unit.y - before[index].y) > RESTING_SPEED * CROWD.dt) lastMove = step;
      for (const obstacle of obstacles) intoWalls = Math.max(intoWalls, CROWD.radius - distanceTo(obstacle, unit));
      flips.note(index, unit.heading);
    });
    before = units;
  }
  return {
    rest: lastMove === steps ? Infinity : lastMove * CROWD.dt,
    overlap,
    intoWalls,
    farthest: Math.max(...before.map(({ x, y }) => Math.hypot(x - GOAL.x, y - GOAL.y))),
    flips: flips.count / CROWD.count / (lastMove * CROWD.dt),
  };
}

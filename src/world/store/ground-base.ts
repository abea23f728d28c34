// What the grounds of both dimensions do alike: they list the obstacles, limit them, and move rows to free places.

import { errorAt, refuse, refuseAt } from '../../scene/errors.ts';
import type { AnyObstacle } from '../../scene/index.ts';
import { MAX_OBSTACLES, MAX_WRAPPED_OBSTACLE } from '../../scene/limits.ts';
import type { Position, Space } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { put } from './glide.ts';
import type { Population } from './population.ts';

/** An agent that must make way, and where to. */
export type Move = [population: Population, row: number, spot: Position];

export function checkObstacleCount({ length }: readonly AnyObstacle[]): void {
  if (length > MAX_OBSTACLES) refuse('The number of obstacles', length, `at most ${MAX_OBSTACLES}`);
}

/** Refuses an obstacle that would lie round and round a wrapped world, by its size along each axis. */
export function checkWrappedSizes(
  space: Space,
  obstacle: AnyObstacle,
  sizes: readonly number[],
  pathOf: () => string,
): void {
  if (
    space.edges === 'wrap' &&
    space.axes.some((axis, index) => sizes[index] / space[axis].period > MAX_WRAPPED_OBSTACLE)
  )
    refuseAt(pathOf(), obstacle, `at most ${MAX_WRAPPED_OBSTACLE} times as large as a wrapped world`);
}

export function refuseRoom(path: 'obstacles' | 'tiles', { name, settings }: Population): never {
  const agent = `an agent of ${JSON.stringify(name)}, whose radius is ${settings.radius}`;
  throw errorAt(path, `The ${path} leave no room for ${agent}.`);
}

/** The moves of the rows from `first` on. `spotFor` gives where one must be, or nothing to leave it. */
export function movesOf(
  population: Population,
  first: number,
  spotFor: (x: number, y: number, z: number) => Position | undefined,
): Move[] {
  const { table } = population;
  const [xs, ys] = [table.floats(Field.X), table.floats(Field.Y)];
  const zs = table.has(Field.Z) ? table.floats(Field.Z) : undefined;
  const moves: Move[] = [];
  for (let row = first; row < table.count; row++) {
    const spot = spotFor(xs[row], ys[row], zs ? zs[row] : 0);
    if (spot && (spot.x !== xs[row] || spot.y !== ys[row] || spot.z !== zs?.[row])) moves.push([population, row, spot]);
  }
  return moves;
}

export function makeMoves(moves: readonly Move[]): void {
  for (const [{ table }, row, spot] of moves) put(table, row, spot);
}

export abstract class GroundBase<Obstacle extends AnyObstacle> {
  #list: readonly Obstacle[] = [];
  #frozen: readonly Obstacle[] | undefined;

  get obstacles(): readonly Obstacle[] {
    this.#frozen ??= Object.freeze([...this.#list]);
    return this.#frozen;
  }

  /** The same, but not frozen, since engines are several times slower to read an array that is. */
  protected get list(): readonly Obstacle[] {
    return this.#list;
  }

  protected set list(obstacles: readonly Obstacle[]) {
    this.#list = obstacles;
    this.#frozen = undefined;
  }

  /** Whether these are the obstacles that it has, in the same order. */
  protected has(obstacles: readonly Obstacle[]): boolean {
    const list = this.#list;
    return obstacles === list || (obstacles.length === list.length && obstacles.every((each, at) => each === list[at]));
  }

  with(obstacle: Obstacle): Obstacle[] {
    return this.#list.concat(obstacle);
  }

  without(obstacle: Obstacle): Obstacle[] {
    return this.#list.filter((other) => other !== obstacle);
  }
}

import { errorAt, refuse } from '../../scene/errors.ts';
import type { ResolvedObstacle } from '../../scene/index.ts';
import { MAX_OBSTACLE_POINTS, MAX_OBSTACLES } from '../../scene/limits.ts';
import type { Point } from '../../steer/index.ts';
import type { Outline } from '../geometry/outline.ts';
import { Terrain } from '../geometry/terrain.ts';
import { Field, WallGridRecord, WallRecord } from '../kernel/generated.ts';
import { type Block, WORD_BYTES } from '../kernel/heap.ts';
import { put } from './glide.ts';
import type { Population } from './population.ts';
import type { Store } from './store.ts';

/** An agent that must make way, and where to. */
type Move = [population: Population, row: number, spot: Point];

function refuseCrowded({ name, settings }: Population): never {
  throw errorAt(
    'obstacles',
    `The obstacles leave no room for an agent of ${JSON.stringify(name)}, whose radius is ${settings.radius}.`,
  );
}

function checkAmounts(obstacles: readonly ResolvedObstacle[]): void {
  if (obstacles.length > MAX_OBSTACLES) refuse('The number of obstacles', obstacles.length, `at most ${MAX_OBSTACLES}`);
  const points = obstacles.reduce((sum, each) => sum + (each.shape === 'polygon' ? each.points.length : 0), 0);
  if (points > MAX_OBSTACLE_POINTS)
    refuse('The number of points of polygons', points, `at most ${MAX_OBSTACLE_POINTS}`);
}

/** A world's obstacles. It keeps the kernel's copy of them up to date, and every agent outside them. */
export class Obstacles {
  terrain: Terrain;
  readonly #store: Store;
  readonly #starts: Block;
  readonly #members: Block;
  readonly #list: Block;

  constructor(store: Store) {
    const { heap, space, wallGrid } = store;
    this.#store = store;
    this.#starts = heap.block(wallGrid + WallGridRecord.offsets.starts, true);
    this.#members = heap.block(wallGrid + WallGridRecord.offsets.members, true);
    this.#list = heap.block(wallGrid + WallGridRecord.offsets.list, true);
    this.terrain = new Terrain(space, heap.kernel.skinAt, []);
  }

  /** The ground that a list of obstacles would make: the present one, if it has just these. It changes nothing. */
  terrainOf(obstacles: readonly ResolvedObstacle[]): Terrain {
    checkAmounts(obstacles);
    const present = new Set(this.terrain.obstacles);
    const isSame = obstacles.length === present.size && obstacles.every((obstacle) => present.has(obstacle));
    return isSame ? this.terrain : new Terrain(this.#store.space, this.#store.heap.kernel.skinAt, obstacles);
  }

  /** Moves the agents in the way of any obstacle that is new. If one would fit nowhere, nothing changes. */
  install(terrain: Terrain): void {
    const present = new Set(this.terrain.obstacles);
    const added = terrain.outlines.filter((_, index) => !present.has(terrain.obstacles[index]));
    const moves = added.length > 0 ? this.#movesFor(terrain, added) : [];
    this.#writeGrid(terrain);
    this.terrain = terrain;
    for (const [{ table }, row, spot] of moves) put(table, row, spot);
  }

  /** Puts each row from `first` on at the nearest place where it may be. `stays` spares some. */
  placeRows(population: Population, first: number, stays?: (x: number, y: number) => boolean): void {
    const { table } = population;
    for (let row = first; row < table.count; row++) {
      const [x, y] = [table.get(Field.X, row), table.get(Field.Y, row)];
      if (stays?.(x, y)) continue;
      const spot = this.place(population, x, y);
      if (spot.x !== x || spot.y !== y) put(table, row, spot);
    }
  }

  /** The nearest place to a point where an agent of a species may be. */
  place(population: Population, x: number, y: number, terrain = this.terrain): Point {
    return terrain.nearestFree(x, y, population.settings.radius) ?? refuseCrowded(population);
  }

  #movesFor(terrain: Terrain, added: readonly Outline[]): Move[] {
    const moves: Move[] = [];
    for (const population of this.#store.populations) {
      const { table, settings } = population;
      for (let row = 0; row < table.count; row++) {
        const x = table.get(Field.X, row);
        const y = table.get(Field.Y, row);
        if (terrain.isFree(x, y, settings.radius, added)) continue;
        moves.push([population, row, this.place(population, x, y, terrain)]);
      }
    }
    return moves;
  }

  #writeGrid(terrain: Terrain): void {
    const { heap, wallGrid } = this.#store;
    const { cells, list, ...shape } = terrain.grid() ?? { cells: [], list: [], across: 0 };
    const members = cells.flat();
    this.#store.resize([
      [this.#starts, (cells.length + 1) * WORD_BYTES],
      [this.#members, members.length * WORD_BYTES],
      [this.#list, list.length * WallRecord.bytes],
    ]);
    heap.write(WallGridRecord, wallGrid, shape);
    heap.words.set(members, this.#members.address / WORD_BYTES);
    list.forEach((wall, index) => {
      heap.write(WallRecord, this.#list.address + index * WallRecord.bytes, wall);
    });
    const starts = heap.words.subarray(this.#starts.address / WORD_BYTES);
    starts[0] = 0;
    cells.forEach((cell, index) => {
      starts[index + 1] = starts[index] + cell.length;
    });
  }
}

import { refuse } from '../../../scene/errors.ts';
import type { ResolvedObstacle } from '../../../scene/index.ts';
import { MAX_OBSTACLE_POINTS } from '../../../scene/limits.ts';
import type { Point } from '../../../steer/index.ts';
import {
  type ChangedBox,
  changedBoxes,
  type GroundChange,
  inTheWayOf,
  newWallsOf,
} from '../../geometry/ground-change.ts';
import { obstacleChange } from '../../geometry/obstacle-change.ts';
import { outlineOf } from '../../geometry/outline.ts';
import type { NewWalls } from '../../geometry/solids.ts';
import type { Space } from '../../geometry/space.ts';
import { Terrain } from '../../geometry/terrain.ts';
import type { TileEdit, TileMap } from '../../geometry/tile-map.ts';
import { BORDER, Field } from '../../kernel/generated.ts';
import type { Hit } from '../../types.ts';
import type { Ground, GroundEdit } from '../ground.ts';
import {
  checkObstacleCount,
  checkWrappedSizes,
  GroundBase,
  type Move,
  makeMoves,
  movesOf,
  refuseRoom,
} from '../ground-base.ts';
import type { Population } from '../population.ts';
import type { Store } from '../store.ts';
import { KernelObstacles } from './kernel-obstacles.ts';
import { KernelTiles } from './kernel-tiles.ts';

function checkAmounts(obstacles: readonly ResolvedObstacle[]): void {
  checkObstacleCount(obstacles);
  const points = obstacles.reduce((sum, each) => sum + (each.shape === 'polygon' ? each.points.length : 0), 0);
  if (points > MAX_OBSTACLE_POINTS)
    refuse('The number of points of polygons', points, `at most ${MAX_OBSTACLE_POINTS}`);
}

export function checkWrappedSize(space: Space, obstacle: ResolvedObstacle, pathOf: () => string): void {
  const { left, top, right, bottom } = outlineOf(obstacle);
  checkWrappedSizes(space, obstacle, [right - left, bottom - top], pathOf);
}

export class PlanarGround extends GroundBase<ResolvedObstacle> implements Ground {
  readonly tiles: TileMap | undefined;
  readonly #store: Store;
  readonly #kernelTiles: KernelTiles | undefined;
  readonly #kernelObstacles: KernelObstacles;
  #terrains: ReadonlyMap<Population, Terrain>;

  /** It starts with no obstacles. */
  constructor(store: Store, tiles: TileMap | undefined) {
    super();
    this.tiles = tiles;
    this.#store = store;
    // The tiles come first in memory, so that new obstacles do not move them.
    this.#kernelTiles = tiles && new KernelTiles(store, tiles);
    this.#kernelObstacles = new KernelObstacles(store);
    this.#terrains = this.#terrainsWith([]);
  }

  /** Species that pass the same layers get the same one. It holds until the obstacles change. */
  terrainOf(population: Population): Terrain {
    return this.#terrains.get(population) as Terrain;
  }

  wallOf(id: number): Pick<Hit, 'obstacle' | 'tile'> {
    if (id === BORDER) return {};
    if (id > BORDER) return { obstacle: this.#kernelObstacles.obstacleOf(id) };
    const { columns } = this.tiles as TileMap;
    return { tile: { column: ~id % columns, row: Math.floor(~id / columns) } };
  }

  /** Returns the box of each obstacle and tile that changed. */
  edit(
    { obstacles = this.list, tiles = [] }: GroundEdit<ResolvedObstacle>,
    expected: readonly Population[] = [],
  ): ChangedBox[] {
    const { added, removed } = obstacleChange(this.list, obstacles);
    const isSame = this.has(obstacles);
    if (added.length > 0) checkAmounts(obstacles);
    for (const each of added) checkWrappedSize(this.#store.space, each, () => `obstacles[${obstacles.indexOf(each)}]`);
    const terrains = isSame ? this.#terrains : this.#terrainsWith(obstacles);
    const change = { added, removed, cells: this.tiles?.changedBy(tiles) ?? [] };

    const findMoves = (): Move[] => {
      for (const population of expected) this.#placeOn(terrains.get(population) as Terrain, population, 0, 0);
      return [...terrains].flatMap(([population, terrain]) => this.#movesFor(population, terrain, change));
    };
    const moves = this.tiles ? this.tiles.asIf(tiles, findMoves) : findMoves();
    if (!isSame) {
      this.#kernelObstacles.write(obstacles);
      this.list = obstacles;
      this.#terrains = terrains;
    }
    this.tiles?.edit(tiles);
    this.#kernelTiles?.write(change.cells);
    makeMoves(moves);
    return changedBoxes(change, this.tiles);
  }

  placeNew(population: Population, first: number): void {
    if (this.tiles || this.list.length > 0) this.#placeRows(population, first);
  }

  placeRestored(population: Population): void {
    this.#placeRows(population, 0, (x, y) => this.terrainOf(population).admits(x, y, population.settings.radius));
  }

  takeOver(
    earlier: PlanarGround,
    edits: readonly TileEdit[] | undefined,
    hasNewBodies: boolean,
  ): ChangedBox[] | undefined {
    const cells = earlier.tiles?.changedBy(edits ?? []) ?? [];
    const change = { ...obstacleChange(earlier.obstacles, this.list), cells };
    const boxes = edits && changedBoxes(change, this.tiles);
    if (boxes?.length === 0 && !hasNewBodies) return boxes;
    for (const [population, terrain] of this.#terrains)
      this.#placeRows(population, 0, undefined, newWallsOf(change, terrain));
    return boxes;
  }

  /** Puts each row from `first` on at the nearest place where it may be. `stays` spares some. */
  #placeRows(population: Population, first: number, stays?: (x: number, y: number) => boolean, fresh?: NewWalls): void {
    const terrain = this.terrainOf(population);
    makeMoves(
      movesOf(population, first, (x, y) =>
        stays?.(x, y) ? undefined : this.#placeOn(terrain, population, x, y, fresh),
      ),
    );
  }

  place(population: Population, x: number, y: number): Point {
    return this.#placeOn(this.terrainOf(population), population, x, y);
  }

  #placeOn(terrain: Terrain, population: Population, x: number, y: number, fresh?: NewWalls): Point {
    const spot = terrain.nearestFree(x, y, population.settings.radius, fresh);
    return spot ?? refuseRoom(this.tiles && terrain.obstacles.length === 0 ? 'tiles' : 'obstacles', population);
  }

  #terrainsWith(obstacles: readonly ResolvedObstacle[]): Map<Population, Terrain> {
    const { space, populations } = this.#store;
    const shared = new Map<string, Terrain>();
    return new Map(
      populations.map((population) => {
        const passes = [...new Set(population.settings.passes)].sort();
        const key = JSON.stringify(passes);
        const terrain = shared.get(key) ?? new Terrain(space, this.tiles, obstacles, passes);
        shared.set(key, terrain);
        return [population, terrain];
      }),
    );
  }

  #movesFor(population: Population, terrain: Terrain, change: GroundChange): Move[] {
    const { table, settings } = population;
    const isInTheWay = table.count > 0 && inTheWayOf(change, terrain, settings.radius);
    if (!isInTheWay) return [];
    const fresh = newWallsOf(change, terrain);
    const [xs, ys] = [table.floats(Field.X), table.floats(Field.Y)];
    const moves: Move[] = [];
    for (let row = 0; row < table.count; row++) {
      if (!isInTheWay(xs[row], ys[row])) continue;
      moves.push([population, row, this.#placeOn(terrain, population, xs[row], ys[row], fresh)]);
    }
    return moves;
  }
}

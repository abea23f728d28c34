import type { ResolvedObstacle } from '../../../scene/spatial/index.ts';
import { obstacleChange } from '../../geometry/obstacle-change.ts';
import type { Position } from '../../geometry/space.ts';
import { NO_SOLIDS, refile, type SolidTree } from '../../geometry/spatial/solid-tree.ts';
import { Terrain } from '../../geometry/spatial/terrain.ts';
import type { TileEdit } from '../../geometry/tile-map.ts';
import { BORDER } from '../../kernel/generated.ts';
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
import { KernelSolids } from './kernel-solids.ts';

function sizesOf(obstacle: ResolvedObstacle): number[] {
  if (obstacle.shape === 'box') return [obstacle.width, obstacle.height, obstacle.depth];
  return [2 * obstacle.radius, 2 * obstacle.radius, 2 * obstacle.radius];
}

function placeOn(
  terrain: Terrain,
  population: Population,
  point: Position,
  fresh?: ReadonlySet<ResolvedObstacle>,
): Position {
  return terrain.nearestFree(point, fresh) ?? refuseRoom('obstacles', population);
}

/** The spheres and boxes of a 3D world. */
export class SpatialGround extends GroundBase<ResolvedObstacle> implements Ground {
  readonly tiles = undefined;
  readonly #store: Store;
  readonly #kernelSolids: KernelSolids;
  #terrains: ReadonlyMap<Population, Terrain>;

  /** It starts with no obstacles. */
  constructor(store: Store) {
    super();
    this.#store = store;
    this.#kernelSolids = new KernelSolids(store);
    this.#terrains = this.#terrainsWith(NO_SOLIDS);
  }

  wallOf(id: number): { obstacle?: ResolvedObstacle } {
    return id === BORDER ? {} : { obstacle: this.#kernelSolids.obstacleOf(id) };
  }

  edit({ obstacles = this.list }: GroundEdit<ResolvedObstacle>, expected: readonly Population[] = []): [] {
    const { space } = this.#store;
    const { added } = obstacleChange(this.list, obstacles);
    if (added.length > 0) checkObstacleCount(obstacles);
    for (const each of added)
      checkWrappedSizes(space, each, sizesOf(each), () => `obstacles[${obstacles.indexOf(each)}]`);
    const tree = this.has(obstacles) ? undefined : refile(this.#kernelSolids.tree, obstacles, space);
    const terrains = tree ? this.#terrainsWith(tree) : this.#terrains;

    for (const population of expected) placeOn(terrains.get(population) as Terrain, population, { x: 0, y: 0, z: 0 });
    const moves = this.#movesFor(added, terrains);
    if (tree) {
      this.#kernelSolids.write(tree);
      this.list = obstacles;
      this.#terrains = terrains;
    }
    makeMoves(moves);
    return [];
  }

  place(population: Population, x: number, y: number, z: number): Position {
    return placeOn(this.#terrainOf(population), population, { x, y, z });
  }

  /** As `place`, but undefined where that would refuse. */
  nearestFree(population: Population, point: Position): Position | undefined {
    return this.#terrainOf(population).nearestFree(point);
  }

  isFree(population: Population, point: Position): boolean {
    return this.#terrainOf(population).isFree(point);
  }

  placeNew(population: Population, first: number): void {
    if (this.#terrainOf(population).isEmpty) return;
    makeMoves(movesOf(population, first, (x, y, z) => this.place(population, x, y, z)));
  }

  placeRestored(population: Population): void {
    const terrain = this.#terrainOf(population);
    makeMoves(
      movesOf(population, 0, (x, y, z) => (terrain.admits({ x, y, z }) ? undefined : this.place(population, x, y, z))),
    );
  }

  takeOver(earlier: Ground, edits: readonly TileEdit[] | undefined, hasNewBodies: boolean): [] | undefined {
    const { added } = obstacleChange(earlier.obstacles as readonly ResolvedObstacle[], this.list);
    if (edits && added.length === 0 && !hasNewBodies) return [];
    const fresh = new Set(added);
    for (const [population, terrain] of this.#terrains)
      makeMoves(movesOf(population, 0, (x, y, z) => placeOn(terrain, population, { x, y, z }, fresh)));
    return edits && [];
  }

  #terrainOf(population: Population): Terrain {
    return this.#terrains.get(population) as Terrain;
  }

  #terrainsWith(tree: SolidTree): Map<Population, Terrain> {
    const { space, populations } = this.#store;
    return new Map(
      populations.map((each) => [each, new Terrain(space, tree, each.settings.radius, each.settings.passes ?? [])]),
    );
  }

  /** For the agents in the way of new obstacles, on terrains that have them. */
  #movesFor(added: readonly ResolvedObstacle[], terrains: ReadonlyMap<Population, Terrain>): Move[] {
    const { space, populations } = this.#store;
    if (added.length === 0 || populations.every(({ table }) => table.count === 0)) return [];
    const fresh = new Set(added);
    // These have the borders too, which the first obstacle gives a skin that a body may lack.
    return [...this.#terrainsWith(refile(NO_SOLIDS, added, space))].flatMap(([population, ofAdded]) => {
      const terrain = terrains.get(population) as Terrain;
      if (ofAdded.isEmpty) return [];
      return movesOf(population, 0, (x, y, z) =>
        ofAdded.isFree({ x, y, z }) ? undefined : placeOn(terrain, population, { x, y, z }, fresh),
      );
    });
  }
}

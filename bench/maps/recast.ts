import { type NavMesh, NavMeshQuery, type TileCache } from 'recast-navigation';
import { generateTileCache } from 'recast-navigation/generators';
import type { Point } from 'turnwise';
import { type Grid, TILE } from './map.ts';
import { UNIT } from './turnwise.ts';

/** A map that is ready for routes. A route that is not found has no points. */
export type Router = { route(from: Point, to: Point): Point[]; dispose(): void };

/**
 * Cells are as coarse, and so as quick, as can still hold the body's radius. Recast drops the cell along a ledge, which
 * on a floor that ends at the walls is that radius already: eroding as well would shut gaps one tile wide.
 */
const CELLS = { ch: 1, walkableRadius: 0 };
/** In cells. Recast advises 32 to 64, and larger tiles give quicker routes. */
const TILE_SIZE = 64;
/** The defaults, 2,048 and 256, cut long routes short. Detour allows no more nodes than this. */
const MOST_NODES = 65_535;
const PATH_LIMITS = { maxPathPolys: 8192, maxStraightPathPoints: 4096 };
const SEARCH_BOX = { x: TILE / 2, y: TILE / 2, z: TILE / 2 };
/** In units. It keeps an edge from spilling into the cell beyond. */
const INSET = 0.01;

export class RecastError extends Error {}

/** The open tiles, merged into rectangles of two triangles that face up. */
function floorOf({ width, height, open }: Grid): { positions: Float32Array; indices: Uint32Array } {
  const left = open.slice();
  const positions: number[] = [];
  const indices: number[] = [];
  for (let tile = left.indexOf(1); tile >= 0; tile = left.indexOf(1, tile)) {
    const [column, row] = [tile % width, Math.floor(tile / width)];
    let across = 1;
    while (column + across < width && left[tile + across] === 1) across++;
    const strip = (down: number): Uint8Array => left.subarray(tile + down * width, tile + down * width + across);
    let down = 0;
    while (row + down < height && !strip(down).includes(0)) strip(down++).fill(0);
    const [x0, x1] = [column * TILE + INSET, (column + across) * TILE - INSET];
    const [z0, z1] = [row * TILE + INSET, (row + down) * TILE - INSET];
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
    positions.push(x0, 0, z0, x0, 0, z1, x1, 0, z1, x1, 0, z0);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Returns a function that builds the map, with the tile cache that live building needs. Await Recast's `init` first. */
export function navMeshOf(grid: Grid, radius: number): () => { navMesh: NavMesh; tileCache: TileCache } {
  const { positions, indices } = floorOf(grid);
  return () => {
    const built = generateTileCache(positions, indices, {
      ...CELLS,
      cs: radius,
      tileSize: TILE_SIZE,
      bounds: [
        [0, 0, 0],
        [grid.width * TILE, TILE, grid.height * TILE],
      ],
    });
    if (!built.success) throw new RecastError(`recast-navigation cannot build this map: ${built.error}`);
    return built;
  };
}

export function recastOf(grid: Grid): () => Router {
  const build = navMeshOf(grid, UNIT.radius);
  return () => {
    const built = build();
    const query = new NavMeshQuery(built.navMesh, { maxNodes: MOST_NODES });
    query.defaultQueryHalfExtents = SEARCH_BOX;
    return {
      route(from, to) {
        const { path } = query.computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y }, PATH_LIMITS);
        return path.map(({ x, z }) => ({ x, y: z }));
      },
      dispose() {
        query.destroy();
        built.tileCache.destroy();
        built.navMesh.destroy();
      },
    };
  };
}

// The package's own types import without file extensions, which "nodenext" cannot follow. These are the parts in use.

declare module 'recast-navigation' {
  export type Vector3 = { x: number; y: number; z: number };
  export type NavMesh = { destroy(): void };
  export type TileCache = { destroy(): void };

  export function init(): Promise<void>;

  export class Crowd {
    constructor(navMesh: NavMesh, params: { maxAgents: number; maxAgentRadius: number });
    navMeshQuery: NavMeshQuery;
    addAgent(position: Vector3, params: Record<string, number>): CrowdAgent;
    update(dt: number): void;
    destroy(): void;
  }

  export type CrowdAgent = { position(): Vector3; velocity(): Vector3; requestMoveTarget(position: Vector3): boolean };

  export class NavMeshQuery {
    constructor(navMesh: NavMesh, params?: { maxNodes?: number });
    defaultQueryHalfExtents: Vector3;
    computePath(
      start: Vector3,
      end: Vector3,
      options?: { maxPathPolys?: number; maxStraightPathPoints?: number },
    ): { success: boolean; path: Vector3[] };
    destroy(): void;
  }
}

declare module 'recast-navigation/generators' {
  import type { NavMesh, TileCache } from 'recast-navigation';

  export function generateTileCache(
    positions: ArrayLike<number>,
    indices: ArrayLike<number>,
    config: {
      cs?: number;
      ch?: number;
      walkableRadius?: number;
      tileSize?: number;
      bounds?: [[number, number, number], [number, number, number]];
    },
  ): { success: true; navMesh: NavMesh; tileCache: TileCache } | { success: false; error: string };
}

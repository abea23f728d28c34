import type { Crowd } from './crowd.ts';
import { type Bins, longestRange, middles, type Pool, sampleRows, structureRange, visitNeighbours } from './pairs.ts';

/** Where an agent's neighbours lie, in a grid of square cells that turns with it. */
export interface NeighbourMap {
  /** The middle of each column, along the agent's heading. */
  ahead: number[];
  /** The middle of each row: toward +y for an agent that heads along +x. In 3D, the distance from its line of travel. */
  side: number[];
  /** Neighbours of one agent in a unit of area, or of volume, as `density[row][column]`. */
  density: number[][];
}

export function poolNeighbourMap(first: Crowd, bins: Bins): Pool<NeighbourMap> {
  const isSpatial = first.positions.z !== undefined;
  // The corners of the grid lie √2 times as far as its sides.
  const range = Math.min(structureRange(first, bins), longestRange(first.wrap, isSpatial) / Math.SQRT2);
  const columns = bins.count;
  const width = (2 * range) / columns;
  const rows = isSpatial ? Math.floor(columns / 2) : columns;
  const leastSide = isSpatial ? 0 : -range;
  const found = new Float64Array(rows * columns);
  let agents = 0;

  function addAgent(crowd: Crowd, agent: number): void {
    const [hx, hy, hz] = [crowd.headings.x[agent], crowd.headings.y[agent], crowd.headings.z?.[agent] ?? 0];
    if (hx === 0 && hy === 0 && hz === 0) return;
    agents++;
    visitNeighbours(crowd, agent, range * Math.SQRT2, (dx, dy, dz) => {
      const ahead = dx * hx + dy * hy + dz * hz;
      const side = isSpatial ? Math.sqrt(Math.max(0, dx * dx + dy * dy + dz * dz - ahead * ahead)) : hx * dy - hy * dx;
      const column = Math.floor((ahead + range) / width);
      const row = Math.floor((side - leastSide) / width);
      if (column >= 0 && column < columns && row >= 0 && row < rows) found[row * columns + column]++;
    });
  }

  return {
    add(crowd): void {
      for (const agent of sampleRows(crowd.count)) addAgent(crowd, agent);
    },
    read(): NeighbourMap | null {
      if (agents === 0) return null;
      const side = middles(leastSide, width, rows);
      const density = side.map((middle, row) => {
        // In 3D a cell is a ring round the line of travel.
        const size = width * width * (isSpatial ? 2 * Math.PI * middle : 1);
        return Array.from(found.subarray(row * columns, (row + 1) * columns), (count) => count / agents / size);
      });
      return { ahead: middles(-range, width, columns), side, density };
    },
  };
}

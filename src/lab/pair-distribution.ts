import type { Crowd } from './crowd.ts';
import {
  type Bins,
  type Curve,
  longestRange,
  middles,
  type Pool,
  sampleRows,
  structureRange,
  visitNeighbours,
} from './pairs.ts';

/**
 * g(r): the density of neighbours at each distance, over their mean density. In a wrapped world that is the world's.
 * Any other has no volume to go by, so it is the mean within the range.
 */
export function poolPairDistribution(first: Crowd, bins: Bins): Pool<Curve> {
  const { wrap } = first;
  const isSpatial = first.positions.z !== undefined;
  const range = Math.min(structureRange(first, bins), longestRange(wrap, isSpatial));
  const width = range / bins.count;
  const ball = (radius: number): number => (isSpatial ? (4 / 3) * Math.PI * radius ** 3 : Math.PI * radius ** 2);
  const volume = wrap ? wrap.width * wrap.height * (isSpatial ? (wrap.depth as number) : 1) : ball(range);
  const found = new Float64Array(bins.count);
  let pairsInWorld = 0;
  const count = (dx: number, dy: number, dz: number): void => {
    found[Math.min(bins.count - 1, Math.floor(Math.sqrt(dx * dx + dy * dy + dz * dz) / width))]++;
  };
  return {
    add(crowd): void {
      const rows = sampleRows(crowd.count);
      for (const row of rows) visitNeighbours(crowd, row, range, count);
      pairsInWorld += rows.length * (crowd.count - 1);
    },
    read(): Curve | null {
      const density = (wrap ? pairsInWorld : found.reduce((sum, pairs) => sum + pairs, 0)) / volume;
      if (!(density > 0)) return null;
      const value = Array.from(found, (pairs, bin) => pairs / (ball((bin + 1) * width) - ball(bin * width)) / density);
      return { distance: middles(0, width, bins.count), value };
    },
  };
}

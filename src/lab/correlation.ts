// The connected correlation of velocities: the mean of δvᵢ · δvⱼ over the pairs at each distance, over the mean of
// δv², where δv is an agent's velocity less the crowd's.

import { copyOf, type Vectors } from './columns.ts';
import type { Crowd } from './crowd.ts';
import { nearestDistanceOf } from './nearest.ts';
import { mean, shortWay } from './order.ts';
import { type Bins, type Curve, longestRange, middles, type Pool, roundUp, sampleRows } from './pairs.ts';
import { Tree } from './tree.ts';

/** For the length, whose bins would otherwise be countless where agents lie in tight pairs or one has strayed. */
const MOST_LENGTH_BINS = 4096;

type Sample = { positions: Vectors; fluctuations: Vectors };

/** Sums over the pairs in each bin. */
class Sums {
  readonly width: number;
  readonly pairs: Float64Array;
  readonly products: Float64Array;
  readonly distances: Float64Array;

  constructor(width: number, count: number) {
    this.width = width;
    this.pairs = new Float64Array(count);
    this.products = new Float64Array(count);
    this.distances = new Float64Array(count);
  }

  add({ positions: { x, y, z }, fluctuations: { x: ux, y: uy, z: uz } }: Sample, { wrap }: Crowd): void {
    const { width = Infinity, height = Infinity, depth = Infinity } = wrap ?? {};
    const { pairs, products, distances, width: binWidth } = this;
    for (let a = 0; a < x.length; a++) {
      for (let b = a + 1; b < x.length; b++) {
        const dx = shortWay(x[b] - x[a], width);
        const dy = shortWay(y[b] - y[a], height);
        const dz = z ? shortWay(z[b] - z[a], depth) : 0;
        const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
        const bin = Math.floor(distance / binWidth);
        if (bin >= pairs.length) continue;
        pairs[bin]++;
        products[bin] += ux[a] * ux[b] + uy[a] * uy[b] + (uz ? uz[a] * uz[b] : 0);
        distances[bin] += distance;
      }
    }
  }
}

function mapAxes({ x, y, z }: Vectors, change: (axis: Float64Array) => Float64Array): Vectors {
  return { x: change(x), y: change(y), z: z && change(z) };
}

function lessMean(values: Float64Array): Float64Array {
  const middle = mean(values);
  return values.map((value) => value - middle);
}

/** The fluctuations have a mean square of 1. There is no sample if all move alike. Headings stand in for velocities. */
function sampleOf(crowd: Crowd): Sample | undefined {
  const rows = sampleRows(crowd.count);
  const pick = (axis: Float64Array): Float64Array => Float64Array.from(rows, (row) => axis[row]);
  const raw = mapAxes(crowd.velocities ?? crowd.headings, (axis) => lessMean(pick(axis)));
  const squares = [...raw.x, ...raw.y, ...(raw.z ?? [])].reduce((sum, value) => sum + value * value, 0);
  if (squares === 0) return undefined;
  const size = Math.sqrt(squares / rows.length);
  const fluctuations = mapAxes(raw, (axis) => axis.map((value) => value / size));
  return { positions: mapAxes(crowd.positions, pick), fluctuations };
}

export function poolVelocityCorrelation(first: Crowd, bins: Bins): Pool<Curve> {
  const longest = longestRange(first.wrap, first.positions.z !== undefined);
  const sums = new Sums(Math.min(bins.range ?? roundUp(first.extent), longest) / bins.count, bins.count);
  return {
    add(crowd): void {
      const sample = sampleOf(crowd);
      if (sample) sums.add(sample, crowd);
    },
    read(): Curve | null {
      if (sums.pairs.every((pairs) => pairs === 0)) return null;
      const value = Array.from(sums.pairs, (pairs, bin) => (pairs === 0 ? null : sums.products[bin] / pairs));
      return { distance: middles(0, sums.width, bins.count), value };
    },
  };
}

/**
 * Where the correlation first falls to 0, between bins as wide as the mean nearest distance. It always does, since
 * the fluctuations sum to 0.
 */
export function correlationLengthOf(crowd: Crowd): number | null {
  const sample = sampleOf(crowd);
  if (!sample || crowd.extent === 0) return null;
  const spacing = nearestDistanceOf(new Tree(copyOf(sample.positions), crowd.wrap)) ?? 0;
  const width = Math.max(spacing, crowd.extent / MOST_LENGTH_BINS);
  const sums = new Sums(width, Math.floor(crowd.extent / width) + 1);
  sums.add(sample, crowd);
  // Each agent is its own pair at no distance.
  let last = { distance: 0, value: 1 };
  for (const [bin, pairs] of sums.pairs.entries()) {
    if (pairs === 0) continue;
    const distance = sums.distances[bin] / pairs;
    const value = sums.products[bin] / pairs;
    if (value <= 0) return last.distance + ((distance - last.distance) * last.value) / (last.value - value);
    last = { distance, value };
  }
  return null;
}

import type { Headings, Periods, Positions, SpaceOptions, SpatialVectors, Vectors } from './columns.ts';
import { hasZ, readHeadings, readPositions, readWrap } from './columns.ts';

/** The most places at which a wrapped axis is tried for a cut. */
const MOST_CUTS = 4096;
const CUTS_AN_AGENT = 8;
/** An agent this near the centre, as a share of the centre's coordinates, is on it but for rounding. */
const ON_CENTRE = 1e-12;

/** Taken from the first value, so that equal values have exactly their own mean. */
export function mean(values: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) sum += values[row] - values[0];
  return values[0] + sum / values.length;
}

export function shortWay(offset: number, size: number): number {
  return offset > size / 2 ? offset - size : offset < -size / 2 ? offset + size : offset;
}

/** The mean on a wrapped axis: cut the circle open where that leaves the values least spread. */
function wrappedMean(values: Float64Array, size: number): number {
  const count = values.length;
  const cuts = Math.min(MOST_CUTS, CUTS_AN_AGENT * count);
  const counts = new Uint32Array(cuts);
  const sums = new Float64Array(cuts);
  let sum = 0;
  for (let row = 0; row < count; row++) {
    const bin = Math.min(cuts - 1, Math.floor((values[row] / size) * cuts));
    counts[bin]++;
    sums[bin] += values[row];
    sum += values[row];
  }
  let addedSquares = 0;
  let least = Infinity;
  let rough = 0;
  for (let bin = 0; bin < cuts; bin++) {
    const spread = addedSquares - (sum * sum) / count;
    if (spread < least) {
      least = spread;
      rough = (sum / count) % size;
    }
    addedSquares += size * (2 * sums[bin] + size * counts[bin]);
    sum += size * counts[bin];
  }
  let offsets = 0;
  for (let row = 0; row < count; row++) offsets += shortWay(values[row] - rough, size);
  return rough + offsets / count;
}

export function polarizationOf({ x, y, z }: Vectors): number | null {
  if (x.length === 0) return null;
  const meanX = mean(x);
  const meanY = mean(y);
  const meanZ = z ? mean(z) : 0;
  return Math.min(1, Math.sqrt(meanX * meanX + meanY * meanY + meanZ * meanZ));
}

export function speedOf({ x, y, z }: Vectors): number | null {
  if (x.length === 0) return null;
  let sum = 0;
  for (let row = 0; row < x.length; row++) sum += Math.sqrt(x[row] ** 2 + y[row] ** 2 + (z ? z[row] ** 2 : 0));
  return sum / x.length;
}

function centreOf(values: Float64Array, size: number): number {
  return size === Infinity ? mean(values) : wrappedMean(values, size);
}

/** The size of the sum of (unit vector from the centre) × heading. */
function planarMomentum({ x, y }: Vectors, headings: Vectors, wrap: Periods): number {
  const width = wrap?.width ?? Infinity;
  const height = wrap?.height ?? Infinity;
  const centreX = centreOf(x, width);
  const centreY = centreOf(y, height);
  const rounding = ON_CENTRE * (Math.abs(centreX) + Math.abs(centreY) + Math.abs(x[0]) + Math.abs(y[0]));
  let sum = 0;
  for (let row = 0; row < x.length; row++) {
    const dx = shortWay(x[row] - centreX, width);
    const dy = shortWay(y[row] - centreY, height);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > rounding) sum += (dx * headings.y[row] - dy * headings.x[row]) / distance;
  }
  return Math.abs(sum);
}

/** The same in 3D, where the sum is a vector. One loop for both would cost 2D a tenth more. */
function spatialMomentum({ x, y, z }: SpatialVectors, { x: hx, y: hy, z: hz }: SpatialVectors, wrap: Periods): number {
  const { width = Infinity, height = Infinity, depth = Infinity } = wrap ?? {};
  const centreX = centreOf(x, width);
  const centreY = centreOf(y, height);
  const centreZ = centreOf(z, depth);
  const rounding = ON_CENTRE * (Math.hypot(centreX, centreY, centreZ) + Math.hypot(x[0], y[0], z[0]));
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  for (let row = 0; row < x.length; row++) {
    const dx = shortWay(x[row] - centreX, width);
    const dy = shortWay(y[row] - centreY, height);
    const dz = shortWay(z[row] - centreZ, depth);
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    if (distance <= rounding) continue;
    sumX += (dy * hz[row] - dz * hy[row]) / distance;
    sumY += (dz * hx[row] - dx * hz[row]) / distance;
    sumZ += (dx * hy[row] - dy * hx[row]) / distance;
  }
  return Math.hypot(sumX, sumY, sumZ);
}

export function millingOf(positions: Vectors, headings: Vectors, wrap: Periods): number | null {
  const count = positions.x.length;
  if (count < 2) return null;
  const momentum =
    hasZ(positions) && hasZ(headings)
      ? spatialMomentum(positions, headings, wrap)
      : planarMomentum(positions, headings, wrap);
  return Math.min(1, momentum / count);
}

/** The length of the mean heading: 1 when all head one way, near 0 in disorder, and null with no agents. */
export function polarization(columns: Headings): number | null {
  return polarizationOf(readHeadings(columns));
}

/** How much the agents circle their centre: 1 when all go round one axis the same way, and null with fewer than two. */
export function milling(columns: Positions & Headings, options: SpaceOptions = {}): number | null {
  const wrap = readWrap(options);
  return millingOf(readPositions(columns, wrap), readHeadings(columns, 'x'), wrap);
}

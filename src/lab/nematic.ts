import { hasZ, type SpatialVectors, type Vectors } from './columns.ts';

function sumOfProducts(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < a.length; row++) sum += a[row] * b[row];
  return sum;
}

/** The length of the sum of the headings with their angles doubled. */
function planarOrder({ x, y }: Vectors): number {
  return Math.hypot(sumOfProducts(x, x) - sumOfProducts(y, y), 2 * sumOfProducts(x, y));
}

/** The largest eigenvalue of the sum of (3 h hᵀ − |h|² I) / 2. Its trace is 0, so Viète's formula solves its cubic. */
function spatialOrder({ x, y, z }: SpatialVectors): number {
  const squares = [x, y, z].map((axis) => sumOfProducts(axis, axis));
  const third = (squares[0] + squares[1] + squares[2]) / 3;
  const [xx, yy, zz] = squares.map((square) => square - third);
  const [xy, xz, yz] = [sumOfProducts(x, y), sumOfProducts(x, z), sumOfProducts(y, z)];
  const scale = Math.sqrt((xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz)) / 6);
  if (scale === 0) return 0;
  const determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
  const cosine = Math.max(-1, Math.min(1, determinant / (2 * scale ** 3)));
  return 3 * scale * Math.cos(Math.acos(cosine) / 3);
}

/** 1 when all lie along one axis, whichever way along it they head. */
export function nematicOrderOf(headings: Vectors): number | null {
  const count = headings.x.length;
  if (count === 0) return null;
  return Math.min(1, (hasZ(headings) ? spatialOrder(headings) : planarOrder(headings)) / count);
}

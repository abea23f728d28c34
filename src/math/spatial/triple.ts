// Vectors as lists, for geometry that treats the three axes alike.

export type Triple = readonly [x: number, y: number, z: number];

/** A box whose faces lie along the axes. */
export interface Extent {
  readonly low: Triple;
  readonly high: Triple;
}

export const AXES = [0, 1, 2] as const;

export function triple(partOn: (axis: number) => number): Triple {
  return [partOn(0), partOn(1), partOn(2)];
}

/** A vector of this length along one axis. */
export function along(axis: number, length: number): Triple {
  return [axis === 0 ? length : 0, axis === 1 ? length : 0, axis === 2 ? length : 0];
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** a × `times` + b × `plus`. */
export function mix(a: Triple, times: number, b: Triple, plus: number): Triple {
  return [a[0] * times + b[0] * plus, a[1] * times + b[1] * plus, a[2] * times + b[2] * plus];
}

export function withPart(vector: Triple, axis: number, value: number): Triple {
  return triple((each) => (each === axis ? value : vector[each]));
}

export function norm(a: Triple): number {
  return Math.sqrt(dot(a, a));
}

/** a + b × times. */
export function plus(a: Triple, b: Triple, times: number): Triple {
  return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
}

export function minus(a: Triple, b: Triple): Triple {
  return plus(a, b, -1);
}

export function over(a: Triple, divisor: number): Triple {
  return [a[0] / divisor, a[1] / divisor, a[2] / divisor];
}

/** The point of a box that is nearest to another. */
export function nearestIn({ low, high }: Extent, point: Triple): Triple {
  return [
    Math.min(Math.max(point[0], low[0]), high[0]),
    Math.min(Math.max(point[1], low[1]), high[1]),
    Math.min(Math.max(point[2], low[2]), high[2]),
  ];
}

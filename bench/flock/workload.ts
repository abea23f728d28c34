import { seeded } from '../random.ts';
import type { Run } from '../timing.ts';

/** The benchmark flock. Lengths are pixels, times are seconds and angles are radians. */
export const FLOCK = {
  range: 60,
  fov: 1.5 * Math.PI,
  speed: 240,
  turnRate: 6,
  dt: 1 / 60,
  repelRange: 15,
  repelWeight: 4,
  alignWeight: 1,
  attractWeight: 0.5,
  seed: 1,
  /** Only the first steps are timed, while the agents are still evenly spread and every peer has the same work. */
  steps: 50,
};

/** How many agents lie within range of each one at the start. */
const NEIGHBOURS = 20;

/** The side of the wrapped square that holds `count` agents at that density. */
export function sideFor(count: number): number {
  return FLOCK.range * Math.sqrt((count * Math.PI) / NEIGHBOURS);
}

/** The same for a wrapped cube. */
export function cubeSideFor(count: number): number {
  return FLOCK.range * Math.cbrt((count * 4 * Math.PI) / (3 * NEIGHBOURS));
}

/** The value nearest 0 that differs from this one by whole periods. */
export function centred(value: number, period: number): number {
  return value - period * Math.round(value / period);
}

export type Flock = Run;

/** Positions and unit headings, a row an agent. */
export type State = Record<'x' | 'y' | 'hx' | 'hy', Float32Array>;

export function evenStart(count: number): State {
  const random = seeded(FLOCK.seed);
  const place = (): Float32Array => Float32Array.from({ length: count }, () => random(0, sideFor(count)));
  const angles = Float32Array.from({ length: count }, () => random(-Math.PI, Math.PI));
  return { x: place(), y: place(), hx: angles.map(Math.cos), hy: angles.map(Math.sin) };
}

export type FlockPeer = {
  name: string;
  /** Where its work differs from Turnwise's. */
  note: string;
  /** Larger flocks would take minutes. */
  maxCount: number;
  /** Ways to set the peer up. Each is timed and the fastest counts. */
  setups: ((count: number) => Flock)[];
};

// The one list of measures. The watcher, the summarizer, the commands and the playground all go by it.

import { correlationLengthOf, poolVelocityCorrelation } from './correlation.ts';
import type { Crowd } from './crowd.ts';
import type { Moments } from './moments.ts';
import { type NeighbourMap, poolNeighbourMap } from './neighbour-map.ts';
import { nematicOrderOf } from './nematic.ts';
import { millingOf, polarizationOf, speedOf } from './order.ts';
import { poolPairDistribution } from './pair-distribution.ts';
import type { Bins, Curve, Pool } from './pairs.ts';

/** The measures that are taken unless others are named. One is null where it has no meaning. */
export interface Measures {
  count: number;
  polarization: number | null;
  milling: number | null;
  nearestDistance: number | null;
  groupCount: number;
  /** Flips an agent a second, since the start or the last reset. */
  flips: number | null;
}

/** Every measure that can be named. */
export interface AllMeasures extends Measures {
  speed: number | null;
  nematicOrder: number | null;
  correlationLength: number | null;
  polarizationDeviation: number | null;
  susceptibility: number | null;
  binderCumulant: number | null;
  pairDistribution: Curve | null;
  velocityCorrelation: Curve | null;
  neighbourMap: NeighbourMap | null;
}

/** The name of a built-in measure. */
export type MeasureName = keyof AllMeasures;

/** What it takes to list or plot a measure. */
export interface MeasureInfo {
  /** A number from one `frame`, a number from a stretch of `time`, or a `curve` or map from the pairs of agents. */
  readonly kind: 'frame' | 'time' | 'curve';
  readonly label: string;
  /** What it means, in a few words. */
  readonly about: string;
  /** Its greatest value, if it has one. */
  readonly max?: number;
}

type Method =
  | { kind: 'frame'; of(crowd: Crowd, groupDistance: number | undefined): number | null }
  | { kind: 'time'; of(moments: Moments, flips: number | null): number | null }
  /** `first` is the first crowd with agents in two places. It sets the bins. */
  | { kind: 'curve'; pool(first: Crowd, bins: Bins): Pool<Curve | NeighbourMap> };

/** In the order of a sweep's columns, so a new one goes last. */
export const DEFINITIONS: Readonly<Record<MeasureName, MeasureInfo & Method>> = {
  count: { kind: 'frame', label: 'Count', about: 'The agents measured', of: ({ count }) => count },
  polarization: {
    kind: 'frame',
    label: 'Polarization',
    about: '1 when all head one way',
    max: 1,
    of: ({ headings }) => polarizationOf(headings),
  },
  milling: {
    kind: 'frame',
    label: 'Milling',
    about: '1 when all circle one centre',
    max: 1,
    of: ({ positions, headings, wrap }) => millingOf(positions, headings, wrap),
  },
  nearestDistance: {
    kind: 'frame',
    label: 'Nearest neighbour',
    about: 'The mean distance to it',
    of: ({ nearestDistance }) => nearestDistance,
  },
  groupCount: {
    kind: 'frame',
    label: 'Groups',
    about: 'Chains of agents in range of each other',
    of: (crowd, groupDistance) => crowd.groupCount(groupDistance),
  },
  flips: { kind: 'time', label: 'Flips', about: 'Left–right reversals, an agent a second', of: (_, flips) => flips },
  speed: {
    kind: 'frame',
    label: 'Speed',
    about: 'The mean of the actual speeds',
    of: ({ velocities }) => (velocities ? speedOf(velocities) : null),
  },
  nematicOrder: {
    kind: 'frame',
    label: 'Nematic order',
    about: '1 when all move along one axis, either way',
    max: 1,
    of: ({ headings }) => nematicOrderOf(headings),
  },
  correlationLength: {
    kind: 'frame',
    label: 'Correlation length',
    about: 'How far apart agents stray from the mean velocity alike',
    of: correlationLengthOf,
  },
  polarizationDeviation: {
    kind: 'time',
    label: 'Deviation of polarization',
    about: 'Its standard deviation over time',
    of: (moments) => moments.deviation(),
  },
  susceptibility: {
    kind: 'time',
    label: 'Susceptibility',
    about: 'The count times the variance of polarization',
    of: (moments) => moments.susceptibility(),
  },
  binderCumulant: {
    kind: 'time',
    label: 'Binder cumulant',
    about: '2/3 in order; in disorder 1/3, or 4/9 in 3D',
    max: 2 / 3,
    of: (moments) => moments.binderCumulant(),
  },
  pairDistribution: {
    kind: 'curve',
    label: 'Pair distribution',
    about: 'The density of neighbours at each distance, over their mean density',
    pool: poolPairDistribution,
  },
  velocityCorrelation: {
    kind: 'curve',
    label: 'Velocity correlation',
    about: 'How alike agents stray from the mean velocity, at each distance',
    pool: poolVelocityCorrelation,
  },
  neighbourMap: {
    kind: 'curve',
    label: 'Neighbour map',
    about: 'The density of neighbours round an agent',
    pool: poolNeighbourMap,
  },
};

/** Describes every measure, by name. */
export const MEASURES: Readonly<Record<MeasureName, MeasureInfo>> = DEFINITIONS;

export const MEASURE_NAMES = Object.keys(DEFINITIONS) as readonly MeasureName[];

export const DEFAULT_MEASURES: readonly (keyof Measures)[] = [
  'count',
  'polarization',
  'milling',
  'nearestDistance',
  'groupCount',
  'flips',
];

/** False for a name that is not built in. */
export function isCurve(name: string): boolean {
  return Object.hasOwn(MEASURES, name) && MEASURES[name as MeasureName].kind === 'curve';
}

/** Whether it is over time and comes from the moments of polarization. Flips come from each step's turns instead. */
export function needsMoments(name: MeasureName): boolean {
  return MEASURES[name].kind === 'time' && name !== 'flips';
}

/**
 * Measures collective motion, in a world or in plain columns.
 * @module turnwise/lab
 */

export type { Headings, Positions, SpaceOptions } from './columns.ts';
export { type FlipCounter, type FlipOptions, flipCounter } from './flips.ts';
export { type GroupOptions, groupCount } from './groups.ts';
export { nearestDistance } from './nearest.ts';
export { milling, polarization } from './order.ts';
export { type Measures, type Watch, type WatchOptions, watch } from './watch.ts';

/**
 * Measures collective motion, in a world or in plain columns.
 * @module turnwise/lab
 */

export type { Frame, Headings, Positions, SpaceOptions } from './columns.ts';
export type { CustomMeasure } from './custom.ts';
export { type FlipCounter, type FlipOptions, flipCounter } from './flips.ts';
export { type GroupOptions, groupCount } from './groups.ts';
export type { AllMeasures, MeasureName, Measures } from './measures.ts';
export { nearestDistance } from './nearest.ts';
export { milling, polarization } from './order.ts';
export { type Summarizer, type SummarizerOptions, summarizer } from './summarizer.ts';
export { readTracks, type TrackFrame, type TrackOptions, type Tracks } from './tracks/index.ts';
export { type Watch, type WatchOptions, watch } from './watch.ts';

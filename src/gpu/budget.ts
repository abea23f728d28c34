// Keeps a crush from running so long that the system resets the device, which Windows does after two seconds.
//
// The host cannot know how crowded a step will be. So a search looks at a limited number of candidates, and takes an
// even sample beyond that. The worst that a row can cost is then known, and rows are dispatched and submitted in
// slices. Work is counted in candidates of a flock's pair loop.

import type { Search } from '../emit/wgsl/context.ts';
import { EXACT_SAMPLES, MOST_LINES_OF_SAMPLE } from './shaders/search.ts';

/** An integrated GPU looks at some billions of candidates a second. */
const MOST_WORK_OF_DISPATCH = 2 ** 30;
/** Most systems can interrupt a submission between its dispatches, and the rest allow it longer. */
export const MOST_WORK_OF_SUBMISSION = 2 ** 33;
/** In one thread, which no slicing can shorten. */
const MOST_WORK_OF_THREAD = 2 ** 19;
/** The candidates that a search may look at, however many agents search. */
export const LEAST_CANDIDATES = 1024;
/** Fewer agents may each look at more, up to this many among them: 32,768 can all see each other. */
const SHARED_CANDIDATES = 2 ** 30;

export interface Budget {
  /** The same on every device, as it changes results. */
  readonly mostCandidates: number;
  /** At worst. */
  readonly workOfRow: number;
}

/**
 * It changes no result. NVIDIA's are the only GPUs that their name shows to be large, and small slices leave them half
 * idle.
 */
export function mostWorkOfDispatch({ adapterInfo }: GPUDevice): number {
  return adapterInfo?.vendor === 'nvidia' ? MOST_WORK_OF_SUBMISSION : MOST_WORK_OF_DISPATCH;
}

function mostSampled(sample: number): number {
  return sample > 0 ? Math.max(sample * EXACT_SAMPLES[3], MOST_LINES_OF_SAMPLE) : Infinity;
}

/** For a species of `count` agents. */
export function budgetOf(count: number, searches: readonly Search[], countOf: (species: string) => number): Budget {
  const looks = searches.flatMap(({ sight: { of, sample }, work }) =>
    of.map((name) => ({ seen: Math.min(countOf(name), mostSampled(sample)), work })),
  );
  const workWith = (most: number): number =>
    looks.reduce((sum, { seen, work }) => sum + Math.min(seen, most) * work, 0);
  let mostCandidates = Math.max(Math.floor(SHARED_CANDIDATES / Math.max(count, 1)), LEAST_CANDIDATES);
  while (mostCandidates > LEAST_CANDIDATES && workWith(mostCandidates) > MOST_WORK_OF_THREAD)
    mostCandidates = Math.max(mostCandidates >> 1, LEAST_CANDIDATES);
  return { mostCandidates, workOfRow: workWith(mostCandidates) + 1 };
}

// The ids of a species' living agents. They are kept as runs, since a million that were made together are one run.

/** Its first id, and the one after its last. */
export type Run = readonly [first: number, end: number];

/** Of ids in any order, some of which may be repeated. */
export function runsOf(ids: ArrayLike<number>): Run[] {
  const runs: [number, number][] = [];
  for (const id of Uint32Array.from(ids).sort()) {
    const last = runs.at(-1);
    if (last && id <= last[1]) last[1] = id + 1;
    else runs.push([id, id + 1]);
  }
  return runs;
}

/** What is in some runs and not in others. Both are in order. */
export function without(runs: readonly Run[], holes: readonly Run[]): Run[] {
  const left: Run[] = [];
  let next = 0;
  for (let [first, end] of runs) {
    for (; next < holes.length && holes[next][0] < end; next++) {
      const [holeFirst, holeEnd] = holes[next];
      if (holeFirst > first) left.push([first, holeFirst]);
      first = Math.max(first, holeEnd);
      // It may reach into the next run too.
      if (holeEnd > end) break;
    }
    if (first < end) left.push([first, end]);
  }
  return left;
}

export function sizeOf(runs: readonly Run[]): number {
  return runs.reduce((size, [first, end]) => size + end - first, 0);
}

/** The highest `count` ids, or all if there are fewer. */
export function newest(runs: readonly Run[], count: number): Run[] {
  const taken: Run[] = [];
  for (let index = runs.length - 1, left = count; index >= 0 && left > 0; index--) {
    const [first, end] = runs[index];
    taken.push([Math.max(first, end - left), end]);
    left -= end - first;
  }
  return taken.reverse();
}

export function includes(runs: readonly Run[], id: number): boolean {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (runs[middle][1] <= id) low = middle + 1;
    else high = middle;
  }
  return low < runs.length && runs[low][0] <= id;
}

/** Adds a run that comes after all the others. */
export function append(runs: Run[], [first, end]: Run): void {
  if (first === end) return;
  const last = runs.at(-1);
  if (last?.[1] === first) runs[runs.length - 1] = [last[0], end];
  else runs.push([first, end]);
}

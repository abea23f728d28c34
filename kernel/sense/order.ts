// Puts the list of neighbours in order of distance. The place after its end is a spare, for an item on the move.

import { copyNeighbour, cutNeighbours, neighbourAt, neighbourCount } from './neighbours';
import { Query } from './query';

/** Breaks ties. */
export function hasLowerId(query: Query, index: i32, other: i32): bool {
  return query.idOfNeighbour(neighbourAt(index)) < query.idOfNeighbour(neighbourAt(other));
}

// @inline
export function isNearer(query: Query, index: i32, other: i32): bool {
  const distance = neighbourAt(index).distance;
  const otherDistance = neighbourAt(other).distance;
  return distance < otherDistance || (distance === otherDistance && hasLowerId(query, index, other));
}

/** The index of the nearest, from `first` on. */
// @inline
function nearestFrom(query: Query, first: i32): i32 {
  let best = first;
  for (let index = first + 1; index < neighbourCount; index++) if (isNearer(query, index, best)) best = index;
  return best;
}

/** Brings the `wanted` nearest to the front of the list, in order. */
export function bringNearest(query: Query, wanted: i32): void {
  const spare = neighbourCount;
  for (let place = 0; place < min(wanted, neighbourCount); place++) {
    const best = nearestFrom(query, place);
    copyNeighbour(best, spare);
    copyNeighbour(place, best);
    copyNeighbour(spare, place);
  }
}

/** Puts the whole list in order, nearest first, by Shell's sort. */
export function sortNeighbours(query: Query): void {
  const spare = neighbourCount;
  let gap = 1;
  while (gap * 9 < neighbourCount) gap = gap * 3 + 1;
  for (; gap > 0; gap /= 3) {
    for (let index = gap; index < neighbourCount; index++) {
      copyNeighbour(index, spare);
      let place = index;
      for (; place >= gap && isNearer(query, spare, place - gap); place -= gap) copyNeighbour(place - gap, place);
      copyNeighbour(spare, place);
    }
  }
}

/** Puts the item at `from` into a heap of `size` with the furthest on top, at `start` or below it. */
function sink(query: Query, from: i32, start: i32, size: i32): void {
  const spare = neighbourCount;
  copyNeighbour(from, spare);
  let place = start;
  for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && isNearer(query, child, child + 1)) child++;
    if (!isNearer(query, spare, child)) break;
    copyNeighbour(child, place);
    place = child;
  }
  copyNeighbour(spare, place);
}

/** Cuts the list to its `wanted` nearest. If any are cut, the farthest of those kept comes first. */
export function keepNearest(query: Query, wanted: i32): void {
  if (neighbourCount <= wanted) return;
  if (wanted === 1) {
    copyNeighbour(nearestFrom(query, 0), 0);
    cutNeighbours(1);
    return;
  }
  for (let place = wanted / 2 - 1; place >= 0; place--) sink(query, place, place, wanted);
  for (let index = wanted; index < neighbourCount; index++)
    if (isNearer(query, index, 0)) sink(query, index, 0, wanted);
  cutNeighbours(wanted);
}

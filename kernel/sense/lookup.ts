// What a thread builds over a species' sorted rows when the grid will not do: a k-d tree, and a table of ids.
//
// Each is built only when a search needs it, and holds until the next sort. Every thread has its own, so the parts of a
// task still share nothing. What a search finds never depends on what has been built.

import { at, workspace } from '../core/context';
import { Species } from '../core/layout';

// @shared
export class Lookup {
  /** The sorted rows, in the order of the tree's leaves. */
  rows: usize;
  /** Box records. The first is the root. */
  boxes: usize;
  /** A hash table of sorted rows + 1, by id. 0 unless a rule remembers or tracks this species. */
  ids: usize;
  /** The species' `sorts` that the rest is about. */
  sort: u32;
  /** 0 until the tree is begun. */
  boxCount: i32;
  hasIds: i32;
  /** The rows that searches have tested beyond their allowances. */
  overspent: i32;
  /** Whether the last walk of the tree began far from those that it found. */
  wasAfar: i32;
}

// @inline
export function lookupOf(species: Species): Lookup {
  const lookup = changetype<Lookup>(load<usize>(at(workspace.lookups, species.index)));
  if (lookup.sort !== species.sorts) {
    lookup.sort = species.sorts;
    lookup.boxCount = 0;
    lookup.hasIds = 0;
    lookup.overspent = 0;
    lookup.wasAfar = 0;
  }
  return lookup;
}

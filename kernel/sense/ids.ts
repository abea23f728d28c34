// Finds an agent's sorted row from its id, in a hash table with linear probing.

import { at, idOf } from '../core/context';
import { Species } from '../core/layout';
import { mix } from '../core/random';
import { lookupOf } from './lookup';

/** At most half are taken, which keeps probes short. */
function placesFor(count: i32): i32 {
  return 2 * count + 1;
}

export function idTableBytes(count: i32): i32 {
  return placesFor(count) * 4;
}

/** The address of the place that holds an id, or of the empty one where it would go. */
function placeOf(species: Species, table: usize, id: u32): usize {
  const places = placesFor(species.count);
  let place = i32((u64(mix(id)) * u64(places)) >> 32);
  while (true) {
    const row = load<i32>(at(table, place)) - 1;
    if (row < 0 || idOf(species, row) === id) return at(table, place);
    place = place + 1 === places ? 0 : place + 1;
  }
}

/** The sorted row of the agent with this id, or -1 if the species has none. */
export function rowWithId(species: Species, id: u32): i32 {
  if (species.count === 0) return -1;
  const lookup = lookupOf(species);
  const table = lookup.ids;
  if (!lookup.hasIds) {
    memory.fill(table, 0, usize(idTableBytes(species.count)));
    for (let row = 0; row < species.count; row++) store<i32>(placeOf(species, table, idOf(species, row)), row + 1);
    lookup.hasIds = 1;
  }
  return load<i32>(placeOf(species, table, id)) - 1;
}

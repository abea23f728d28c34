// Which solid agents meet, and which of two gives way.

import { at, readOr } from './context';
import { Field, Species } from './layout';

/** One of the `solidCount` solid species on a species' level. */
export function solidSpecies(species: Species, index: i32): Species {
  return changetype<Species>(load<usize>(at(species.solids, index)));
}

/** Whether no push moves it. A driven agent takes its share of a contact, and then its object puts it back. */
export function isImmovable(species: Species, row: i32): bool {
  return species.mass === Infinity || readOr(species, Field.Driven, row, 0) !== 0;
}

/** The share of an overlap that a body gives way by. */
export function shareOf(mass: f32, otherMass: f32): f32 {
  if (mass === Infinity) return 0;
  return otherMass === Infinity ? 1 : otherMass / (otherMass + mass);
}

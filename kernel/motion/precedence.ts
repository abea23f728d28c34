// Who goes first in a jam. Bodies that press into a door from both sides hold each other out of it, as an arch does.
// So the longer two are held up, the less one of them gives way, and the more the other.

import { idOf, read, readZ } from '../core/context';
import { Field, Species } from '../core/layout';
import { dot } from '../core/space';
import { Journey, JourneyField } from '../steer/rules/goto/journey';

/** Seconds without headway after which it begins. */
const JAMMED: f32 = 0.25;
/** The cosine between two headings below which they are head on, and neither can get past by going first. */
const HEAD_ON: f32 = -0.95;

/** The columns that `shareInJam` reads. Contacts have no others of a journey sorted. */
export function isJamColumn(species: Species, field: i32): bool {
  if (!species.journey) return false;
  const own = field - species.journey;
  return (field >= Field.Hx && field <= Field.Hz) || own === JourneyField.Journey || own === JourneyField.HeldUp;
}

function heldUpOf(species: Species, row: i32): f32 {
  if (!species.journey || read(species, species.journey + JourneyField.Journey, row) >= f32(Journey.Sealed)) return 0;
  return read(species, species.journey + JourneyField.HeldUp, row);
}

/** Adjusts the share of an overlap that an agent gives way by. The other is (dx, dy, dz) away. */
export function shareInJam(
  share: f32,
  species: Species,
  row: i32,
  others: Species,
  otherRow: i32,
  dx: f32,
  dy: f32,
  dz: f32,
): f32 {
  const heldUp = min(heldUpOf(species, row), heldUpOf(others, otherRow));
  if (heldUp <= JAMMED) return share;
  const hx = read(species, Field.Hx, row);
  const hy = read(species, Field.Hy, row);
  const hz = readZ(species, Field.Hz, row);
  const otherHx = read(others, Field.Hx, otherRow);
  const otherHy = read(others, Field.Hy, otherRow);
  const otherHz = readZ(others, Field.Hz, otherRow);
  const into = dot(hx, hy, hz, dx, dy, dz);
  const otherInto = -dot(otherHx, otherHy, otherHz, dx, dy, dz);
  if (min(into, otherInto) <= 0 || dot(hx, hy, hz, otherHx, otherHy, otherHz) < HEAD_ON) return share;
  // The one that heads less squarely into the other is nearer to passing it.
  const goesFirst = into === otherInto ? idOf(species, row) < idOf(others, otherRow) : into < otherInto;
  return goesFirst ? (share * JAMMED) / heldUp : 1 - ((1 - share) * JAMMED) / heldUp;
}

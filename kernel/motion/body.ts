// What each solid agent notes of its surroundings while overlaps are pushed apart.

import { LANES, Species } from '../core/layout';

/** Equal discs touch at most six others. Beyond this many, those that overlap least are left out. */
export const MOST_CONTACTS: i32 = 2 * LANES;
export const MOST_WALLS: i32 = 2;
export const MOST_FENCES: i32 = 4;
/** In radii: the farthest that one step pushes an agent, and so how far beyond itself it must look. */
export const LONGEST_PUSH: f32 = 1;

/** Four contacts, one in each lane. An unused lane has a `touch` of 0. */
export class Contacts {
  /** The addresses of the others' Body records. */
  other: v128;
  /** The offset to the other, before any push. */
  dx: v128;
  dy: v128;
  /** The sum of the two radii. */
  touch: v128;
  /** The share of an overlap that this agent gives way by. */
  share: v128;
}

/** A wall or a fixed agent as a line: a push may go at most `gap` against its normal. */
export class Plane {
  x: f32;
  y: f32;
  gap: f32;
}

/** One solid agent. The Planes of its walls follow it, and then MOST_CONTACTS contacts. */
export class Body {
  /** The push as x and y, after the last even pass and after the last odd one. */
  pushes: v128;
  contactCount: i32;
  fenceCount: u16;
  wallCount: u8;
  /** Whether its walls have been looked for. */
  knowsWalls: bool;
}

const WALLS_AT: usize = 24;
const CONTACTS_AT: usize = 48;
const BODY_BYTES: usize = CONTACTS_AT + usize(MOST_CONTACTS / LANES) * offsetof<Contacts>();
const FENCE_BYTES: usize = usize(MOST_FENCES) * offsetof<Plane>();

/** For each row of `Species.bodies`. The sweep has the use of them first. */
export function bodyBytes(): usize {
  return BODY_BYTES + FENCE_BYTES;
}

export function bodyOf(species: Species, row: i32): Body {
  return changetype<Body>(species.bodies + usize(row) * BODY_BYTES);
}

export function wallOf(body: Body, index: i32): Plane {
  return changetype<Plane>(changetype<usize>(body) + WALLS_AT + usize(index) * offsetof<Plane>());
}

/** Fences lie after all the bodies, so that a crowd with none never brings them into the cache. */
export function fenceOf(species: Species, row: i32, index: i32): Plane {
  const fences = changetype<usize>(bodyOf(species, species.count));
  return changetype<Plane>(fences + usize(row) * FENCE_BYTES + usize(index) * offsetof<Plane>());
}

/** The Contacts that hold a contact. Moved along by its lane, the same offsets give that one contact's fields. */
export function contactsOf(body: Body, contact: i32): Contacts {
  return changetype<Contacts>(changetype<usize>(body) + CONTACTS_AT + usize(contact >> 2) * offsetof<Contacts>());
}

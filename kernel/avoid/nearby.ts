// The list of the solid agents nearest to a walker. Each field lies in a plane of its own, so that four neighbours can
// be worked on at a time. A set of neighbours is an i32 with a bit for each.

import { at, idOf, read, Scratch, scratch, workspace } from '../core/context';
import { LANES, Species } from '../core/layout';
import { AvoidField } from './columns';

export enum Near {
  /** Its Species, and its sorted row. */
  Species,
  Row,
  /** The offset to it, and the length of that. */
  Dx,
  Dy,
  Distance,
  /** The sum of the two radii. */
  Touch,
  Vx,
  Vy,
  /** The walker's share of the work of keeping apart, if both do theirs. 1 if the other cannot be moved. */
  Share,
  /** As in its columns, if it is a stranger that pays heed. Any other is taken to desire the velocity that it has. */
  DesiredX,
  DesiredY,
  /** Only for those who lean. */
  Lean,
  /** The half-plane that it leaves the walker: normal · velocity ≥ least. */
  NormalX,
  NormalY,
  Least,
  Stiffness,
  /** For a post in a cluster: the angle to it from the walker's way. */
  Bearing,
}

/** Of two agents, one whose share is less than this is heavy: it has over four times the other's mass. */
export const HEAVY: f32 = 0.2;

export const MOST_NEARBY: i32 = 24;
/** There is room after the last for a whole vector. */
const PLANE_BYTES: usize = usize(MOST_NEARBY + LANES) << 2;

export class Nearby {
  count: i32;
  /** The sets by stance. `standing` includes `holding`, which is empty for a heavy walker. `walking` includes the last two. */
  heedless: i32;
  standing: i32;
  holding: i32;
  yielding: i32;
  walking: i32;
  rounding: i32;
  claiming: i32;
  /** Those of the walker's party. All others are strangers. */
  fellows: i32;
  /** Those who walk too slowly for it to stay behind them. */
  slow: i32;
  leaning: i32;

  get all(): i32 {
    return (1 << this.count) - 1;
  }

  get walkingStrangers(): i32 {
    return this.walking & ~this.fellows;
  }

  /** The strangers who have somewhere to go, whether they walk or yield. */
  get passers(): i32 {
    return (this.walking | this.yielding) & ~this.fellows;
  }
}

// @inline
export function nearby(): Nearby {
  return scratch<Nearby>(Scratch.Nearby);
}

/** A mask of those of a set that are in the four lanes from `first`. */
// @inline
export function among(set: i32, first: i32): v128 {
  return maskOf(set >> first);
}

// @inline
function addressOf(field: Near, index: i32): usize {
  return at(workspace.candidates + usize(field) * PLANE_BYTES, index);
}

// @inline
export function near(field: Near, index: i32): f32 {
  return load<f32>(addressOf(field, index));
}

// @inline
export function setNear(field: Near, index: i32, value: f32): void {
  store<f32>(addressOf(field, index), value);
}

// @inline
export function nearLanes(field: Near, first: i32): v128 {
  return v128.load(addressOf(field, first));
}

// @inline
export function setNearLanes(field: Near, first: i32, value: v128): void {
  v128.store(addressOf(field, first), value);
}

export function speciesAt(index: i32): Species {
  return load<Species>(addressOf(Near.Species, index));
}

export function rowAt(index: i32): i32 {
  return load<i32>(addressOf(Near.Row, index));
}

export function idAt(index: i32): u32 {
  return idOf(speciesAt(index), rowAt(index));
}

/** One of a neighbour's columns. It must not be heedless. */
export function keptBy(index: i32, field: AvoidField): f32 {
  return read(speciesAt(index), speciesAt(index).avoidance + field, rowAt(index));
}

/** How far along (x, y) a neighbour lies, times the length of that. */
export function nearAlong(index: i32, x: f32, y: f32): f32 {
  return near(Near.Dx, index) * x + near(Near.Dy, index) * y;
}

export function gapTo(index: i32): f32 {
  return near(Near.Distance, index) - near(Near.Touch, index);
}

/** Whether a neighbour desires to come nearer. It must not be heedless. */
export function approaches(index: i32): bool {
  return nearAlong(index, keptBy(index, AvoidField.DesiredX), keptBy(index, AvoidField.DesiredY)) < 0;
}

/** -1 if the set is empty. */
export function nearestOf(set: i32): i32 {
  let nearest = -1;
  for (; set; set &= set - 1)
    if (nearest < 0 || near(Near.Distance, ctz(set)) < near(Near.Distance, nearest)) nearest = ctz(set);
  return nearest;
}

// The one list that every rule which singles things out works from: what an agent sees, and what it remembers.
//
// An agent keeps in mind the TRACES nearest things in the list, seen or remembered. An item that is only remembered
// has a negative row, and may have been removed from the world, so read items through the functions here.

import { at, idOf, live, read, readOr, sorted, world, write } from '../core/context';
import { scalar, splat } from '../core/lanes';
import { Edges, Field, Species } from '../core/layout';
import { lengthOf, offsetX, offsetY } from '../core/plane';
import { addSeen, look, moveSeen, Neighbour, seenAt, seenCount } from './neighbours';
import { SAME_SPOT } from './pairs';
import { crowdMember, Sight } from './sight';
import { canBeBlocked, fadeAt, isUnblocked } from './visibility';

/** How many things an agent keeps in mind, for each sight that has a memory. */
// @shared
export const TRACES: i32 = 4;

/** The state columns for one thing that is kept in mind, as it was last seen. */
// @shared
export enum TraceField {
  /** Its id + 1, or 0 for an empty trace. The empty ones come last. */
  Id,
  /** Its species' place in the sight's crowd. */
  Member,
  /** The steps for which it had been out of sight, a step ago. */
  Age,
  Clarity,
  Intensity,
  /** These six are in the order of `Field`. */
  X,
  Y,
  Hx,
  Hy,
  Vx,
  Vy,
  Columns,
}

// Whose list it is.
let sight: Sight = changetype<Sight>(0);
let species: Species = changetype<Species>(0);
let row: i32 = 0;
let tracked: u32 = 0;

// @inline
function traceColumn(trace: i32, part: TraceField): i32 {
  return sight.state + trace * TraceField.Columns + part;
}

// @inline
function recalled(trace: i32, part: TraceField): f32 {
  return read(species, traceColumn(trace, part), row);
}

/** An empty trace's 0 wraps round to NOBODY. */
// @inline
function recalledId(trace: i32): u32 {
  return load<u32>(at(sorted(species, traceColumn(trace, TraceField.Id)), row)) - 1;
}

// @inline
function note(trace: i32, part: TraceField, value: f32): void {
  write(species, traceColumn(trace, part), row, value);
}

// @inline
export function isRemembered(seen: Neighbour): bool {
  return seen.row < 0;
}

// @inline
export function idOfSeen(seen: Neighbour): u32 {
  return isRemembered(seen) ? recalledId(~seen.row) : idOf(seen.species, seen.row);
}

// @inline
export function intensityOf(seen: Neighbour): f32 {
  return isRemembered(seen)
    ? recalled(~seen.row, TraceField.Intensity)
    : readOr(seen.species, Field.Intensity, seen.row, 1);
}

/** One of the fields from X to Vy, as it is or as it was last seen. */
// @inline
export function motionOf(seen: Neighbour, field: Field): f32 {
  return isRemembered(seen) ? recalled(~seen.row, TraceField.X + field - Field.X) : read(seen.species, field, seen.row);
}

/** Steps since it was last seen. */
// @inline
export function ageOf(seen: Neighbour): f32 {
  return isRemembered(seen) ? recalled(~seen.row, TraceField.Age) + 1 : 0;
}

// @inline
function facingOf(dx: f32, dy: f32, distance: f32): f32 {
  return (dx * read(species, Field.Hx, row) + dy * read(species, Field.Hy, row)) / distance;
}

function fadedShare(seen: Neighbour): f32 {
  if (isRemembered(seen)) return recalled(~seen.row, TraceField.Clarity);
  if (seen.distance <= SAME_SPOT) return 1;
  const facing = splat(facingOf(seen.dx, seen.dy, seen.distance));
  const share = scalar(fadeAt(facing, splat(sight.fadeEdge), splat(sight.fadeScale)));
  // What is kept in mind counts as clearly as it has been seen. Else it would fade out before it could be remembered.
  for (let trace = 0; trace < TRACES && sight.memory > 0; trace++) {
    if (recalledId(trace) === idOfSeen(seen)) return max(share, recalled(trace, TraceField.Clarity));
  }
  return share;
}

/** How much of an item counts, from 0 to 1: toward a pull, and toward the number that a mean divides by. */
// @inline
export function clarityOf(seen: Neighbour): f32 {
  return sight.fadeScale > 0 ? fadedShare(seen) : 1;
}

/** Breaks ties. */
// @inline
export function hasLowerId(seen: Neighbour, other: Neighbour): bool {
  return idOfSeen(seen) < idOfSeen(other);
}

// @inline
export function isNearer(seen: Neighbour, other: Neighbour): bool {
  return seen.distance < other.distance || (seen.distance === other.distance && hasLowerId(seen, other));
}

/** Brings the `wanted` nearest to the front of the list, in order. */
export function bringNearest(wanted: i32): void {
  const spare = seenAt(seenCount);
  for (let place = 0; place < min(wanted, seenCount); place++) {
    let best = place;
    for (let index = place + 1; index < seenCount; index++) if (isNearer(seenAt(index), seenAt(best))) best = index;
    moveSeen(seenAt(best), spare);
    moveSeen(seenAt(place), seenAt(best));
    moveSeen(spare, seenAt(place));
  }
}

/** Puts the whole list in order, nearest first, by Shell's sort. */
export function sortSeen(): void {
  const spare = seenAt(seenCount);
  let gap = 1;
  while (gap * 9 < seenCount) gap = gap * 3 + 1;
  for (; gap > 0; gap /= 3) {
    for (let index = gap; index < seenCount; index++) {
      moveSeen(seenAt(index), spare);
      let place = index;
      for (; place >= gap && isNearer(spare, seenAt(place - gap)); place -= gap)
        moveSeen(seenAt(place - gap), seenAt(place));
      moveSeen(spare, seenAt(place));
    }
  }
}

/** Whether the agent would see the thing with this id if it were at an offset. */
function wouldSee(id: u32, dx: f32, dy: f32): bool {
  const distance = lengthOf(dx, dy);
  if (distance >= sight.range || distance < sight.minRange) return false;
  if (id !== tracked && facingOf(dx, dy, distance) < sight.cone) return false;
  return !canBeBlocked(sight) || isUnblocked(read(species, Field.X, row), read(species, Field.Y, row), dx, dy);
}

/**
 * Whether the agent can see that a thing is gone. The place where it last saw one that moves is empty a step later,
 * so it must also see where that one would be by now: else it could never follow anything round a corner.
 */
function isSeenGone(trace: i32, dx: f32, dy: f32): bool {
  const seconds = (recalled(trace, TraceField.Age) + 1) * world.dt;
  let x = recalled(trace, TraceField.X) + recalled(trace, TraceField.Vx) * seconds;
  let y = recalled(trace, TraceField.Y) + recalled(trace, TraceField.Vy) * seconds;
  if (world.edges === Edges.Wall) {
    x = min(max(x, world.minX), world.maxX);
    y = min(max(y, world.minY), world.maxY);
  }
  return (
    wouldSee(recalledId(trace), dx, dy) &&
    wouldSee(recalledId(trace), offsetX(x, read(species, Field.X, row)), offsetY(y, read(species, Field.Y, row)))
  );
}

function isListed(id: u32): bool {
  for (let index = 0; index < seenCount; index++) if (idOfSeen(seenAt(index)) === id) return true;
  return false;
}

/** Adds to the list what the agent had in mind and no longer sees. */
function recall(): void {
  const steps = nearest<f32>(sight.memory / world.dt);
  const stride = max(readOr(species, Field.Speed, row, species.speed) * world.dt, SAME_SPOT);
  for (let trace = 0; trace < TRACES && recalledId(trace) + 1 !== 0; trace++) {
    if (recalled(trace, TraceField.Age) >= steps || isListed(recalledId(trace))) continue;
    const dx = offsetX(recalled(trace, TraceField.X), read(species, Field.X, row));
    const dy = offsetY(recalled(trace, TraceField.Y), read(species, Field.Y, row));
    const distance = lengthOf(dx, dy);
    if (distance <= stride || isSeenGone(trace, dx, dy)) continue;
    addSeen(crowdMember(sight, i32(recalled(trace, TraceField.Member))), ~trace, dx, dy, distance);
  }
}

function keepInMind(trace: i32): void {
  if (trace >= seenCount) {
    for (let part = 0; part < TraceField.Columns; part++) note(trace, part, 0);
    return;
  }
  const seen = seenAt(trace);
  let member = 0;
  while (crowdMember(sight, member) !== seen.species) member++;
  store<u32>(at(live(species, traceColumn(trace, TraceField.Id)), row), idOfSeen(seen) + 1);
  note(trace, TraceField.Member, f32(member));
  note(trace, TraceField.Age, ageOf(seen));
  note(trace, TraceField.Clarity, clarityOf(seen));
  note(trace, TraceField.Intensity, intensityOf(seen));
  for (let field = Field.X; field <= Field.Vy; field++)
    note(trace, TraceField.X + field - Field.X, motionOf(seen, field));
}

/**
 * Lists what the agent in a sorted row sees out to `range`, as `look` does, and what it remembers. A sight with a
 * memory must be given its whole range. While `stepping`, it also writes what the agent will have in mind next; that
 * depends on the sorted rows alone, so the rules that share a sight all write the same.
 */
export function survey(
  ofSight: Sight,
  ofSpecies: Species,
  ofRow: i32,
  range: f32,
  trackedId: u32,
  stepping: bool,
): void {
  sight = ofSight;
  species = ofSpecies;
  row = ofRow;
  tracked = trackedId;
  look(sight, species, row, range, tracked);
  if (sight.memory === 0) return;
  recall();
  bringNearest(TRACES);
  for (let trace = 0; trace < TRACES && stepping; trace++) keepInMind(trace);
}

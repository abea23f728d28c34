// Pushes overlapping solid agents apart, after they have moved and been sorted again.
//
// Each agent notes its closest neighbours and walls once. Then, pass after pass, each works out its push from the
// pushes of the pass before, so neither the order of the rows nor the thread matters. The total push is applied at
// the end as one swept move, so it cannot put anyone inside an obstacle.

import { at, idOf, read, readLanes, world, write, written } from '../core/context';
import { findRuns, runCount, runEnd, runStart } from '../core/grid';
import { Field, LANES, OnWall, Species } from '../core/layout';
import { normalX, normalY } from '../core/nearest-wall';
import { confineX, confineY, dot, lengthOf, offsetsX, offsetsY, offsetX, offsetY, xOf, yOf } from '../core/plane';
import { Purpose, partingDirection, uniformFor } from '../core/random';
import { shareOf, solidSpecies } from '../core/solids';
import { sortedRow } from '../core/sort';
import { clearance, hasWalls, meetsWalls } from '../core/walls';
import { isJamColumn, shareInJam } from '../steer/rules/goto/precedence';
import { Body, bodyOf, Contacts, contactsOf, LONGEST_PUSH, MOST_CONTACTS, MOST_WALLS, wallOf } from './body';
import { addFences, keepOut } from './fences';
import { slide } from './slide';

/** In a crush, an agent looks at about this many others. */
const MOST_CANDIDATES: i32 = 96;
/** In radii: agents on one spot are treated as this far apart. */
const NUDGE: f32 = 1e-3;
/** In radii. Overlaps this shallow are left alone, so that a resting crowd is truly still. */
const SETTLED_OVERLAP: f32 = 0.002;
/** Contacts that push at once would overshoot, so each one after the first weakens them all by this much. */
const DAMPING: f32 = 0.16;

/** Whether the sweep or the contacts read a column. The sort before them leaves the others out of date. */
export function isBodyColumn(species: Species, field: i32): bool {
  const isMotion = field === Field.X || field === Field.Y || field === Field.Vx || field === Field.Vy;
  return (
    isMotion || field === Field.Id || field === Field.Slot || field === Field.Driven || isJamColumn(species, field)
  );
}

/** The contact to give up for one whose gap is `gap`, or -1 if all are closer. */
function loosestContact(body: Body, gap: f32): i32 {
  let widestGap = gap;
  let loosest = -1;
  for (let first = 0; first < MOST_CONTACTS; first += LANES) {
    const contacts = contactsOf(body, first);
    const gaps = lengthOf(contacts.dx, contacts.dy) - contacts.touch;
    const widest = highest(gaps);
    if (widest > widestGap) loosest = first + ctz(bitsOf(gaps === splat(widest)));
    widestGap = max(widest, widestGap);
  }
  return loosest;
}

// @inline
function addContact(species: Species, row: i32, others: Species, otherRow: i32): void {
  let dx = offsetX(read(others, Field.X, otherRow), read(species, Field.X, row));
  let dy = offsetY(read(others, Field.Y, otherRow), read(species, Field.Y, row));
  const touch = species.radius + others.radius;
  if (max(abs(dx), abs(dy)) < touch * NUDGE * NUDGE) {
    const parting = partingDirection(idOf(species, row), idOf(others, otherRow));
    dx = xOf(parting) * touch * NUDGE;
    dy = yOf(parting) * touch * NUDGE;
  }
  const body = bodyOf(species, row);
  const index =
    body.contactCount < MOST_CONTACTS ? body.contactCount++ : loosestContact(body, lengthOf(dx, dy) - touch);
  if (index < 0) return;
  const contact = at(changetype<usize>(contactsOf(body, index)), index & (LANES - 1));
  const share = shareOf(species.mass, others.mass);
  store<usize>(contact, changetype<usize>(bodyOf(others, otherRow)), offsetof<Contacts>('other'));
  store<f32>(contact, dx, offsetof<Contacts>('dx'));
  store<f32>(contact, dy, offsetof<Contacts>('dy'));
  store<f32>(contact, touch, offsetof<Contacts>('touch'));
  store<f32>(contact, shareInJam(share, species, row, others, otherRow, dx, dy), offsetof<Contacts>('share'));
}

// @inline
function addContacts(species: Species, row: i32, others: Species): void {
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const reach = species.radius + others.radius + min(species.radius, others.radius) * LONGEST_PUSH;
  const stride = LANES * (1 + findRuns(others, x, y, reach, reach) / MOST_CANDIDATES);
  const skip = stride > LANES ? i32(uniformFor(idOf(species, row), Purpose.Sampling) * f32(stride)) : 0;
  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run) + skip, end = runEnd(run); first < end; first += stride) {
      const dx = offsetsX(readLanes(others, Field.X, first), x);
      const dy = offsetsY(readLanes(others, Field.Y, first), y);
      const near = bitsOf(dot(dx, dy, dx, dy) < splat(reach * reach)) & firstLanes(end - first);
      for (let lanes = near; lanes; lanes &= lanes - 1) {
        if (others !== species || first + ctz(lanes) !== row) addContact(species, row, others, first + ctz(lanes));
      }
    }
  }
}

/** Most of a crowd is never pushed, so this waits until a body is. */
function findWalls(species: Species, row: i32): void {
  const body = bodyOf(species, row);
  const reach = f64(species.radius * (1 + LONGEST_PUSH));
  let skipX: f64 = 0;
  let skipY: f64 = 0;
  body.wallCount = 0;
  while (i32(body.wallCount) < MOST_WALLS) {
    const distance = clearance(
      read(species, Field.X, row),
      read(species, Field.Y, row),
      reach,
      skipX,
      skipY,
      species.solidLayers,
    );
    if (distance >= reach) break;
    skipX = normalX;
    skipY = normalY;
    const plane = wallOf(body, body.wallCount++);
    plane.x = f32(normalX);
    plane.y = f32(normalY);
    plane.gap = max<f32>(f32(distance) - species.radius, 0);
  }
  body.knowsWalls = true;
}

function isAlone(body: Body): bool {
  return (body.contactCount | body.fenceCount) === 0;
}

/** Fills the Body records of the sorted rows from `first` up to `end`. */
export function findContacts(species: Species, first: i32, end: i32): void {
  const mayMeetWalls = meetsWalls(species.solidLayers);
  for (let row = first; row < end; row++) {
    const body = bodyOf(species, row);
    body.pushes = splat(0);
    body.contactCount = 0;
    body.knowsWalls = !mayMeetWalls;
    body.wallCount = 0;
    body.fenceCount = 0;
    if (species.mass === Infinity) continue;
    for (let index = 0; index < MOST_CONTACTS; index += LANES) {
      const contacts = contactsOf(body, index);
      contacts.other = i32x4.splat(i32(changetype<usize>(body)));
      contacts.dx = splat(1);
      contacts.dy = splat(0);
      contacts.touch = splat(0);
    }
    for (let index = 0; index < species.solidCount; index++) {
      const others = solidSpecies(species, index);
      if (others.mass === Infinity) addFences(species, row, others);
      else addContacts(species, row, others);
    }
  }
}

/** The byte offset, within a Body, of the push that a pass reads. */
function pushFor(pass: i32): usize {
  return usize(pass & 1) << 3;
}

/** One pass over the sorted rows. Returns whether it met an overlap that is worth another. */
export function relaxContacts(species: Species, first: i32, end: i32, pass: i32): bool {
  const from = pushFor(pass);
  const longest = species.radius * LONGEST_PUSH;
  let deepest = splat(0);
  for (let row = first; row < end; row++) {
    const body = bodyOf(species, row);
    if (isAlone(body)) continue;
    let pushX = load<f32>(changetype<usize>(body) + from);
    let pushY = load<f32>(changetype<usize>(body) + from, 4);

    let awayX = splat(0);
    let awayY = splat(0);
    let pressing = 0;
    for (let index = 0; index < body.contactCount; index += LANES) {
      const contacts = contactsOf(body, index);
      const others = changetype<usize>(contacts);
      const low = v128.load64_lane(load<usize>(others, 4) + from, v128.load64_zero(load<usize>(others) + from), 1);
      const high = v128.load64_lane(load<usize>(others, 12) + from, v128.load64_zero(load<usize>(others, 8) + from), 1);
      const dx = contacts.dx + (f32x4.shuffle(low, high, 0, 2, 4, 6) - splat(pushX));
      const dy = contacts.dy + (f32x4.shuffle(low, high, 1, 3, 5, 7) - splat(pushY));
      const distance = lengthOf(dx, dy);
      const overlap = contacts.touch - distance;
      const pressed = (overlap > splat(0)) & (distance > splat(0));
      const scale = ((overlap * contacts.share) / distance) & pressed;
      awayX += dx * scale;
      awayY += dy * scale;
      deepest = maxEach(deepest, overlap & pressed);
      pressing += popcnt(bitsOf(pressed));
    }

    if (!body.knowsWalls && (pressing > 0 || body.fenceCount > 0)) findWalls(species, row);
    if (pressing > 0) {
      const strength = f32(1) / (f32(pressing - 1) * DAMPING + 1);
      pushX -= total(awayX) * strength;
      pushY -= total(awayY) * strength;
      const squared = pushX * pushX + pushY * pushY;
      if (squared > longest * longest) {
        pushX *= longest / sqrt(squared);
        pushY *= longest / sqrt(squared);
      }
      for (let index = 0; index < i32(body.wallCount); index++) {
        const plane = wallOf(body, index);
        const beyond = min<f32>(pushX * plane.x + pushY * plane.y + plane.gap, 0);
        pushX -= beyond * plane.x;
        pushY -= beyond * plane.y;
      }
    }
    if (body.fenceCount > 0) {
      const kept = keepOut(species, row, pushX, pushY);
      pushX = xOf(kept);
      pushY = yOf(kept);
      // What counts is the change, since there may be no place that is clear of them all.
      deepest = maxEach(deepest, absEach(kept - v128.load64_zero(changetype<usize>(body) + from)));
    }
    store<f32>(changetype<usize>(body) + pushFor(pass + 1), pushX);
    store<f32>(changetype<usize>(body) + pushFor(pass + 1), pushY, 4);
  }
  return highest(deepest) >= species.radius * SETTLED_OVERLAP;
}

/** Moves the agents of the live rows by the pushes that `passes` passes came to. */
export function applyContacts(species: Species, first: i32, end: i32, passes: i32): void {
  for (let liveRow = first; liveRow < end; liveRow++) {
    const row = sortedRow(species, liveRow);
    const push = changetype<usize>(bodyOf(species, row)) + pushFor(passes);
    let pushX = load<f32>(push);
    let pushY = load<f32>(push, 4);
    if (pushX === 0 && pushY === 0) continue;
    const x = read(species, Field.X, row);
    const y = read(species, Field.Y, row);
    if (hasWalls(species.solidLayers)) {
      const slid = slide(species, x, y, pushX, pushY, OnWall.Slide);
      write(species, Field.X, liveRow, slid.x);
      write(species, Field.Y, liveRow, slid.y);
      pushX = f32(slid.dx);
      pushY = f32(slid.dy);
    } else {
      write(species, Field.X, liveRow, scalar(confineX(species, splat(x + pushX))));
      write(species, Field.Y, liveRow, scalar(confineY(species, splat(y + pushY))));
    }
    write(species, Field.Vx, liveRow, written(species, Field.Vx, liveRow) + pushX / world.dt);
    write(species, Field.Vy, liveRow, written(species, Field.Vy, liveRow) + pushY / world.dt);
  }
}

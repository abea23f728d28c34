// Pushes overlapping solid agents apart, after they have moved and been sorted again.
//
// Each agent notes its closest neighbours and walls once. Then, pass after pass, each works out its push from the
// pushes of the pass before, so neither the order of the rows nor the thread matters. The total push is applied at
// the end as one swept move, so it cannot put anyone inside an obstacle.

import {
  at,
  idOf,
  read,
  readLanes,
  readLanesZ,
  readZ,
  world,
  write,
  writeVector,
  writeZ,
  written,
  writtenZ,
} from '../core/context';
import { findRuns, runCount, runEnd, runStart } from '../core/grid';
import { Field, LANES, OnWall, Species } from '../core/layout';
import { normalX, normalY, normalZ } from '../core/nearest-wall';
import { Purpose, partingDirection, uniformFor } from '../core/random';
import { shareOf, solidSpecies } from '../core/solids';
import { sortedRow } from '../core/sort';
import {
  confineX,
  confineY,
  confineZ,
  dot,
  dotOfVectors,
  isZero,
  lengthOf,
  offsetsX,
  offsetsY,
  offsetsZ,
  offsetX,
  offsetY,
  offsetZ,
  vectorOf,
  xOf,
  yOf,
  zOf,
} from '../core/space';
import { clearanceBesides, hasWalls, meetsWalls } from '../core/walls';
import {
  Body,
  bodyOf,
  Contacts,
  contactsOf,
  keptBehind,
  LONGEST_PUSH,
  MOST_CONTACTS,
  MOST_WALLS,
  pushFor,
  pushOf,
  setPlane,
  setPush,
  wallOf,
} from './body';
import { addFences, keepOut } from './fences';
import { isJamColumn, shareInJam } from './precedence';
import { slide } from './slide/slide';

/** In a crush, an agent looks at about this many others. */
const MOST_CANDIDATES: i32 = SPATIAL ? 384 : 96;
/** In radii: agents on one spot are treated as this far apart. */
const NUDGE: f32 = 1e-3;
/** In radii. Overlaps this shallow are left alone, so that a resting crowd is truly still. */
const SETTLED_OVERLAP: f32 = 0.002;
/** Contacts that push at once would overshoot, so each one after the first weakens them all by this much. */
const DAMPING: f32 = 0.16;

/** Whether the sweep or the contacts read a column. The sort before them leaves the others out of date. */
export function isBodyColumn(species: Species, field: i32): bool {
  const isMotion = (field >= Field.X && field <= Field.Z) || (field >= Field.Vx && field <= Field.Vz);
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
    const gaps = lengthOf(contacts.dx, contacts.dy, contacts.dz) - contacts.touch;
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
  let dz = offsetZ(readZ(others, Field.Z, otherRow), readZ(species, Field.Z, row));
  const touch = species.radius + others.radius;
  if (max(max(abs(dx), abs(dy)), abs(dz)) < touch * NUDGE * NUDGE) {
    const parting = partingDirection(idOf(species, row), idOf(others, otherRow));
    dx = xOf(parting) * touch * NUDGE;
    dy = yOf(parting) * touch * NUDGE;
    dz = zOf(parting) * touch * NUDGE;
  }
  const body = bodyOf(species, row);
  const index =
    body.contactCount < MOST_CONTACTS ? body.contactCount++ : loosestContact(body, lengthOf(dx, dy, dz) - touch);
  if (index < 0) return;
  const contact = at(changetype<usize>(contactsOf(body, index)), index & (LANES - 1));
  const share = shareOf(species.mass, others.mass);
  store<usize>(contact, changetype<usize>(bodyOf(others, otherRow)), offsetof<Contacts>('other'));
  store<f32>(contact, dx, offsetof<Contacts>('dx'));
  store<f32>(contact, dy, offsetof<Contacts>('dy'));
  if (SPATIAL) store<f32>(contact, dz, offsetof<Contacts>('dz'));
  store<f32>(contact, touch, offsetof<Contacts>('touch'));
  store<f32>(contact, shareInJam(share, species, row, others, otherRow, dx, dy, dz), offsetof<Contacts>('share'));
}

// @inline
function addContacts(species: Species, row: i32, others: Species): void {
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const z = readZ(species, Field.Z, row);
  const reach = species.radius + others.radius + min(species.radius, others.radius) * LONGEST_PUSH;
  const stride = LANES * (1 + findRuns(others, x, y, z, reach) / MOST_CANDIDATES);
  const skip = stride > LANES ? i32(uniformFor(idOf(species, row), Purpose.Sampling) * f32(stride)) : 0;
  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run) + skip, end = runEnd(run); first < end; first += stride) {
      const dx = offsetsX(readLanes(others, Field.X, first), x);
      const dy = offsetsY(readLanes(others, Field.Y, first), y);
      const dz = offsetsZ(readLanesZ(others, Field.Z, first), z);
      const near = bitsOf(dot(dx, dy, dz, dx, dy, dz) < splat(reach * reach)) & firstLanes(end - first);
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
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const z = readZ(species, Field.Z, row);
  // The sum of the normals so far faces along each of them, where walls meet squarely.
  let skipX: f64 = 0;
  let skipY: f64 = 0;
  let skipZ: f64 = 0;
  body.wallCount = 0;
  while (i32(body.wallCount) < MOST_WALLS) {
    const distance = clearanceBesides(x, y, z, reach, skipX, skipY, skipZ, species.solidLayers);
    if (distance >= reach) break;
    skipX += normalX;
    skipY += normalY;
    skipZ += normalZ;
    const normal = vectorOf(f32(normalX), f32(normalY), f32(normalZ));
    setPlane(wallOf(body, body.wallCount++), normal, max<f32>(f32(distance) - species.radius, 0));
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
    if (SPATIAL) setPush(body, pushFor(1), splat(0));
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
      if (SPATIAL) contacts.dz = splat(0);
      contacts.touch = splat(0);
    }
    for (let index = 0; index < species.solidCount; index++) {
      const others = solidSpecies(species, index);
      if (others.mass === Infinity) addFences(species, row, others);
      else addContacts(species, row, others);
    }
  }
}

/** The pushes of the others in two of the lanes of some contacts, as x, y, x, y. */
// @inline
function pushesOfTwo(lanes: usize, from: usize): v128 {
  return v128.load64_lane(load<usize>(lanes, 4) + from, v128.load64_zero(load<usize>(lanes) + from), 1);
}

/** One pass over the sorted rows. Returns whether it met an overlap that is worth another. */
export function relaxContacts(species: Species, first: i32, end: i32, pass: i32): bool {
  const from = pushFor(pass);
  const longest = species.radius * LONGEST_PUSH;
  let deepest = splat(0);
  for (let row = first; row < end; row++) {
    const body = bodyOf(species, row);
    if (isAlone(body)) continue;
    let push = pushOf(body, from);

    let awayX = splat(0);
    let awayY = splat(0);
    let awayZ = splat(0);
    let pressing = 0;
    for (let index = 0; index < body.contactCount; index += LANES) {
      const contacts = contactsOf(body, index);
      const others = changetype<usize>(contacts);
      const low = pushesOfTwo(others, from);
      const high = pushesOfTwo(others + 8, from);
      const dx = contacts.dx + (f32x4.shuffle(low, high, 0, 2, 4, 6) - splat(xOf(push)));
      const dy = contacts.dy + (f32x4.shuffle(low, high, 1, 3, 5, 7) - splat(yOf(push)));
      let dz = splat(0);
      if (SPATIAL) {
        const pushesZ = f32x4.shuffle(pushesOfTwo(others, from + 8), pushesOfTwo(others + 8, from + 8), 0, 2, 4, 6);
        dz = contacts.dz + (pushesZ - splat(zOf(push)));
      }
      const distance = lengthOf(dx, dy, dz);
      const overlap = contacts.touch - distance;
      const pressed = (overlap > splat(0)) & (distance > splat(0));
      const scale = ((overlap * contacts.share) / distance) & pressed;
      awayX += dx * scale;
      awayY += dy * scale;
      awayZ += dz * scale;
      deepest = maxEach(deepest, overlap & pressed);
      pressing += popcnt(bitsOf(pressed));
    }

    if (!body.knowsWalls && (pressing > 0 || body.fenceCount > 0)) findWalls(species, row);
    if (pressing > 0) {
      const strength = f32(1) / (f32(pressing - 1) * DAMPING + 1);
      push -= vectorOf(total(awayX), total(awayY), total(awayZ)) * splat(strength);
      const squared = dotOfVectors(push, push);
      if (squared > longest * longest) push *= splat(longest / sqrt(squared));
      for (let index = 0; index < i32(body.wallCount); index++) push = keptBehind(wallOf(body, index), push);
    }
    if (body.fenceCount > 0) {
      push = keepOut(species, row, push);
      // What counts is the change, since there may be no place that is clear of them all.
      deepest = maxEach(deepest, absEach(push - pushOf(body, from)));
    }
    setPush(body, pushFor(pass + 1), push);
  }
  return highest(deepest) >= species.radius * SETTLED_OVERLAP;
}

/** Moves the agents of the live rows by the pushes that `passes` passes came to. */
export function applyContacts(species: Species, first: i32, end: i32, passes: i32): void {
  for (let liveRow = first; liveRow < end; liveRow++) {
    const row = sortedRow(species, liveRow);
    let push = pushOf(bodyOf(species, row), pushFor(passes));
    if (isZero(xOf(push), yOf(push), zOf(push))) continue;
    const x = read(species, Field.X, row);
    const y = read(species, Field.Y, row);
    const z = readZ(species, Field.Z, row);
    if (hasWalls(species.solidLayers)) {
      const slid = slide(species, x, y, z, xOf(push), yOf(push), zOf(push), OnWall.Slide);
      writeVector(species, Field.X, liveRow, slid.x, slid.y, slid.z);
      push = vectorOf(f32(slid.dx), f32(slid.dy), f32(slid.dz));
    } else {
      write(species, Field.X, liveRow, scalar(confineX(species, splat(x + xOf(push)))));
      write(species, Field.Y, liveRow, scalar(confineY(species, splat(y + yOf(push)))));
      writeZ(species, Field.Z, liveRow, scalar(confineZ(species, splat(z + zOf(push)))));
    }
    write(species, Field.Vx, liveRow, written(species, Field.Vx, liveRow) + xOf(push) / world.dt);
    write(species, Field.Vy, liveRow, written(species, Field.Vy, liveRow) + yOf(push) / world.dt);
    writeZ(species, Field.Vz, liveRow, writtenZ(species, Field.Vz, liveRow) + zOf(push) / world.dt);
  }
}

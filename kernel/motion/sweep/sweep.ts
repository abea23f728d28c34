// Keeps fast solid agents from passing through each other. It runs on the sorted rows, after the move.
//
// Each body is taken to have gone straight, at an even speed, to where its move ended. Impacts are then played out in
// the order of their times, on one thread. Only the bodies that they turn are written back.

import { at, read, readZ, Scratch, scratch, sorted, world, write, writeVector, writeZ } from '../../core/context';
import { Edges, Field, Species } from '../../core/layout';
import { sortedRow } from '../../core/sort';
import { lengthOf } from '../../core/space';
import { hitOf } from '../hits';
import { Meeting } from '../slide/result';
import { firstDue } from './agenda';
import { Course, courseOf, fleetOf, hasCourse, isCourse } from './course';
import { foresee } from './foresee';
import { forgetTurns, strike } from './impact';
import { beginLeg, prepareFleet } from './movers';
import { travel } from './travel';

/** Two agents that met, by the indexes of their species and their slots. */
// @shared
export class Impact {
  species: i32;
  slot: u32;
  otherSpecies: i32;
  otherSlot: u32;
  /** The share of the step that had passed. */
  time: f32;
}

/** Call it for every solid species, once all have been measured. */
export function listMovers(species: Species): void {
  const fleet = fleetOf(species);
  prepareFleet(species);
  if (fleet.longestStride <= fleet.threshold) return;
  for (let row = 0; row < species.count; row++) {
    const speed = lengthOf<f64>(
      read(species, Field.Vx, row),
      read(species, Field.Vy, row),
      readZ(species, Field.Vz, row),
    );
    if (speed * world.dt > fleet.threshold) beginLeg(courseOf(species, row), 0);
  }
}

/** Call it for every solid species, once all have listed their movers. */
export function startSweep(species: Species): void {
  forgetTurns();
  for (let mover = fleetOf(species).firstMover; isCourse(mover); mover = mover.nextMover) foresee(mover, 0);
}

function slotOf(course: Course): u32 {
  return load<u32>(at(sorted(course.species, Field.Slot), course.row));
}

/** Sweeps on until two agents have met. Returns the address of an Impact, or 0 at the end of the step. */
export function nextImpact(): usize {
  for (let course = firstDue(); isCourse(course); course = firstDue()) {
    const other = course.other;
    const now = course.due;
    if (course.closing === 0 || (isCourse(other) && other.turns !== course.otherTurns)) {
      if (now >= course.until) beginLeg(course, now);
      foresee(course, now);
      continue;
    }
    strike(course);
    if (!isCourse(other)) continue;
    const impact = scratch<Impact>(Scratch.Rule);
    impact.species = course.species.index;
    impact.slot = slotOf(course);
    impact.otherSpecies = other.species.index;
    impact.otherSlot = slotOf(other);
    impact.time = f32(now);
    return changetype<usize>(impact);
  }
  return 0;
}

/** The wall that its move met was never reached if it turned before. */
function forgetHit(course: Course, liveRow: i32): void {
  const hit = hitOf(course.species, liveRow);
  if (hit.distance > course.undisturbed) hit.meeting = Meeting.None;
}

/** Moves the live rows of those that turned. Returns whether there were any. */
export function endSweep(species: Species): bool {
  if (!fleetOf(species).hasTurned) return false;
  const wraps = world.edges === Edges.Wrap;
  for (let liveRow = 0; liveRow < species.count; liveRow++) {
    const row = sortedRow(species, liveRow);
    if (!hasCourse(species, row)) continue;
    const course = courseOf(species, row);
    if (course.turns === 0) continue;
    travel(course, 1);
    writeVector(species, Field.X, liveRow, course.clearX, course.clearY, course.clearZ);
    write(species, Field.Vx, liveRow, f32(((wraps ? course.x : f64(course.clearX)) - course.startX) / world.dt));
    write(species, Field.Vy, liveRow, f32(((wraps ? course.y : f64(course.clearY)) - course.startY) / world.dt));
    writeZ(species, Field.Vz, liveRow, f32(((wraps ? course.z : f64(course.clearZ)) - course.startZ) / world.dt));
    if (species.notesHits) forgetHit(course, liveRow);
  }
  return true;
}

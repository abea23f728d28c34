// An agent with a memory keeps in mind the TRACES nearest of its neighbours, seen or remembered.

import { world, write } from '../core/context';
import { Edges, Field } from '../core/layout';
import { lengthOf, lengthOfVector, offsetX, offsetY, offsetZ, vectorOf, xOf, yOf, zOf } from '../core/space';
import { usualSpeedOf } from '../core/speed';
import { addNeighbour, cutNeighbours, neighbourAt, neighbourCount } from './neighbours';
import { bringNearest } from './order';
import { NOBODY, Query, TRACE_COLUMNS, TRACES, TraceField, traceFieldOf } from './query';
import { addIfSeen, isListed } from './seen';
import { SAME_SPOT, speciesSeen } from './sight';
import { canBeBlocked, isUnblocked } from './visibility';

/** The way from the agent to a place. */
// @inline
function offsetTo(query: Query, x: f32, y: f32, z: f32): v128 {
  return vectorOf(offsetX(x, query.own(Field.X)), offsetY(y, query.own(Field.Y)), offsetZ(z, query.ownZ(Field.Z)));
}

/** Whether the agent would see the thing with this id if it were at an offset. */
function wouldSee(query: Query, id: u32, offset: v128): bool {
  const sight = query.sight;
  const dx = xOf(offset);
  const dy = yOf(offset);
  const dz = zOf(offset);
  const distance = lengthOf(dx, dy, dz);
  if (distance >= sight.range || distance < sight.minRange) return false;
  if (id !== query.tracked && query.facingOf(dx, dy, dz, distance) < sight.cone) return false;
  return !canBeBlocked(sight) || isUnblocked(query.own(Field.X), query.own(Field.Y), query.ownZ(Field.Z), dx, dy, dz);
}

/** Where along an axis a thing would be by now, had it gone straight on. */
function reckoned(query: Query, trace: i32, axis: i32, least: f32, most: f32): f32 {
  const seconds = (query.recalled(trace, TraceField.Age) + 1) * world.dt;
  const place = query.recalledMotion(trace, Field.X + axis) + query.recalledMotion(trace, Field.Vx + axis) * seconds;
  return world.edges === Edges.Wall ? min(max(place, least), most) : place;
}

/**
 * Whether the agent can see that a thing is gone. The place where it last saw one that moves is empty a step later,
 * so it must also see where that one would be by now: else it could never follow anything round a corner.
 */
function isSeenGone(query: Query, trace: i32, offset: v128): bool {
  const id = query.recalledId(trace);
  if (!wouldSee(query, id, offset)) return false;
  const x = reckoned(query, trace, 0, world.minX, world.maxX);
  const y = reckoned(query, trace, 1, world.minY, world.maxY);
  const z: f32 = SPATIAL ? reckoned(query, trace, 2, world.minZ, world.maxZ) : 0;
  return wouldSee(query, id, offsetTo(query, x, y, z));
}

function isSeen(query: Query, id: u32): bool {
  if (!addIfSeen(query, id)) return false;
  cutNeighbours(neighbourCount - 1);
  return true;
}

/**
 * Adds to the list what the agent had in mind and no longer sees. Unless the list `isWhole`, it may lack some that the
 * agent does see.
 */
export function addRemembered(query: Query, isWhole: bool): void {
  const steps = nearest<f32>(query.sight.memory / world.dt);
  const stride = max(usualSpeedOf(query.species, query.row) * world.dt, SAME_SPOT);
  for (let trace = 0; trace < TRACES && query.recalledId(trace) !== NOBODY; trace++) {
    if (query.recalled(trace, TraceField.Age) >= steps || isListed(query, query.recalledId(trace))) continue;
    const z: f32 = SPATIAL ? query.recalledMotion(trace, Field.Z) : 0;
    const offset = offsetTo(query, query.recalledMotion(trace, Field.X), query.recalledMotion(trace, Field.Y), z);
    const distance = lengthOfVector(offset);
    if (distance <= stride || isSeenGone(query, trace, offset)) continue;
    if (!isWhole && isSeen(query, query.recalledId(trace))) continue;
    const species = speciesSeen(query.sight, i32(query.recalled(trace, TraceField.Member)));
    addNeighbour(species, ~trace, xOf(offset), yOf(offset), zOf(offset), distance);
  }
}

/** Writes a trace from the item at the same place in the list, or empties it if there is none. */
function keepInMind(query: Query, trace: i32): void {
  const species = query.species;
  const row = query.row;
  const first = query.traceColumn(trace, 0);
  for (let trait = 0; trait < query.sight.traitCount; trait++) {
    write(
      species,
      query.traitColumn(trace, trait),
      row,
      trace < neighbourCount ? query.traitOf(neighbourAt(trace), trait) : 0,
    );
  }
  if (trace >= neighbourCount) {
    for (let part = 0; part < TRACE_COLUMNS; part++) write(species, first + part, row, 0);
    return;
  }
  const neighbour = neighbourAt(trace);
  query.writeId(first + TraceField.Id, query.idOfNeighbour(neighbour));
  write(species, first + TraceField.Member, row, f32(query.memberOf(neighbour)));
  write(species, first + TraceField.Age, row, query.ageOf(neighbour));
  write(species, first + TraceField.Clarity, row, query.clarityOf(neighbour));
  write(species, first + TraceField.Intensity, row, query.intensityOf(neighbour));
  for (let vector = Field.X; vector <= Field.Vx; vector += 3) {
    for (let field = vector; field < vector + DIMENSIONS; field++) {
      write(species, first + traceFieldOf(field), row, query.motionOf(neighbour, field));
    }
  }
}

/**
 * Adds what is remembered to a list that holds at least the TRACES nearest that are seen, and notes what the agent will
 * have in mind next. That depends on the sorted rows alone, so the rules that share a sight all write the same.
 */
export function remember(query: Query, isWhole: bool): void {
  addRemembered(query, isWhole);
  bringNearest(query, TRACES);
  for (let trace = 0; trace < TRACES && query.stepping; trace++) keepInMind(query, trace);
}

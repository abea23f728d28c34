// An agent with a memory keeps in mind the TRACES nearest of its neighbours, seen or remembered.

import { readOr, world, write } from '../core/context';
import { Edges, Field } from '../core/layout';
import { lengthOf, offsetX, offsetY } from '../core/plane';
import { addNeighbour, neighbourAt, neighbourCount } from './neighbours';
import { SAME_SPOT } from './pairs';
import {
  ageOf,
  clarityOf,
  facingOf,
  idOfNeighbour,
  intensityOf,
  motionOf,
  NOBODY,
  own,
  Query,
  recalled,
  recalledId,
  TRACES,
  TraceField,
  traceColumn,
  writeId,
} from './query';
import { speciesSeen } from './sight';
import { canBeBlocked, isUnblocked } from './visibility';

/** Whether the agent would see the thing with this id if it were at an offset. */
function wouldSee(query: Query, id: u32, dx: f32, dy: f32): bool {
  const sight = query.sight;
  const distance = lengthOf(dx, dy);
  if (distance >= sight.range || distance < sight.minRange) return false;
  if (id !== query.tracked && facingOf(query, dx, dy, distance) < sight.cone) return false;
  return !canBeBlocked(sight) || isUnblocked(own(query, Field.X), own(query, Field.Y), dx, dy);
}

/**
 * Whether the agent can see that a thing is gone. The place where it last saw one that moves is empty a step later,
 * so it must also see where that one would be by now: else it could never follow anything round a corner.
 */
function isSeenGone(query: Query, trace: i32, dx: f32, dy: f32): bool {
  const seconds = (recalled(query, trace, TraceField.Age) + 1) * world.dt;
  let x = recalled(query, trace, TraceField.X) + recalled(query, trace, TraceField.Vx) * seconds;
  let y = recalled(query, trace, TraceField.Y) + recalled(query, trace, TraceField.Vy) * seconds;
  if (world.edges === Edges.Wall) {
    x = min(max(x, world.minX), world.maxX);
    y = min(max(y, world.minY), world.maxY);
  }
  const id = recalledId(query, trace);
  if (!wouldSee(query, id, dx, dy)) return false;
  return wouldSee(query, id, offsetX(x, own(query, Field.X)), offsetY(y, own(query, Field.Y)));
}

function isListed(query: Query, id: u32): bool {
  for (let index = 0; index < neighbourCount; index++) if (idOfNeighbour(query, neighbourAt(index)) === id) return true;
  return false;
}

/** Adds to the list what the agent had in mind and no longer sees. */
export function addRemembered(query: Query): void {
  const steps = nearest<f32>(query.sight.memory / world.dt);
  const stride = max(readOr(query.species, Field.Speed, query.row, query.species.speed) * world.dt, SAME_SPOT);
  for (let trace = 0; trace < TRACES && recalledId(query, trace) !== NOBODY; trace++) {
    if (recalled(query, trace, TraceField.Age) >= steps || isListed(query, recalledId(query, trace))) continue;
    const dx = offsetX(recalled(query, trace, TraceField.X), own(query, Field.X));
    const dy = offsetY(recalled(query, trace, TraceField.Y), own(query, Field.Y));
    const distance = lengthOf(dx, dy);
    if (distance <= stride || isSeenGone(query, trace, dx, dy)) continue;
    addNeighbour(speciesSeen(query.sight, i32(recalled(query, trace, TraceField.Member))), ~trace, dx, dy, distance);
  }
}

/** Writes a trace from the item at the same place in the list, or empties it if there is none. */
export function keepInMind(query: Query, trace: i32): void {
  const species = query.species;
  const row = query.row;
  const first = traceColumn(query, trace, 0);
  if (trace >= neighbourCount) {
    for (let part = 0; part < TraceField.Columns; part++) write(species, first + part, row, 0);
    return;
  }
  const neighbour = neighbourAt(trace);
  let member = 0;
  while (speciesSeen(query.sight, member) !== neighbour.species) member++;
  writeId(query, first + TraceField.Id, idOfNeighbour(query, neighbour));
  write(species, first + TraceField.Member, row, f32(member));
  write(species, first + TraceField.Age, row, ageOf(query, neighbour));
  write(species, first + TraceField.Clarity, row, clarityOf(query, neighbour));
  write(species, first + TraceField.Intensity, row, intensityOf(query, neighbour));
  for (let field = Field.X; field <= Field.Vy; field++) {
    write(species, first + TraceField.X + field - Field.X, row, motionOf(query, neighbour, field));
  }
}

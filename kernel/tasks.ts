// The work that threads share. The parts of a task write to separate places, read nothing that another part writes,
// and give the same result if run twice. So any thread may take any part, and a lost part can be done again.

import { Species } from './core/layout';
import { assignCells, countCells, placeRows } from './core/sort';
import { applyContacts, findContacts, isBodyColumn, relaxContacts } from './motion/contacts';
import { stepRows } from './step';

// @shared
export enum Task {
  AssignCells,
  CountCells,
  PlaceRows,
  PlaceBodies,
  Step,
  FindContacts,
  RelaxContacts,
  ApplyContacts,
}

/** Parts begin on a cache line, so that two threads never write to one. */
const ROWS_IN_LINE: i32 = 16;

function firstRowOf(species: Species, part: i32, parts: i32): i32 {
  return part === parts ? species.count : i32((i64(species.count) * part) / parts) & -ROWS_IN_LINE;
}

function isAnyColumn(_species: Species, _field: i32): bool {
  return true;
}

/** Returns whether the part found that another pass is needed. */
export function runTask(task: Task, species: Species, pass: i32, part: i32, parts: i32): bool {
  const first = firstRowOf(species, part, parts);
  const end = firstRowOf(species, part + 1, parts);
  switch (task) {
    case Task.AssignCells:
      assignCells(species, first, end);
      break;
    case Task.CountCells:
      countCells(species, part, parts);
      break;
    case Task.PlaceRows:
      placeRows(species, first, end, isAnyColumn);
      break;
    case Task.PlaceBodies:
      placeRows(species, first, end, isBodyColumn);
      break;
    case Task.Step:
      stepRows(species, first, end);
      break;
    case Task.FindContacts:
      findContacts(species, first, end);
      break;
    case Task.RelaxContacts:
      return relaxContacts(species, first, end, pass);
    case Task.ApplyContacts:
      applyContacts(species, first, end, pass);
      break;
  }
  return false;
}

// Runs a neighbour query: lists what one agent sees and what it remembers, for the rules that single things out.

import { idOf } from '../core/context';
import { Field } from '../core/layout';
import { addRemembered, keepInMind } from './memory';
import { addWithin, copyNeighbour, cutNeighbours, isApart, neighbourAt, neighbourCount } from './neighbours';
import { bringNearest } from './order';
import { Query, TRACES } from './query';
import { Sight, speciesSeen } from './sight';
import { canBeBlocked, isUnblocked } from './visibility';

/** A species this small is quicker to scan whole than in widening circles. */
const FEW_AGENTS: i32 = 16;

/** An agent on the very same spot is seen whatever the cone. */
function listVisible(query: Query, range: f32): void {
  const sight = query.sight;
  const x = query.own(Field.X);
  const y = query.own(Field.Y);
  cutNeighbours(0);
  query.testedAll = true;
  for (let member = 0; member < sight.speciesCount; member++) {
    if (!addWithin(speciesSeen(sight, member), x, y, range)) query.testedAll = false;
  }

  const row = query.row;
  const minRange = sight.minRange;
  const cone = sight.cone;
  const hx = query.own(Field.Hx);
  const hy = query.own(Field.Hy);
  const blockable = canBeBlocked(sight);
  let kept = 0;
  for (let index = 0, count = neighbourCount; index < count; index++) {
    const other = neighbourAt(index);
    if ((other.row === row && other.species === query.species) || other.distance < minRange) continue;
    const inCone = !isApart(other) || other.dx * hx + other.dy * hy >= cone * other.distance;
    if (!inCone && idOf(other.species, other.row) !== query.tracked) continue;
    if (!blockable || isUnblocked(x, y, other.dx, other.dy)) copyNeighbour(index, kept++);
  }
  cutNeighbours(kept);
}

/**
 * Lists the agent's neighbours out to `range`. A sight with a memory must be given its whole range. What the agent
 * will have in mind next depends on the sorted rows alone, so the rules that share a sight all write the same.
 */
export function findNeighbours(query: Query, range: f32): void {
  listVisible(query, range);
  if (query.sight.memory === 0) return;
  addRemembered(query);
  bringNearest(query, TRACES);
  for (let trace = 0; trace < TRACES && query.stepping; trace++) keepInMind(query, trace);
}

/** The range to start from when looking for the nearest in widening circles. */
export function firstCircle(sight: Sight): f32 {
  let range = sight.range;
  if (sight.memory > 0) return range;
  for (let member = 0; member < sight.speciesCount; member++) {
    const others = speciesSeen(sight, member);
    if (others.count > FEW_AGENTS) range = min(range, sight.minRange + others.grid.cellHeight * 0.5);
  }
  return range;
}

/** The range to try after a search out to `range` found too few. */
export function nextCircle(query: Query, range: f32): f32 {
  return query.testedAll ? query.sight.range : min(range * 2, query.sight.range);
}

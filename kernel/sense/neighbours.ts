// Lists what one agent sees. Rules read the list through survey.ts.

import { at, idOf, loadLanes, read, sorted, workspace } from '../core/context';
import { findRuns, runCount, runEnd, runStart } from '../core/grid';
import { bitsOf, firstLanes, splat } from '../core/lanes';
import { Field, LANES, Species } from '../core/layout';
import { lengthEach, lengthOf, offsetsX, offsetsY, offsetX, offsetY } from '../core/plane';
import { SAME_SPOT } from './pairs';
import { crowdMember, Sight } from './sight';
import { canBeBlocked, isUnblocked } from './visibility';

/** One agent that another sees. */
// @shared
// @unmanaged
export class Neighbour {
  species: Species;
  /** The sorted row; or, for one that is only remembered, the complement of its trace's number. */
  row: i32;
  dx: f32;
  dy: f32;
  distance: f32;
}

/** Stands for no id: a world refuses to add an agent before ids get this far. */
export const NOBODY: u32 = u32.MAX_VALUE;
/** A crowd this small is quicker to scan whole than in widening circles. */
const SMALL_CROWD: i32 = 16;

export let seenCount: i32 = 0;
/** Whether the last look had to test every agent of the crowd, so that a wider one would cost no more. */
let testedAll: bool = false;

// @inline
export function seenAt(index: i32): Neighbour {
  return changetype<Neighbour>(workspace.neighbours + usize(index) * offsetof<Neighbour>());
}

// @inline
export function isApart(seen: Neighbour): bool {
  return seen.distance > SAME_SPOT;
}

// @inline
export function addSeen(species: Species, row: i32, dx: f32, dy: f32, distance: f32): void {
  const seen = seenAt(seenCount++);
  seen.species = species;
  seen.row = row;
  seen.dx = dx;
  seen.dy = dy;
  seen.distance = distance;
}

// @inline
export function cutSeen(count: i32): void {
  seenCount = count;
}

/** Adds to the list every agent of a species that is less than `range` from a point. */
function listWithin(others: Species, x: f32, y: f32, range: f32): void {
  const xs = sorted(others, Field.X);
  const ys = sorted(others, Field.Y);
  if (findRuns(others, x, y, range, range) < others.count) testedAll = false;
  for (let run = 0; run < runCount; run++) {
    for (let row = runStart(run), end = runEnd(run); row < end; row += LANES) {
      const dx = offsetsX(loadLanes(xs, row), x);
      const dy = offsetsY(loadLanes(ys, row), y);
      const inRange = lengthEach(dx, dy) < splat(range);
      for (let lanes = bitsOf(inRange) & firstLanes(end - row); lanes; lanes &= lanes - 1) {
        const found = row + ctz(lanes);
        const toX = offsetX(load<f32>(at(xs, found)), x);
        const toY = offsetY(load<f32>(at(ys, found)), y);
        addSeen(others, found, toX, toY, lengthOf(toX, toY));
      }
    }
  }
}

/** Lists every agent of a species that is less than `range` from a point, and returns how many. */
export function queryRadius(others: Species, x: f32, y: f32, range: f32): i32 {
  seenCount = 0;
  listWithin(others, x, y, range);
  return seenCount;
}

// @inline
export function moveSeen(from: Neighbour, to: Neighbour): void {
  to.species = from.species;
  to.row = from.row;
  to.dx = from.dx;
  to.dy = from.dy;
  to.distance = from.distance;
}

/**
 * Lists what the agent in a sorted row sees, out to `range` at most. The agent whose id is `tracked` is seen outside
 * the cone too, and so is any on the very same spot.
 */
export function look(sight: Sight, species: Species, row: i32, range: f32, tracked: u32): void {
  seenCount = 0;
  testedAll = true;
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  for (let member = 0; member < sight.speciesCount; member++) {
    listWithin(crowdMember(sight, member), x, y, range);
  }

  const hx = read(species, Field.Hx, row);
  const hy = read(species, Field.Hy, row);
  const blockable = canBeBlocked(sight);
  let kept = 0;
  for (let index = 0; index < seenCount; index++) {
    const seen = seenAt(index);
    if ((seen.species === species && seen.row === row) || seen.distance < sight.minRange) continue;
    const inCone = !isApart(seen) || seen.dx * hx + seen.dy * hy >= sight.cone * seen.distance;
    if (!inCone && idOf(seen.species, seen.row) !== tracked) continue;
    if (!blockable || isUnblocked(x, y, seen.dx, seen.dy)) moveSeen(seen, seenAt(kept++));
  }
  seenCount = kept;
}

/** The range to start from when looking for the nearest in widening circles. */
export function firstCircle(sight: Sight): f32 {
  let range = sight.range;
  if (sight.memory > 0) return range;
  for (let member = 0; member < sight.speciesCount; member++) {
    const others = crowdMember(sight, member);
    if (others.count > SMALL_CROWD) range = min(range, sight.minRange + others.grid.cellHeight * 0.5);
  }
  return range;
}

/** The range to try after a look out to `range` found too few. */
// @inline
export function nextCircle(sight: Sight, range: f32): f32 {
  return testedAll ? sight.range : min(range * 2, sight.range);
}

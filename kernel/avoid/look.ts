// Fills the list of a walker's neighbours. Its sight widens or narrows from look to look until it takes in about as
// many as it wants, which saves sorting any.

import { at, loadLanes, readLanes, readLanesOr, sorted } from '../core/context';
import { findRuns, runCount, runEnd, runStart } from '../core/grid';
import { Field, LANES, Species } from '../core/layout';
import { packingOf } from '../core/packing';
import { shareOf, solidSpecies } from '../core/solids';
import { offsetsX, offsetsY } from '../core/space';
import { dot } from '../planar/plane';
import { AvoidField, Stance } from './columns';
import { describe, KEEPING_UP } from './describe';
import { MOST_NEARBY, Near, nearby, setNearLanes } from './nearby';
import { Walker } from './walker';

const WANTED_NEARBY: f32 = 12;
/** The widest sight, in the distances that it walks in a horizon. */
const WIDEST_SIGHT: f32 = 2.6;
/** The share of its sight by which the middle of what it sees lies ahead of it. */
const LOOK_AHEAD: f32 = 0.64;
/** The share by which its sight changes from one look to the next, at most. */
const SIGHT_CHANGE: f32 = 0.2;
/** In a crush, it looks at about this many others, and narrows its sight this many times in a step. */
const MOST_CANDIDATES: i32 = 192;
const MOST_RETRIES: i32 = 3;
/**
 * It passes over those who keep it company if the gap to them is more than this many radii, and each counts as only this
 * share of a neighbour. Else the front rank of a squad would see nothing but the ranks behind it.
 */
const ELBOW_ROOM: f32 = 1;
const COMPANY_SHARE: f32 = 0.19;

/** How many the last look passed over. */
let passedOver: i32 = 0;

/** For four rows: a mask of those who stand if it stands, or else of the fellows that walk along with it. */
// @inline
function keepCompany(walker: Walker, others: Species, first: i32): v128 {
  const isAlike = readLanes(others, others.avoidance + AvoidField.Stance, first) === splat(f32(walker.stance));
  if (walker.stance < Stance.Walking) return isAlike;
  const isFellow = i32x4.eq(readLanes(others, others.avoidance + AvoidField.Party, first), i32x4.splat(walker.party));
  return (
    isFellow & isAlike & (readLanesOr(others, Field.Speed, first, others.speed) >= splat(walker.speed * KEEPING_UP))
  );
}

/** Lists the rows within a gap after the `count` so far, and returns the new count, whether or not all fit. */
function listRows(walker: Walker, others: Species, gap: f32, count: i32): i32 {
  const ahead = walker.pace > 0 ? gap * LOOK_AHEAD : 0;
  const aheadX = walker.wayX * ahead;
  const aheadY = walker.wayY * ahead;
  const touch = walker.species.radius + others.radius;
  const reach = touch + gap;
  const elbows = touch + walker.species.radius * ELBOW_ROOM;
  const candidates = findRuns(others, walker.x + aheadX, walker.y + aheadY, 0, reach);
  const stride = LANES * (1 + candidates / MOST_CANDIDATES);
  const self = i32x4.splat(others === walker.species ? walker.row : -1);
  const mayBeCompany = others.avoidance !== 0 && (walker.hasGoal || walker.stance < Stance.Walking);
  const xs = sorted(others, Field.X);
  const ys = sorted(others, Field.Y);
  let company = 0;
  for (let run = 0, runs = runCount; run < runs; run++) {
    const end = runEnd(run);
    for (let first = runStart(run); first < end; first += stride) {
      const rows = i32x4.add(i32x4.splat(first), laneNumbers());
      const x = offsetsX(loadLanes(xs, first), walker.x + aheadX);
      const y = offsetsY(loadLanes(ys, first), walker.y + aheadY);
      const isOther = i32x4.lt_s(rows, i32x4.splat(end)) & i32x4.ne(rows, self);
      let within = bitsOf((dot(x, y, x, y) < splat(reach * reach)) & isOther);
      if (mayBeCompany) {
        const dx = x + splat(aheadX);
        const dy = y + splat(aheadY);
        const isFar = dot(dx, dy, dx, dy) > splat(elbows * elbows);
        const far = within & bitsOf(isFar & keepCompany(walker, others, first));
        within ^= far;
        company += popcnt(far);
      }
      setNearLanes(Near.Row, min(count, MOST_NEARBY), v128.swizzle(rows, packingOf(within)));
      count += popcnt(within);
    }
  }
  passedOver += company;
  return count;
}

/** Its share of keeping apart from one of its solid species. A leader leaves it all to its escorts. */
function shareWith(species: Species, index: i32): f32 {
  const escorting = load<i32>(at(species.escorting, index));
  const mass = solidSpecies(species, index).mass;
  if (escorting > 0 || mass === Infinity) return 1;
  return escorting < 0 ? 0 : shareOf(species.mass, mass);
}

/** Returns how many there are, whether or not all fit. */
function listWithin(walker: Walker, gap: f32): i32 {
  const list = nearby();
  list.count = list.heedless = list.standing = list.holding = list.yielding = list.walking = 0;
  list.rounding = list.claiming = list.fellows = list.slow = list.leaning = 0;
  let found = 0;
  passedOver = 0;
  for (let index = 0; index < walker.species.solidCount; index++) {
    const others = solidSpecies(walker.species, index);
    const start = list.count;
    found = listRows(walker, others, gap, found);
    list.count = min(found, MOST_NEARBY);
    describe(walker, others, shareWith(walker.species, index), start);
  }
  return found;
}

export function look(walker: Walker): void {
  const widest = walker.speed * walker.horizon * WIDEST_SIGHT;
  const last = walker.kept(AvoidField.Sight);
  let gap = last > 0 ? min(last, widest) : widest;
  let found = listWithin(walker, gap);
  for (let retries = 0; found > MOST_NEARBY && retries < MOST_RETRIES; retries++) {
    gap *= sqrt(WANTED_NEARBY / f32(found));
    found = listWithin(walker, gap);
  }
  const lack = max<f32>((WANTED_NEARBY - f32(found) - f32(passedOver) * COMPANY_SHARE) / WANTED_NEARBY, -1);
  walker.keep(AvoidField.Sight, min(max(gap * (lack * SIGHT_CHANGE + 1), walker.species.radius), widest));
}

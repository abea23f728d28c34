// attract, repel and align from a list, for a rule with a memory, a pick, a focus or a limit to its nearest few.
// A pick counts one agent of positive intensity, and all those of negative intensity.

import { read } from '../../core/context';
import { Group } from '../../core/group';
import { scalar, splat } from '../../core/lanes';
import { Field, Species } from '../../core/layout';
import { lengthOf } from '../../core/plane';
import { surveyNearest } from '../../sense/nearest';
import { firstCircle, isApart, Neighbour, NOBODY, nextCircle, seenAt, seenCount } from '../../sense/neighbours';
import { clarityOf, hasLowerId, intensityOf, isNearer, motionOf, survey } from '../../sense/query';
import { crowdMember, Sight } from '../../sense/sight';
import { clearPull, pullOf, Rule, setLane } from '../rule';
import { attentionTo, bringIntoFocus, focused, startFocus, tipped } from './focus';
import { meetOnSpot, Pick, socialOf, spotX, spotY } from './social';

/** The goal line is the heading when the pulls that define it cancel to this share of their size, as in `decide`. */
const LINE_CANCELLED: f32 = 1e-4;
/** Angles to the goal line that differ by less than this, in radians, are a tie. */
const SAME_ANGLE: f32 = 1e-6;
/** In place of the index of the one picked, for a rule with no pick. */
const EVERYONE: i32 = -2;

// @inline
function strengthOf(sight: Sight, seen: Neighbour): f32 {
  // A place that is remembered may be out of range.
  return intensityOf(seen) * max<f32>(1 - seen.distance * sight.slope, 0) * clarityOf(seen);
}

// @inline
export function needsList(rule: Rule): bool {
  const sight = rule.sight;
  return socialOf(rule).pick !== Pick.All || socialOf(rule).kappa > 0 || sight.memory > 0 || sight.nearest > 0;
}

/** Whether the item at an index of the list counts, where `picked` is an index, -1 or EVERYONE. */
// @inline
function counts(index: i32, picked: i32): bool {
  return picked === EVERYONE || index === picked || intensityOf(seenAt(index)) < 0;
}

function focusOn(rule: Rule, species: Species, row: i32, picked: i32): void {
  startFocus(rule, species, row);
  for (let index = 0; index < seenCount; index++) {
    const seen = seenAt(index);
    if (counts(index, picked) && strengthOf(rule.sight, seen) !== 0) bringIntoFocus(seen);
  }
}

/** What one seen agent adds, as the lanes x, y, size and count. */
function shareOf(rule: Rule, species: Species, row: i32, seen: Neighbour): v128 {
  const strength = strengthOf(rule.sight, seen);
  const count = clarityOf(seen);
  if (socialOf(rule).aligns) {
    return f32x4(motionOf(seen, Field.Hx) * strength, motionOf(seen, Field.Hy) * strength, abs(strength), count);
  }
  if (isApart(seen)) {
    return f32x4((seen.dx / seen.distance) * strength, (seen.dy / seen.distance) * strength, abs(strength), count);
  }
  if (!meetOnSpot(rule, species, row, seen.species, seen.row)) return splat(0);
  return f32x4(spotX * strength, spotY * strength, abs(strength), count);
}

// @inline
function canBePicked(rule: Rule, species: Species, row: i32, seen: Neighbour): bool {
  return intensityOf(seen) > 0 && (isApart(seen) || meetOnSpot(rule, species, row, seen.species, seen.row));
}

/** The index of the nearest in the list that can be picked, or -1. */
function nearestListed(rule: Rule, species: Species, row: i32): i32 {
  let best = -1;
  for (let index = 0; index < seenCount; index++) {
    const seen = seenAt(index);
    if (best >= 0 && !isNearer(seen, seenAt(best))) continue;
    if (canBePicked(rule, species, row, seen)) best = index;
  }
  return best;
}

function pickNearest(rule: Rule, species: Species, row: i32, stepping: bool): i32 {
  const sight = rule.sight;
  let range = firstCircle(sight);
  for (let member = 0; member < sight.speciesCount; member++) {
    // Those of negative intensity count however far off they are, so the look cannot stop early.
    if (crowdMember(sight, member).mayRepel) range = sight.range;
  }
  let best = -1;
  for (let widest = false; best < 0 && !widest; range = nextCircle(sight, range)) {
    survey(sight, species, row, range, NOBODY, stepping);
    best = nearestListed(rule, species, row);
    widest = range >= sight.range;
  }
  return best;
}

/** Grows with the angle between two vectors, from 0 to 2, and is within a factor of two of it near any angle. */
// @inline
function angleOrder(ax: f32, ay: f32, bx: f32, by: f32): f32 {
  const ahead = ax * bx + ay * by;
  const aside = abs(ax * by - ay * bx);
  return 1 - ahead / (abs(ahead) + aside);
}

function pickOnGoalLine(rule: Rule, species: Species, row: i32): i32 {
  const sight = rule.sight;
  let lineX: f32 = 0;
  let lineY: f32 = 0;
  let size: f32 = 0;
  if (socialOf(rule).kappa > 0) focusOn(rule, species, row, EVERYONE);
  for (let index = 0; index < seenCount; index++) {
    const seen = seenAt(index);
    if (!isApart(seen)) continue;
    const strength = strengthOf(sight, seen) * (socialOf(rule).kappa > 0 ? attentionTo(seen) : 1);
    lineX += (seen.dx / seen.distance) * strength;
    lineY += (seen.dy / seen.distance) * strength;
    size += abs(strength);
  }
  lineX /= size;
  lineY /= size;
  if (!(lengthOf(lineX, lineY) > LINE_CANCELLED)) {
    lineX = read(species, Field.Hx, row);
    lineY = read(species, Field.Hy, row);
  }

  let best = -1;
  let bestAngle: f32 = Infinity;
  for (let index = 0; index < seenCount; index++) {
    const seen = seenAt(index);
    if (!canBePicked(rule, species, row, seen)) continue;
    const angle = isApart(seen) ? angleOrder(lineX, lineY, seen.dx, seen.dy) : 0;
    const lead = bestAngle - angle;
    if (lead > SAME_ANGLE || (lead >= -SAME_ANGLE && hasLowerId(seen, seenAt(best)))) {
      best = index;
      bestAngle = angle;
    }
  }
  return best;
}

/** Makes the list, and returns the index of the one picked, -1 or EVERYONE. */
function listAndPick(rule: Rule, species: Species, row: i32, stepping: bool): i32 {
  const sight = rule.sight;
  if (socialOf(rule).pick === Pick.Nearest && sight.nearest === 0) return pickNearest(rule, species, row, stepping);
  surveyNearest(sight, rule, species, row, stepping);
  if (socialOf(rule).pick === Pick.Nearest) return nearestListed(rule, species, row);
  return socialOf(rule).pick === Pick.GoalLine ? pickOnGoalLine(rule, species, row) : EVERYONE;
}

export function pullOfPick(group: Group, rule: Rule): void {
  const pull = pullOf(rule);
  const species = group.species;
  clearPull(pull);
  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) {
    const row = group.first + ctz(lanes);
    const picked = listAndPick(rule, species, row, group.stepping);
    if (socialOf(rule).kappa > 0) focusOn(rule, species, row, picked);
    let total = splat(0);
    let sensed = false;
    for (let index = 0; index < seenCount; index++) {
      const seen = seenAt(index);
      if (isApart(seen) || socialOf(rule).aligns) sensed = true;
      if (!counts(index, picked)) continue;
      const share = shareOf(rule, species, row, seen);
      total += socialOf(rule).kappa > 0 ? focused(seen, share) : share;
    }
    if (socialOf(rule).kappa > 0) total = tipped(rule, total);
    const count = f32x4.extract_lane(total, 3);
    if (count === 0 && !sensed) continue;
    if (socialOf(rule).mean) total = total / splat(max<f32>(count, 1));
    setLane(pull, ctz(lanes), scalar(total), f32x4.extract_lane(total, 1), f32x4.extract_lane(total, 2));
  }
}

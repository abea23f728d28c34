// A social rule's pull from a neighbour query, for one with a memory, a pick, a focus or a limit to its nearest few.
// A pick counts one agent of positive intensity, and all those of negative intensity.

import { idOf } from '../../../core/context';
import { Group } from '../../../core/group';
import { Field } from '../../../core/layout';
import { crossLength, dot, lengthOfVector, vectorOf, xOf, yOf, zOf } from '../../../core/space';
import { isApart, Neighbour, neighbourAt, neighbourCount } from '../../../sense/neighbours';
import { hasLowerId, isNearer } from '../../../sense/order';
import { Query, startQuery, TRACES, TraceField } from '../../../sense/query';
import { findAllNeighbours } from '../../../sense/search';
import { speciesSeen } from '../../../sense/sight';
import { findNearest, listAroundNearest } from '../../nearest';
import { pullOf, Rule, setLane } from '../../rule';
import { attentionTo, bringIntoFocus, Focus, noteSideways, startFocus, tipped } from './focus';
import { canBePicked, directionOnSpot, givesDirection, Pick, shareOf, sizeOf, socialOf, towardOf } from './social';

/** The goal line is the heading when the pulls that define it cancel to this share of their size, as in `decide`. */
const LINE_CANCELLED: f32 = 1e-4;
/** Angles to the goal line that differ by less than this, in radians, are a tie. */
const SAME_ANGLE: f32 = 1e-6;
/** In place of the index of the one picked, for a rule with no pick. */
const EVERYONE: i32 = -2;

// @inline
function strengthOf(query: Query, neighbour: Neighbour): f32 {
  // A place that is remembered may be out of range.
  const falloff = max<f32>(1 - neighbour.distance * query.sight.slope, 0);
  return query.intensityOf(neighbour) * falloff * query.clarityOf(neighbour);
}

/** Whether the item at an index of the list counts, where `picked` is an index, -1 or EVERYONE. */
function counts(query: Query, index: i32, picked: i32): bool {
  return picked === EVERYONE || index === picked || query.intensityOf(neighbourAt(index)) < 0;
}

/** Null if the rule has no focus. */
function focusOn(query: Query, rule: Rule, picked: i32): Focus | null {
  if (socialOf(rule).kappa === 0) return null;
  const focus = startFocus(query, socialOf(rule).kappa);
  for (let index = 0; index < neighbourCount; index++) {
    const neighbour = neighbourAt(index);
    if (counts(query, index, picked) && strengthOf(query, neighbour) !== 0) bringIntoFocus(focus, neighbour);
  }
  return focus;
}

/** The unit vector that an item pulls along, if it gives a direction. */
// @inline
function wayOf(query: Query, rule: Rule, other: Neighbour): v128 {
  if (socialOf(rule).aligns) {
    const hz: f32 = SPATIAL ? query.motionOf(other, Field.Hz) : 0;
    return vectorOf(query.motionOf(other, Field.Hx), query.motionOf(other, Field.Hy), hz);
  }
  if (isApart(other)) return towardOf(other);
  return directionOnSpot(rule, idOf(query.species, query.row), other.species, other.row);
}

/** The index of the nearest in the list that can be picked, or -1. */
function nearestListed(query: Query, rule: Rule): i32 {
  let best = -1;
  for (let index = 0; index < neighbourCount; index++) {
    if ((best < 0 || isNearer(query, index, best)) && canBePicked(query, rule, neighbourAt(index))) best = index;
  }
  return best;
}

/** Whether anything that the agent sees or has in mind may have a negative intensity. */
function mayBeRepelled(query: Query): bool {
  const sight = query.sight;
  for (let member = 0; member < sight.speciesCount; member++) if (speciesSeen(sight, member).mayRepel) return true;
  for (let trace = 0; trace < TRACES && sight.memory > 0; trace++) {
    if (query.recalled(trace, TraceField.Intensity) < 0) return true;
  }
  return false;
}

function pickNearest(query: Query, rule: Rule): i32 {
  // Those of negative intensity count however far off they are, so the search cannot stop early.
  if (mayBeRepelled(query)) findAllNeighbours(query);
  else listAroundNearest(query, 1, rule);
  return nearestListed(query, rule);
}

/** Grows with the angle from a line to an item, from 0 to 2, and is within a factor of two of it near any angle. */
function angleOrder(line: v128, other: Neighbour): f32 {
  const ahead = dot(xOf(line), yOf(line), zOf(line), other.dx, other.dy, other.dz);
  const aside = crossLength(xOf(line), yOf(line), zOf(line), other.dx, other.dy, other.dz);
  return 1 - ahead / (abs(ahead) + aside);
}

function pickOnGoalLine(query: Query, rule: Rule): i32 {
  const focus = focusOn(query, rule, EVERYONE);
  let total = splat(0);
  for (let index = 0; index < neighbourCount; index++) {
    const other = neighbourAt(index);
    if (!isApart(other)) continue;
    const strength = strengthOf(query, other) * (focus ? attentionTo(focus, other) : 1);
    total += shareOf(towardOf(other), strength);
  }
  let line = total / splat(sizeOf(total));
  if (!(lengthOfVector(line) > LINE_CANCELLED)) line = query.heading();

  let best = -1;
  let bestAngle: f32 = Infinity;
  for (let index = 0; index < neighbourCount; index++) {
    const other = neighbourAt(index);
    if (!canBePicked(query, rule, other)) continue;
    const angle = isApart(other) ? angleOrder(line, other) : 0;
    const lead = bestAngle - angle;
    if (lead > SAME_ANGLE || (lead >= -SAME_ANGLE && hasLowerId(query, index, best))) {
      best = index;
      bestAngle = angle;
    }
  }
  return best;
}

/** Makes the list, and returns the index of the one picked, -1 or EVERYONE. */
function listAndPick(query: Query, rule: Rule): i32 {
  const pick = socialOf(rule).pick;
  if (pick === Pick.Nearest && query.sight.nearest === 0) return pickNearest(query, rule);
  findNearest(query, query.sight.nearest, rule);
  if (pick === Pick.Nearest) return nearestListed(query, rule);
  return pick === Pick.GoalLine ? pickOnGoalLine(query, rule) : EVERYONE;
}

export function pullOfList(group: Group, rule: Rule, lane: i32): void {
  const query = startQuery(rule.sight, group.species, group.first + lane, group.stepping);
  const picked = listAndPick(query, rule);
  const focus = focusOn(query, rule, picked);
  let total = splat(0);
  let count: f32 = 0;
  // One on the very spot has a heading to align with, but no direction.
  let sensed = socialOf(rule).aligns !== 0 && neighbourCount > 0;
  for (let index = 0; index < neighbourCount; index++) {
    const neighbour = neighbourAt(index);
    if (isApart(neighbour)) sensed = true;
    if (!counts(query, index, picked) || !givesDirection(query, rule, neighbour)) continue;
    let share = shareOf(wayOf(query, rule, neighbour), strengthOf(query, neighbour));
    let counted = query.clarityOf(neighbour);
    if (focus && isApart(neighbour)) {
      const attention = attentionTo(focus, neighbour);
      share *= splat(attention);
      counted *= attention;
      noteSideways(focus, neighbour, share);
    }
    total += share;
    count += counted;
  }
  if (focus) total = tipped(focus, rule, total);
  if (count === 0 && !sensed) return;
  if (socialOf(rule).mean) total /= splat(max<f32>(count, 1));
  setLane(pullOf(rule), lane, xOf(total), yOf(total), zOf(total), sizeOf(total));
}

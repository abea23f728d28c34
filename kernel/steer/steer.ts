// From senses to a goal: takes a group's sums, then weighs its rules.

import { Group } from '../core/group';
import { choose, clampSize, except, minEach, splat } from '../core/lanes';
import { angleOf, PI } from '../core/math';
import { cross, dot } from '../core/plane';
import { NOBODY } from '../sense/neighbours';
import { survey } from '../sense/query';
import { Sight } from '../sense/sight';
import { sense } from '../sense/sums';
import { clearPull, hasDirection, Pull, pullOf, Rule } from './rule';
import { pullOfAvoid } from './rules/avoid';
import { pullOfChase } from './rules/chase';
import { addPart, scaleToUnit, takePartIfFirst } from './rules/combine';
import { pullOfEvade } from './rules/evade';
import { pullOfGoTo } from './rules/goto';
import { pullOfHead, pullOfKeep } from './rules/heading';
import { pullOfHost } from './rules/host';
import { needsList, pullOfPick } from './rules/pick';
import { pullOfSums } from './rules/social';
import { pullOfWander } from './rules/wander';

/** Each kind has a case in `weigh`. */
// @shared
export enum Kind {
  /** attract, repel and align. */
  Social,
  Keep,
  Head,
  Sum,
  Unit,
  First,
  Chase,
  Evade,
  Wander,
  GoTo,
  Avoid,
  /** Worked out by the TypeScript side. */
  Host,
}

/** Nested weights multiply. Capping each product keeps the next one finite. */
const STRONGEST_PULL: f32 = 1e27;
/** A goal this close to straight behind, in radians, is a half turn, and so goes positive. */
const HALF_TURN_ROUNDING: f32 = 5e-7;

// @inline
function applyWeight(pull: Pull, weight: f32): void {
  const most = splat(STRONGEST_PULL);
  pull.x = clampSize(pull.x * splat(weight), most);
  pull.y = clampSize(pull.y * splat(weight), most);
  pull.size = minEach(pull.size * splat(abs(weight)), most);
}

// @inline
function combineParts(rule: Rule): void {
  const pull = pullOf(rule);
  clearPull(pull);
  for (let part = rule.parts; part; part = part.next) {
    if (rule.kind === Kind.First) takePartIfFirst(pull, part);
    else addPart(pull, part);
  }
}

function weighParts(group: Group, rule: Rule): void {
  let avoid: Rule | null = null;
  for (let part = rule.parts; part; part = part.next) {
    weigh(group, part);
    if (part.kind === Kind.Avoid) avoid = part;
  }
  combineParts(rule);
  if (avoid) {
    pullOfAvoid(group, avoid, pullOf(rule), rule.kind !== Kind.First);
    applyWeight(pullOf(avoid), avoid.weight);
    combineParts(rule);
  }
  if (rule.kind === Kind.Unit) scaleToUnit(pullOf(rule));
}

/** For a rule that was worked out before the step, when nothing could be written. */
function remember(group: Group, sight: Sight): void {
  for (let lanes = sight.memory > 0 ? group.lanes : 0; lanes; lanes &= lanes - 1) {
    survey(sight, group.species, group.first + ctz(lanes), sight.range, NOBODY, true);
  }
}

/** Leaves the rule's weighted pull in the workspace, and those of its parts. */
function weigh(group: Group, rule: Rule): void {
  const pull = pullOf(rule);
  switch (rule.kind) {
    case Kind.Social:
      if (needsList(rule)) pullOfPick(group, rule);
      else pullOfSums(group, rule);
      break;
    case Kind.Keep:
      pullOfKeep(group, rule);
      break;
    case Kind.Head:
      pullOfHead(rule);
      break;
    case Kind.Chase:
      pullOfChase(group, rule);
      break;
    case Kind.Evade:
      pullOfEvade(group, rule);
      break;
    case Kind.Wander:
      pullOfWander(group, rule);
      break;
    case Kind.GoTo:
      pullOfGoTo(group, rule);
      break;
    case Kind.Host:
      pullOfHost(group, rule);
      if (rule.sight && group.stepping) remember(group, rule.sight);
      break;
    case Kind.Avoid:
      // It waits for the rules beside it.
      clearPull(pull);
      break;
    default:
      weighParts(group, rule);
  }
  if (rule.weight !== 1) applyWeight(pull, rule.weight);
}

/** For each lane, the most speed that its rules allow, once they have been weighed. */
// @inline
export function paceOf(group: Group): v128 {
  return pullOf(changetype<Rule>(group.species.steer)).pace;
}

/** A mask: whether its rules have brought it to a stop. It then stops turning too, or it would fidget on the spot. */
// @inline
export function isResting(group: Group): v128 {
  return paceOf(group) + splat(group.species.minSpeed) === splat(0);
}

/** For each lane, the angle from its heading to its goal, in (-π, π]. */
// @inline
export function angleToGoal(group: Group): v128 {
  for (let sight = changetype<Sight>(group.species.sights); sight; sight = sight.next) {
    sense(group, sight);
  }
  const steer = changetype<Rule>(group.species.steer);
  weigh(group, steer);

  const pull = pullOf(steer);
  const angle = angleOf(dot(group.hx, group.hy, pull.x, pull.y), cross(group.hx, group.hy, pull.x, pull.y));
  const halfTurn = angle <= splat(HALF_TURN_ROUNDING - PI);
  const directed = except(hasDirection(pull.x, pull.y, pull.size), isResting(group));
  return choose(halfTurn, splat(PI), angle) & directed;
}

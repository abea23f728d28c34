// From senses to a goal: the kinds of rule, and the weighing of a group's rules.

import { Group } from '../core/group';
import { pullOfAvoid } from '../planar/avoid';
import { pullOfWander } from '../planar/wander';
import { pullOfSpatialAvoid } from '../spatial/avoid';
import { pullOfSpatialWander } from '../spatial/wander';
import { clearPull, hasDirection, Pull, pullOf, Rule, STRONGEST_PULL } from './rule';
import { pullOfChase } from './rules/chase';
import { addParts, scaleToUnit, takeFirstPart } from './rules/combine';
import { pullOfEvade } from './rules/evade';
import { pullOfFormula } from './rules/formula';
import { pullOfGoTo } from './rules/goto/goto';
import { pullOfHead, pullOfKeep } from './rules/heading';
import { pullOfHost } from './rules/host';
import { pullOfList } from './rules/social/list';
import { pullOfSums } from './rules/social/sums';
import { enterWhen, leaveWhen } from './rules/when';

/** A kind that works on four agents at once has a case in `weigh`, and any other a line in `weighEachLane`. */
// @shared
export enum Kind {
  /** attract, repel and align. */
  Social,
  Keep,
  Head,
  Sum,
  Unit,
  First,
  When,
  Chase,
  Evade,
  Wander,
  GoTo,
  Avoid,
  Formula,
  /** Worked out by the TypeScript side. */
  Host,
}

function applyWeight(pull: Pull, weight: f32): void {
  const most = splat(STRONGEST_PULL);
  pull.x = clampSize(pull.x * splat(weight), most);
  pull.y = clampSize(pull.y * splat(weight), most);
  if (SPATIAL) pull.z = clampSize(pull.z * splat(weight), most);
  pull.size = minEach(pull.size * splat(abs(weight)), most);
  if (weight > 0) return;
  pull.routed = splat(0);
  pull.left = splat(Infinity);
}

// @inline
function combineParts(rule: Rule): void {
  if (rule.kind === Kind.First) takeFirstPart(rule);
  else addParts(rule);
}

function weighAvoid(group: Group, avoid: Rule, rule: Rule): void {
  if (SPATIAL) pullOfSpatialAvoid(group, avoid, pullOf(rule), rule.kind !== Kind.First);
  else pullOfAvoid(group, avoid, pullOf(rule), rule.kind !== Kind.First);
  applyWeight(pullOf(avoid), avoid.weight);
  combineParts(rule);
}

function weighParts(group: Group, rule: Rule): void {
  let avoid: Rule | null = null;
  for (let part = rule.parts; part; part = part.next) {
    // The commonest rules are so quick that a call would double their cost.
    if (part.vector) pullOfSums(group, part);
    else weigh(group, part);
    if (part.kind === Kind.Avoid) avoid = part;
  }
  combineParts(rule);
  if (avoid) weighAvoid(group, avoid, rule);
  if (rule.kind === Kind.Unit) scaleToUnit(pullOf(rule));
}

function weighWhen(group: Group, rule: Rule): void {
  const lanes = enterWhen(group, rule);
  if (group.lanes) weighParts(group, rule);
  leaveWhen(group, rule, lanes);
}

/** For the rules that work on one agent at a time. A lane that the rule leaves alone has sensed nothing. */
function weighEachLane(group: Group, rule: Rule): void {
  clearPull(pullOf(rule));
  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    if (rule.kind === Kind.Social) pullOfList(group, rule, lane);
    else if (rule.kind === Kind.Chase) pullOfChase(group, rule, lane);
    else if (rule.kind === Kind.Evade) pullOfEvade(group, rule, lane);
    else if (rule.kind === Kind.GoTo) pullOfGoTo(group, rule, lane);
    else unreachable();
  }
}

/** Leaves the rule's weighted pull in the workspace, and those of its parts. `weighParts` sees to those with a `vector`. */
function weigh(group: Group, rule: Rule): void {
  const pull = pullOf(rule);
  switch (rule.kind) {
    case Kind.Keep:
      pullOfKeep(group, rule);
      break;
    case Kind.Head:
      pullOfHead(rule);
      break;
    case Kind.Wander:
      if (SPATIAL) pullOfSpatialWander(group, rule);
      else pullOfWander(group, rule);
      break;
    case Kind.Formula:
      pullOfFormula(group, rule);
      break;
    case Kind.Host:
      pullOfHost(group, rule);
      break;
    case Kind.Avoid:
      // It waits for the rules beside it.
      clearPull(pull);
      break;
    case Kind.Sum:
    case Kind.Unit:
    case Kind.First:
      weighParts(group, rule);
      break;
    case Kind.When:
      weighWhen(group, rule);
      break;
    default:
      weighEachLane(group, rule);
  }
  if (rule.weight !== 1) applyWeight(pull, rule.weight);
}

/** Weighs the rules into the group's goal and pace. It must have sensed. */
// @inline
export function steer(group: Group): void {
  const rules = changetype<Rule>(group.species.steer);
  weighParts(group, rules);
  const pull = pullOf(rules);
  const directed = hasDirection(pull.x, pull.y, pull.z, pull.size);
  group.goalX = pull.x & directed;
  group.goalY = pull.y & directed;
  if (SPATIAL) group.goalZ = pull.z & directed;
  group.pace = pull.pace;
  group.routed |= pull.routed;
}

// chase: the pursuit law, aimed at the nearest prey.

import { at, live, read, sorted, world } from '../../core/context';
import { Group } from '../../core/group';
import { choose, laneOf, scalar, splat } from '../../core/lanes';
import { Field, Species } from '../../core/layout';
import { cosine, PI, sine } from '../../core/math';
import { firstCircle, Neighbour, nextCircle, seenAt, seenCount } from '../../sense/neighbours';
import { idOfSeen, isNearer, isRemembered, survey } from '../../sense/query';
import { Sight } from '../../sense/sight';
import { pursue, pursuitX, pursuitY } from '../pursuit';
import { clearPull, pullOf, Rule, setLane } from '../rule';

// @shared
// @unmanaged
export class ChaseSettings {
  /** How close to pass, or 0 for one step's length. */
  reach: f32;
}

/** The id of the prey that the agent had a step ago. The column's 0, for none, wraps round to NOBODY. */
// @inline
export function trackedBy(rule: Rule, species: Species, row: i32): u32 {
  return load<u32>(at(sorted(species, rule.state), row)) - 1;
}

/** The index in the seen list of the nearest agent in sight, or -1. */
function findNearest(sight: Sight, species: Species, row: i32, tracked: u32, stepping: bool): i32 {
  let range = firstCircle(sight);
  survey(sight, species, row, range, tracked, stepping);
  while (seenCount === 0 && range < sight.range) {
    range = nextCircle(sight, range);
    survey(sight, species, row, range, tracked, stepping);
  }
  let best = seenCount - 1;
  for (let index = 0; index < seenCount; index++) if (isNearer(seenAt(index), seenAt(best))) best = index;
  return best;
}

/** The same for a rule that goes on tracking the one that it found, outside its cone. */
export function trackNearest(group: Group, rule: Rule, row: i32): i32 {
  const species = group.species;
  const found = findNearest(rule.sight, species, row, trackedBy(rule, species, row), group.stepping);
  if (group.stepping) {
    const seen = seenAt(max(found, 0));
    store<u32>(at(live(species, rule.state), row), found < 0 ? 0 : idOfSeen(seen) + 1);
  }
  return found;
}

/** Vx or Vy. One that is only remembered stays where it was last seen. */
// @inline
export function velocityOf(seen: Neighbour, field: Field): f32 {
  return isRemembered(seen) ? 0 : read(seen.species, field, seen.row);
}

/** Runs the pursuit law for one lane, after a target at an offset. A `reach` of 0 means one step's length. */
export function pursueFrom(group: Group, lane: i32, dx: f32, dy: f32, vx: f32, vy: f32, speed: f32, reach: f32): void {
  const turn = laneOf(group.turnLimit, lane);
  const halfTurn = splat(min(turn, PI) * 0.5);
  pursue(
    dx,
    dy,
    vx,
    vy,
    read(group.species, Field.Hx, group.first + lane),
    read(group.species, Field.Hy, group.first + lane),
    speed,
    world.dt,
    // The law takes exactly 1 to mean that there is no limit.
    turn >= PI ? 1 : scalar(sine(halfTurn)),
    max<f32>(scalar(cosine(halfTurn)), 0),
    reach > 0 ? reach : speed * world.dt,
    world.periodX,
    world.periodY,
  );
}

export function pullOfChase(group: Group, rule: Rule): void {
  const pull = pullOf(rule);
  clearPull(pull);

  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const found = trackNearest(group, rule, group.first + lane);
    if (found < 0) continue;

    const prey = seenAt(found);
    const vx = velocityOf(prey, Field.Vx);
    const vy = velocityOf(prey, Field.Vy);
    pursueFrom(
      group,
      lane,
      prey.dx,
      prey.dy,
      vx,
      vy,
      laneOf(group.speed, lane),
      changetype<ChaseSettings>(rule.settings).reach,
    );
    setLane(pull, lane, f32(pursuitX), f32(pursuitY), 1);
  }
  // Easing would widen the circle that the law counts on flying.
  group.closing = choose(pull.sensed, splat(1), group.closing);
}

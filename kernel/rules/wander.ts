// wander: follows a direction of its own, whose rate of turn drifts at random.
//
// The rate is an Ornstein-Uhlenbeck process. Its size and its memory are set in seconds, so the paths look the same
// at any dt, and they are smooth, which a random nudge of the heading each step is not.

import { at, live, sorted, world } from '../context';
import { Group, idsOf, pullOf, setPull } from '../group';
import { choose, mulAdd, splat } from '../lanes';
import { Rule } from '../layout';
import { angleOf, cosine, sine, wrapAngle } from '../math';
import { normal, Purpose } from '../random';

/** The state columns. */
enum State {
  Started,
  Direction,
  /** Radians a second. */
  Rate,
}

/** Seconds. The direction drifts back to the heading, so it gives up on a way that a wall or another rule denies it. */
const YIELDING: f32 = 1;

// @inline
function recall(group: Group, rule: Rule, state: State): v128 {
  return v128.load(at(sorted(group.species, rule.state + state), group.first));
}

// @inline
function keep(group: Group, rule: Rule, state: State, value: v128): void {
  v128.store(at(live(group.species, rule.state + state), group.first), value);
}

export function pullOfWander(group: Group, rule: Rule): void {
  const started = f32x4.ne(recall(group, rule, State.Started), splat(0));
  const heading = angleOf(group.hx, group.hy);

  // Bends shorter than a step partly cancel within it.
  const size = rule.rate * sqrt(min<f32>((rule.seconds * 2) / world.dt, 1));
  const draw = f32x4.mul(normal(idsOf(group), Purpose.Wander + 2 * rule.stream), splat(size));
  // This form of exp(-dt / seconds) spreads the headings equally fast at every dt.
  const kept = max<f32>((rule.seconds * 2 - world.dt) / (rule.seconds * 2 + world.dt), 0);
  const drifted = mulAdd(
    recall(group, rule, State.Rate),
    splat(kept),
    f32x4.mul(draw, splat(sqrt<f32>(1 - kept * kept))),
  );
  const rate = choose(started, drifted, draw);

  const lead = v128.and(wrapAngle(f32x4.sub(recall(group, rule, State.Direction), heading)), started);
  const yielded = mulAdd(lead, splat(max<f32>(1 - world.dt / YIELDING, 0)), heading);
  const direction = wrapAngle(mulAdd(rate, splat(world.dt), yielded));
  setPull(pullOf(rule), cosine(direction), sine(direction), splat(1), i32x4.splat(-1));
  if (!group.stepping) return;
  keep(group, rule, State.Started, splat(1));
  keep(group, rule, State.Direction, direction);
  keep(group, rule, State.Rate, rate);
}

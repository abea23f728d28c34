// wander: follows a direction of its own, whose rate of turn drifts at random.
//
// The rate is an Ornstein-Uhlenbeck process. Its size and its memory are set in seconds, so the paths look the same
// at any dt, and they are smooth, which a random nudge of the heading each step is not.

import { world } from '../../core/context';
import { Group, readGroup, writeGroup } from '../../core/group';
import { Field } from '../../core/layout';
import { angleOf, cosine, sine, wrapAngle } from '../../core/math';
import { normal, Purpose } from '../../core/random';
import { pullOf, Rule, setPull } from '../rule';

// @shared
export class WanderSettings {
  /** The standard deviation of its rate of turn, in radians a second. */
  rate: f32;
  /** Seconds: how long a bend lasts. */
  period: f32;
  /** Its place among the species' wander rules, each of which draws its own numbers. */
  stream: i32;
}

/** The state columns. */
enum State {
  Started,
  Direction,
  /** Radians a second. */
  Rate,
}

/** Seconds. The direction drifts back to the heading, so it gives up on a way that a wall or another rule denies it. */
const YIELDING: f32 = 1;

export function pullOfWander(group: Group, rule: Rule): void {
  const settings = changetype<WanderSettings>(rule.settings);
  const started = readGroup(group, rule.state + State.Started) !== splat(0);
  const heading = angleOf(group.hx, group.hy);

  // Bends shorter than a step partly cancel within it.
  const size = settings.rate * sqrt(min<f32>((settings.period * 2) / world.dt, 1));
  const draw = normal(readGroup(group, Field.Id), Purpose.Wander + 2 * settings.stream) * splat(size);
  // This form of exp(-dt / period) spreads the headings equally fast at every dt.
  const kept = max<f32>((settings.period * 2 - world.dt) / (settings.period * 2 + world.dt), 0);
  const drifted = readGroup(group, rule.state + State.Rate) * splat(kept) + draw * splat(sqrt<f32>(1 - kept * kept));
  const rate = choose(started, drifted, draw);

  const lead = wrapAngle(readGroup(group, rule.state + State.Direction) - heading) & started;
  const yielded = lead * splat(max<f32>(1 - world.dt / YIELDING, 0)) + heading;
  const direction = wrapAngle(rate * splat(world.dt) + yielded);
  setPull(pullOf(rule), cosine(direction), sine(direction), splat(1), allLanes());
  if (!group.stepping) return;
  writeGroup(group, rule.state + State.Started, splat(1));
  writeGroup(group, rule.state + State.Direction, direction);
  writeGroup(group, rule.state + State.Rate, rate);
}

// chase: the pursuit law, aimed at the nearest prey.

import { Group } from '../../core/group';
import { Field } from '../../core/layout';
import { xOf, yOf } from '../../core/plane';
import { pursue } from '../pursuit';
import { pullOf, Rule, setLane } from '../rule';
import { trackNearest, velocityOf } from '../tracking';

// @shared
export class ChaseSettings {
  /** How close to pass, or 0 for one step's length. */
  reach: f32;
}

export function pullOfChase(group: Group, rule: Rule, lane: i32): void {
  const prey = trackNearest(group, rule, lane);
  if (!prey) return;
  const vx = velocityOf(prey, Field.Vx);
  const vy = velocityOf(prey, Field.Vy);
  const reach = changetype<ChaseSettings>(rule.settings).reach;
  const way = pursue(group, lane, prey.dx, prey.dy, vx, vy, laneOf(group.speed, lane), reach);
  setLane(pullOf(rule), lane, xOf(way), yOf(way), 1);
  // Easing would widen the circle that the law counts on flying.
  group.closing = withLane(group.closing, lane, 1);
}

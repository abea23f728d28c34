// evade: away from where the nearest threat will be.

import { Group } from '../../core/group';
import { Field } from '../../core/layout';
import { lengthOf } from '../../core/plane';
import { isApart } from '../../sense/neighbours';
import { pullOf, Rule, setLane } from '../rule';
import { trackNearest, velocityOf } from '../tracking';

/** A threat that will be within this share of its distance is coming straight at it: the rest is rounding. */
const HEAD_ON: f32 = 1e-3;

export function pullOfEvade(group: Group, rule: Rule, lane: i32): void {
  const threat = trackNearest(group, rule, lane);
  if (!threat) return;
  const pull = pullOf(rule);
  const vx = velocityOf(threat, Field.Vx);
  const vy = velocityOf(threat, Field.Vy);
  // The soonest that the two could meet. Looking farther ahead could put the threat on the wrong side.
  const closing = lengthOf(vx, vy) + laneOf(group.speed, lane);
  const seconds = closing > 0 ? threat.distance / closing : 0;
  const x = threat.dx + vx * seconds;
  const y = threat.dy + vy * seconds;
  const length = lengthOf(x, y);
  if (length > threat.distance * HEAD_ON && length < Infinity) setLane(pull, lane, -x / length, -y / length, 1);
  else if (isApart(threat)) setLane(pull, lane, -threat.dx / threat.distance, -threat.dy / threat.distance, 1);
  else setLane(pull, lane, 0, 0, 0);
}

import { COARSE_TURN } from '../plan.ts';
import { checkSeekOptions, type SeekOptions as PlanarOptions, turningRadius, wouldOrbit } from '../seek.ts';
import { checkPoint, checkWrap, directionOf } from './check.ts';
import { earliestMeeting } from './intercept.ts';
import { quickestSide } from './plan.ts';
import { shortestOffset } from './space.ts';
import { angleBetween, turned, turnToward } from './turn.ts';
import type { Point, Pose, Wrap } from './types.ts';
import { lengthOf, scaled, unitOf, ZERO } from './vector.ts';

/** How the agent that `seek` steers can move, and what it knows of its target. */
export type SeekOptions = Omit<PlanarOptions, 'targetVelocity' | 'wrap'> & {
  /** The target is led by this velocity, if `speed` is given. */
  targetVelocity?: Point;
  /** Leave out for hard borders. */
  wrap?: Wrap;
};

/**
 * The agent's next direction, of length 1, on its way to `target`; the caller then moves it along that direction.
 * Given `speed`, it leads a moving target and does not orbit. docs/steering.md has the conditions.
 */
export function seek(agent: Pose, target: Point, options: SeekOptions): Point {
  const direction = directionOf(agent);
  checkPoint('target', target);
  checkSeekOptions(options);
  const { turnRate, dt, speed = 0, reach, deadZone = 0, targetVelocity = ZERO, wrap } = options;
  checkPoint('targetVelocity', targetVelocity);
  checkWrap(wrap);

  const toTarget = shortestOffset(agent, target, wrap);
  const aim = (speed > 0 && earliestMeeting(toTarget, targetVelocity, speed, wrap)) || toTarget;
  const goal = unitOf(aim);
  if (!(dt && turnRate && goal)) return direction;

  const maxTurn = Math.min(turnRate * dt, Math.PI);
  const stride = speed * dt;
  const error = angleBetween(direction, goal);
  const targetSpeed = lengthOf(targetVelocity);
  const plans = maxTurn > COARSE_TURN && targetSpeed > 0 && targetSpeed < speed;
  // One coarse step can carry the two right past each other, so the dead zone ends a step sooner.
  const near = 2 * turningRadius(stride, maxTurn) + (plans ? stride + targetSpeed * dt : 0);
  if (error < deadZone && lengthOf(toTarget) > near) return direction;
  if (error <= maxTurn) return goal;

  const side = plans && quickestSide(direction, goal, toTarget, targetVelocity, speed, dt, maxTurn, wrap);
  if (side) return turned(direction, side, maxTurn);

  const trapped = wouldOrbit(lengthOf(aim), error, stride, maxTurn, reach);
  return turnToward(direction, trapped ? scaled(goal, -1) : goal, maxTurn);
}

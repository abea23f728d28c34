import { angleDelta, turnToward, wrapAngle } from './angle.ts';
import { checkOptions, checkPoint, checkWrap, headingOf, limit, nonNegative, positive } from './check.ts';
import { earliestMeeting } from './intercept.ts';
import { COARSE_TURN, quickestSide } from './plan.ts';
import { shortestOffset } from './space.ts';
import type { Point, Pose, Wrap } from './types.ts';

/** How the agent that `seek` steers can move, and what it knows of its target. */
export type SeekOptions = {
  /** Radians a second. Infinity lifts the limit. */
  turnRate: number;
  /** The length of this step, in seconds. 0 keeps the heading. */
  dt: number;
  /** The speed at which the caller moves the agent. It turns on leading and the escape from orbits. */
  speed?: number;
  /** The target is led by this velocity, if `speed` is given. */
  targetVelocity?: Point;
  /** How close counts as a hit. Default: `speed * dt`. */
  reach?: number;
  /** Radians. A smaller error is ignored, except within two turning radii of the target. Default: 0. */
  deadZone?: number;
  /** Leave out for hard borders. */
  wrap?: Wrap;
};

const OPTIONS = ['turnRate', 'dt', 'speed', 'targetVelocity', 'reach', 'deadZone', 'wrap'];
const STILL: Point = { x: 0, y: 0 };

/**
 * The agent's next heading on its way to `target`; the caller then moves it along that heading.
 * Given `speed`, it leads a moving target and does not orbit. docs/steering.md has the conditions.
 */
export function seek(agent: Pose, target: Point, options: SeekOptions): number {
  const heading = wrapAngle(headingOf(agent));
  checkPoint('target', target);
  checkOptions(options, OPTIONS);
  const { turnRate, dt, speed = 0, targetVelocity = STILL, reach, deadZone = 0, wrap } = options;
  limit('turnRate', turnRate);
  nonNegative('dt', dt);
  nonNegative('speed', speed);
  checkPoint('targetVelocity', targetVelocity);
  if (reach !== undefined) positive('reach', reach);
  nonNegative('deadZone', deadZone);
  checkWrap(wrap);

  const toTarget = shortestOffset(agent, target, wrap);
  const distance = Math.hypot(toTarget.x, toTarget.y);
  if (dt === 0 || turnRate === 0 || !(distance > 0)) return heading;

  const maxTurn = Math.min(turnRate * dt, Math.PI);
  const stride = speed * dt;
  // An agent that turns and then moves flies a polygon. This is the circle through its corners.
  const radius = stride / 2 / Math.sin(maxTurn / 2);
  const aim = (speed > 0 && earliestMeeting(toTarget, targetVelocity, speed, wrap)) || toTarget;
  const goal = Math.atan2(aim.y, aim.x);
  const error = Math.abs(angleDelta(heading, goal));
  const targetSpeed = Math.hypot(targetVelocity.x, targetVelocity.y);
  const plans = maxTurn > COARSE_TURN && targetSpeed > 0 && targetSpeed < speed;
  // One coarse step can carry the two right past each other, so the dead zone ends a step sooner.
  const near = 2 * radius + (plans ? stride + targetSpeed * dt : 0);
  if (error < deadZone && distance > near) return heading;
  if (error <= maxTurn) return wrapAngle(goal);

  if (plans) {
    const side = quickestSide({ toTarget, targetVelocity, heading, speed, dt, maxTurn, wrap });
    if (side !== 0) return wrapAngle(heading + side * maxTurn);
  }

  const range = Math.hypot(aim.x, aim.y);
  const fromCentre = Math.hypot(
    range * Math.cos(error) + stride / 2,
    range * Math.sin(error) - radius * Math.cos(maxTurn / 2),
  );
  // Turning toward a point inside the circle would orbit it, so the agent first makes room.
  const trapped = radius - fromCentre > (reach ?? stride) / 2;
  return turnToward(heading, trapped ? goal + Math.PI : goal, maxTurn);
}

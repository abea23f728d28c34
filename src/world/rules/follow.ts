import type { ResolvedRuleOf } from '../../scene/index.ts';
import type { FollowState } from '../../scene/rules/follow.ts';
import { COASTING, type Drifter } from '../geometry/drift.ts';
import { lengthOf, type Position, type Space, shortLength, shortWay } from '../geometry/space.ts';
import type { Detour } from '../geometry/ways.ts';
import { Body } from './body.ts';
import { type HostRule, NO_COLUMN, type RuleContext, type StateColumn } from './context.ts';
import { type Leg, Path } from './path.ts';
import { PathEnd } from './path-end.ts';

/** Seconds. It aims at least this far along its leg, so that it merges with the leg gently. */
const LEAST_LOOK_AHEAD = 0.25;
/** Cut corners shorten the rest of a path, so braking counts on only this share of it. */
const SURE_SHARE = 0.5;
/** The cosine of the sharpest bend that counts as part of a curve, and not as a corner. */
const GENTLE_BEND = 0.9;
/** In radii: this near its leg, merging with it is as good as going straight, which is known to be clear. */
const ON_THE_LINE = 0.05;
/** In place of a share of the last move. */
const NOT_PASSED = -1;

export class Follow implements HostRule {
  readonly #rule: ResolvedRuleOf<'follow'>;
  readonly #context: RuleContext<FollowState>;
  readonly #space: Space;
  readonly #body: Body;
  readonly #path: Path;
  readonly #end: PathEnd;
  readonly #lastZ: StateColumn;
  /** The last move of the agent that is being steered. Zero if it was put where it is. */
  #movedX = 0;
  #movedY = 0;
  #movedZ = 0;
  #moved = 0;
  readonly #offset = { x: 0, y: 0, z: 0 };

  constructor(rule: ResolvedRuleOf<'follow'>, context: RuleContext<FollowState>) {
    this.#rule = rule;
    this.#context = context;
    this.#space = context.space;
    this.#body = new Body(context);
    this.#path = new Path(rule.path, rule.closed, context.space, context.species.radius);
    this.#end = new PathEnd(context, this.#body);
    this.#lastZ = context.state.z ?? NO_COLUMN;
  }

  steer(first: number, end: number): void {
    for (let row = first; row < end; row++) {
      if (this.#context.isActive(row)) this.#steerRow(row);
      else this.#pause(row);
    }
  }

  /** It keeps its leg, and notes where it is, so that what it passes meanwhile is not ticked off when it comes back. */
  #pause(row: number): void {
    const { state, ways, rows } = this.#context;
    if (state.leg.get(row) === 0) return;
    const x = rows.x.get(row);
    const y = rows.y.get(row);
    const z = rows.z.get(row);
    ways.end(row);
    state.x.set(row, x);
    state.y.set(row, y);
    this.#lastZ.set(row, z);
    state.heldUp.set(row, 0);
    if (this.#end.distanceFrom(row, x, y, z) > Math.max(this.#rule.reach, this.#end.crowdRadius)) this.#end.forget(row);
  }

  #steerRow(row: number): void {
    const { state, ways } = this.#context;
    const body = this.#body;
    body.load(row);
    // A change of scene can bring waypoints together, which leaves fewer legs.
    const before = Math.min(state.leg.get(row), this.#path.legs.length) - 1;
    const isUnderWay = before >= 0 && body.glided;
    this.#movedX = isUnderWay ? shortWay(this.#space.x, body.x - state.x.get(row)) : 0;
    this.#movedY = isUnderWay ? shortWay(this.#space.y, body.y - state.y.get(row)) : 0;
    this.#movedZ = isUnderWay ? shortWay(this.#space.z, body.z - this.#lastZ.get(row)) : 0;
    this.#moved = lengthOf(this.#movedX, this.#movedY, this.#movedZ);
    const index = this.#advance(row, isUnderWay ? before : this.#join(row, before));
    const leg = this.#path.legs[index];
    const detour = ways.toward(row, leg.x, leg.y, leg.z, index !== before);
    state.leg.set(row, index + 1);
    state.x.set(row, body.x);
    state.y.set(row, body.y);
    this.#lastZ.set(row, body.z);
    this.#pull(row, index, isUnderWay && index === before, detour);
  }

  /** The leg for an agent that is new, or was put where it is. */
  #join(row: number, before: number): number {
    const { state, ways } = this.#context;
    const { x, y, z, speed, dt } = this.#body;
    const path = this.#path;
    const margin = Math.max(this.#rule.reach, speed * dt);
    if (before < 0) return path.join(x, y, z, margin, before);
    const [fromX, fromY, fromZ] = [state.x.get(row), state.y.get(row), this.#lastZ.get(row)];
    const shift = shortLength(this.#space, fromX - x, fromY - y, fromZ - z);
    if (shift > Math.max(margin, this.#end.crowdRadius)) this.#end.forget(row);
    // A detour may well pass nearer to another leg, so a nudge on the way says nothing of which one is meant.
    if (!ways.isOpen && shift <= path.distanceTo(path.legs[before], fromX, fromY, fromZ)) return before;
    return path.join(x, y, z, margin, before);
  }

  /** The leg that it is on, once the waypoints that the last step swept past are ticked off, in order. */
  #advance(row: number, start: number): number {
    const path = this.#path;
    let index = start;
    // The share of the step that is left after the last waypoint, as the next must come later in it.
    let left = 1;
    for (let passed = 0; passed < path.legs.length && !path.isEnd(index); passed++) {
      left = this.#leftAfter(row, index, left);
      if (left === NOT_PASSED) break;
      const leg = path.legs[index];
      // A change of scene may have carried the path on from where it ended.
      if (!this.#end.isReported(row, leg))
        for (const each of leg.indexes) this.#context.reportWaypoint(row, each, false);
      this.#end.forget(row);
      index = (index + 1) % path.legs.length;
    }
    return index;
  }

  /** If the last `left` of its move passed a leg's waypoint, with no wall between, the share that came after that. */
  #leftAfter(row: number, index: number, left: number): number {
    const { ways } = this.#context;
    const { reach } = this.#rule;
    const body = this.#body;
    const path = this.#path;
    const moved = this.#moved;
    const leg = path.legs[index];
    const { x: toX, y: toY, z: toZ } = this.#offsetTo(leg, ways.standInFor(row, leg.x, leg.y, leg.z));
    const distance = lengthOf(toX, toY, toZ);
    // Most are too far off for it to be worth finding their closest approach.
    if (distance <= 2 * (reach + moved)) {
      const onward = toX * this.#movedX + toY * this.#movedY + toZ * this.#movedZ;
      const back = moved && Math.min(Math.max(-onward / (moved * moved), 0), left);
      const backX = back * this.#movedX;
      const backY = back * this.#movedY;
      if (lengthOf(toX + backX, toY + backY, toZ + back * this.#movedZ) <= reach)
        return ways.isInView(body.x - backX, body.y - backY, toX + backX, toY + backY) ? back : NOT_PASSED;
    }

    const next = path.legs[(index + 1) % path.legs.length];
    const ahead = toX * leg.ux + toY * leg.uy + toZ * leg.uz;
    // One that others keep from it has passed it on either side: on the inside of a bend, as it crosses the bisector.
    const isRounded =
      Math.min(ahead, ahead + toX * next.ux + toY * next.uy + toZ * next.uz) < 0 &&
      distance < this.#context.leewayOf(row);
    // A path of one point has no direction, so there the agent's own says what lies behind.
    const isBehind = (path.legs.length > 1 ? ahead : toX * body.hx + toY * body.hy + toZ * body.hz) < 0;
    // An agent that cannot slow down would have to circle to reach a waypoint that it has missed by less than this.
    const isMissed =
      isRounded ||
      (isBehind && distance <= reach + moved + 2 * Math.min(body.species.minSpeed, body.speed) * body.response);
    // On a finely drawn curve, aiming at a point much nearer than a stride would make it zigzag.
    const isFine =
      distance + next.length <= moved && leg.ux * next.ux + leg.uy * next.uy + leg.uz * next.uz >= GENTLE_BEND;
    return (isMissed || isFine) && ways.isInView(body.x, body.y, toX, toY) ? left : NOT_PASSED;
  }

  /** The offset to a waypoint, which holds until the next call. */
  #offsetTo(leg: Leg, standIn?: Position): Required<Position> {
    if (standIn || this.#space.edges === 'wrap') return this.#anyOffsetTo(leg, standIn);
    const body = this.#body;
    const offset = this.#offset;
    offset.x = leg.x - body.x;
    offset.y = leg.y - body.y;
    offset.z = leg.z - body.z;
    return offset;
  }

  /** The same, across wrapped edges or to a stand-in. */
  #anyOffsetTo(leg: Leg, standIn?: Position): Required<Position> {
    const { x, y, z } = this.#body;
    const offset = this.#offset;
    offset.x = standIn ? standIn.x - x : this.#path.offsetX(leg, x);
    offset.y = standIn ? standIn.y - y : this.#path.offsetY(leg, y);
    offset.z = standIn ? shortWay(this.#space.z, (standIn.z ?? 0) - z) : this.#path.offsetZ(leg, z);
    const shortX = shortWay(this.#space.x, offset.x);
    const shortY = shortWay(this.#space.y, offset.y);
    if (shortX === offset.x && shortY === offset.y) return offset;
    // A wall across the leg can send an agent the other way round a wrapped world.
    if (standIn || !this.#context.ways.isClear(x, y, offset.x, offset.y)) {
      offset.x = shortX;
      offset.y = shortY;
    }
    return offset;
  }

  #pull(row: number, index: number, isSameLeg: boolean, detour: Detour | undefined): void {
    const body = this.#body;
    const leg = this.#path.legs[index];
    const { x: toX, y: toY, z: toZ } = detour ?? this.#offsetTo(leg);
    const distance = detour ? detour.left : lengthOf(toX, toY, toZ);
    const isEnd = this.#path.isEnd(index);
    const isCutOff = detour?.isPartial === true;
    const isCrowdedOut = isEnd && this.#reviewEnd(row, index, distance, isSameLeg, detour);
    if (isCrowdedOut || ((isEnd || isCutOff) && distance <= body.tolerance && !body.drifter)) {
      this.#give(row, 0, 0, 0, 0, 0);
      return;
    }
    const short = detour ? 0 : this.#shortOf(leg, toX, toY, toZ);
    const aimX = toX - short * leg.ux;
    const aimY = toY - short * leg.uy;
    const aimZ = toZ - short * leg.uz;
    const aim = lengthOf(aimX, aimY, aimZ);
    if (body.drifter) {
      this.#giveDrifter(row, body.drifter, aimX, aimY, aimZ, isEnd || isCutOff ? distance - aim : Infinity, distance);
      return;
    }
    let left = Infinity;
    if (isEnd || isCutOff) left = distance;
    else if (!this.#path.closed) left = this.#room(distance, leg.beyond);
    const stopping = left === Infinity ? left : body.paceToStop(left);
    // Aiming for half the reach leaves room for the coarseness of a step.
    const curving = detour
      ? body.paceToCorner(detour)
      : body.paceToCurve(toX, toY, toZ, isEnd ? 0 : this.#rule.reach / 2);
    const pace = Math.min(body.speed, stopping, curving);
    const size = aim || 1;
    this.#give(row, aimX / size, aimY / size, aimZ / size, pace, this.#space.isSpatial ? distance : left);
  }

  /** `beyond` is how far the way goes on after the aim, and `distance` how far off the waypoint is. */
  #giveDrifter(
    row: number,
    drifter: Drifter,
    aimX: number,
    aimY: number,
    aimZ: number,
    beyond: number,
    distance: number,
  ): void {
    const body = this.#body;
    const length = drifter.aimAt(aimX, aimY, aimZ, beyond);
    const { x, y, z } = drifter;
    const pace = length && Math.min(body.speed, body.paceToStop(length), body.paceToCurve(x, y, z));
    const size = length || 1;
    const left = this.#space.isSpatial ? distance : length && length + beyond;
    this.#give(row, x / size, y / size, z / size, pace, left);
  }

  /** Reports the end once the agent is as near to it as it will get. Returns whether a crowd stops it where it is. */
  #reviewEnd(row: number, index: number, distance: number, isSameLeg: boolean, detour: Detour | undefined): boolean {
    const body = this.#body;
    const end = this.#end;
    const leg = this.#path.legs[index];
    const { crowdRadius } = end;
    // Other rules can keep it off the very spot, as a crowd does.
    const isClose = distance <= (crowdRadius || this.#rule.reach) && this.#hasInView(row, leg, detour);
    const isHeldUp = end.isHeldUp(row, distance, isSameLeg && isClose);
    // One that cannot stop passes its end as it does any other waypoint.
    const hasPassed = body.species.minSpeed > 0 && this.#leftAfter(row, index, 1) !== NOT_PASSED;
    if (isHeldUp || hasPassed || (isClose && distance <= body.tolerance * (body.drifter ? COASTING : 1)))
      end.report(row, leg);
    return isHeldUp && crowdRadius > 0;
  }

  #hasInView(row: number, leg: Leg, detour: Detour | undefined): boolean {
    const { ways } = this.#context;
    const { x, y } = this.#body;
    if (detour && !ways.standInFor(row, leg.x, leg.y, leg.z)) return false;
    const to = detour ?? this.#offsetTo(leg);
    return ways.isInView(x, y, to.x, to.y);
  }

  /** How far before its waypoint to aim at a leg, so as to merge with it; 0 if a wall is in the way of that. */
  #shortOf(leg: Leg, toX: number, toY: number, toZ: number): number {
    const { ways, species } = this.#context;
    const { x, y, z, speed, response } = this.#body;
    const lookAhead = Math.max(this.#rule.reach, speed * Math.max(LEAST_LOOK_AHEAD, 2 * response));
    const short = Math.min(Math.max(toX * leg.ux + toY * leg.uy + toZ * leg.uz - lookAhead, 0), leg.length);
    if (short === 0 || (ways.isOpen && !this.#space.isSpatial)) return short;
    const across = toX * leg.uy - toY * leg.ux;
    const aside = this.#space.isSpatial
      ? lengthOf(toY * leg.uz - toZ * leg.uy, toZ * leg.ux - toX * leg.uz, across)
      : Math.abs(across);
    if (aside <= species.radius * ON_THE_LINE) return short;
    const restX = short * leg.ux;
    const restY = short * leg.uy;
    if (ways.isClearInSpace) {
      const restZ = short * leg.uz;
      return ways.isClearInSpace(x, y, z, toX - restX, toY - restY, toZ - restZ) &&
        ways.isClearInSpace(x + toX - restX, y + toY - restY, z + toZ - restZ, restX, restY, restZ)
        ? short
        : 0;
    }
    const isClear =
      ways.isClear(x, y, toX - restX, toY - restY) && ways.isClear(x + toX - restX, y + toY - restY, restX, restY);
    return isClear ? short : 0;
  }

  /** A distance that it is sure to travel before the end, from `distance` before a waypoint. */
  #room(distance: number, beyond: number): number {
    const { legs } = this.#path;
    const end = legs[legs.length - 1];
    const { x, y, z } = this.#body;
    const direct = shortLength(this.#space, end.x - x, end.y - y, end.z - z);
    return Math.max(direct, SURE_SHARE * (distance - this.#rule.reach + beyond));
  }

  #give(row: number, x: number, y: number, z: number, pace: number, left: number): void {
    this.#context.setPull(row, x, y, z, true, this.#rule.weight > 0 ? pace : Infinity, left);
  }
}

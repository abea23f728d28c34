import type { ResolvedRuleOf } from '../../scene/index.ts';
import type { FollowState } from '../../scene/rules/follow.ts';
import { lengthOf, type Space, shortWay } from '../geometry/space.ts';
import { Body } from './body.ts';
import type { Detour, HostRule, RuleContext } from './context.ts';
import { type Leg, Path } from './path.ts';

/** Seconds. It aims at least this far along its leg, so that it merges with the leg gently. */
const LEAST_LOOK_AHEAD = 0.25;
/** Seconds that a solid agent presses on toward a crowded end, on top of the time for a half turn. */
const PATIENCE = 0.5;
/** The share of a disc that a loose crowd covers. */
const LOOSE_PACKING = 0.4;
/** The share of its radius by which it must come nearer for that to count as headway. */
const HEADWAY = 0.1;
/** Cut corners shorten the rest of a path, so braking counts on only this share of it. */
const SURE_SHARE = 0.5;
/** The cosine of the sharpest bend that counts as part of a curve, and not as a corner. */
const GENTLE_BEND = 0.9;

export class Follow implements HostRule {
  readonly #rule: ResolvedRuleOf<'follow'>;
  readonly #context: RuleContext<FollowState>;
  readonly #space: Space;
  readonly #body: Body;
  readonly #path: Path;

  constructor(rule: ResolvedRuleOf<'follow'>, context: RuleContext<FollowState>) {
    this.#rule = rule;
    this.#context = context;
    this.#space = context.space;
    this.#body = new Body(context);
    this.#path = new Path(rule.path, rule.closed, context.space, context.species.radius);
  }

  steer(first: number, end: number): void {
    for (let row = first; row < end; row++) this.#steerRow(row);
  }

  #steerRow(row: number): void {
    const { state } = this.#context;
    const body = this.#body;
    body.load(row);
    // A change of scene can bring waypoints together, which leaves fewer legs.
    const before = Math.min(state.leg.get(row), this.#path.legs.length) - 1;
    const isUnderWay = before >= 0 && body.glided;
    const margin = Math.max(this.#rule.reach, body.speed * body.dt);
    const start = isUnderWay ? before : this.#path.join(body.x, body.y, margin, before);
    const movedX = isUnderWay ? shortWay(this.#space.x, body.x - state.x.get(row)) : 0;
    const movedY = isUnderWay ? shortWay(this.#space.y, body.y - state.y.get(row)) : 0;
    let index = this.#advance(row, start, movedX, movedY);
    const leg = this.#path.legs[index];
    let detour = this.#context.ways.toward(row, leg.x, leg.y, index !== before);
    // A waypoint inside a wall is passed at the nearest place outside it.
    if (detour && detour.left <= this.#rule.reach && !this.#path.isEnd(index)) {
      index = this.#pass(row, index);
      detour = undefined;
      this.#context.ways.end(row);
    }
    state.leg.set(row, index + 1);
    state.x.set(row, body.x);
    state.y.set(row, body.y);
    if (!this.#path.isEnd(index)) state.ended.set(row, 0);
    this.#pull(row, index, isUnderWay && index === before, detour);
  }

  /** Reports a leg's waypoint, and returns the next leg. */
  #pass(row: number, index: number): number {
    const { legs } = this.#path;
    this.#context.reportWaypoint(row, legs[index].index, false);
    return (index + 1) % legs.length;
  }

  /** The leg that it is on, once the waypoints that the last step swept past are ticked off, in order. */
  #advance(row: number, start: number, movedX: number, movedY: number): number {
    const body = this.#body;
    const path = this.#path;
    const { reach } = this.#rule;
    const moved = lengthOf(movedX, movedY);
    // An agent that cannot slow down would have to circle to reach a waypoint that it has missed by less than this.
    const miss = reach + moved + 2 * Math.min(body.species.minSpeed, body.speed) * body.response;
    let index = start;
    // The share of the step that is left after the last waypoint, as the next must come later in it.
    let left = 1;
    for (let passed = 0; passed < path.legs.length && !path.isEnd(index); passed++) {
      const leg = path.legs[index];
      const next = path.legs[(index + 1) % path.legs.length];
      const toX = path.offsetX(leg, body.x);
      const toY = path.offsetY(leg, body.y);
      const back = moved && Math.min(Math.max(-(toX * movedX + toY * movedY) / (moved * moved), 0), left);
      if (lengthOf(toX + back * movedX, toY + back * movedY) <= reach) left = back;
      else {
        const distance = lengthOf(toX, toY);
        const isMissed = distance <= miss && toX * leg.ux + toY * leg.uy < 0;
        // On a finely drawn curve, aiming at a point much nearer than a stride would make it zigzag.
        const isFine = distance + next.length <= moved && leg.ux * next.ux + leg.uy * next.uy >= GENTLE_BEND;
        if (!isMissed && !isFine) break;
      }
      index = this.#pass(row, index);
    }
    return index;
  }

  #pull(row: number, index: number, isSameLeg: boolean, detour: Detour | undefined): void {
    const body = this.#body;
    const leg = this.#path.legs[index];
    const toX = detour ? detour.x : this.#path.offsetX(leg, body.x);
    const toY = detour ? detour.y : this.#path.offsetY(leg, body.y);
    const distance = detour ? detour.left : lengthOf(toX, toY);
    const isEnd = this.#path.isEnd(index);
    const isDone = isEnd && (this.#isCrowdedOut(row, distance, isSameLeg) || distance <= body.tolerance);
    // One that cannot stop has ended when it comes within reach.
    if (isDone || (isEnd && distance <= this.#rule.reach && body.species.minSpeed > 0)) this.#reportEnd(row, leg.index);
    if (isDone) {
      this.#give(row, 0, 0, 0);
      return;
    }
    const short = detour ? 0 : this.#shortOf(leg, toX, toY);
    const aimX = toX - short * leg.ux;
    const aimY = toY - short * leg.uy;
    const aim = lengthOf(aimX, aimY) || 1;
    const stopping = this.#path.closed
      ? Infinity
      : body.paceToStop(isEnd ? distance : this.#room(distance, leg.beyond));
    // Aiming for half the reach leaves room for the coarseness of a step.
    const curving = body.paceToCurve(toX, toY, isEnd || detour ? 0 : this.#rule.reach / 2);
    this.#give(row, aimX / aim, aimY / aim, Math.min(body.speed, stopping, curving));
  }

  /** How far before its waypoint to aim at a leg, so as to merge with it; 0 if a wall is in the way of that. */
  #shortOf(leg: Leg, toX: number, toY: number): number {
    const { x, y, speed, response } = this.#body;
    const lookAhead = Math.max(this.#rule.reach, speed * Math.max(LEAST_LOOK_AHEAD, 2 * response));
    const short = Math.min(Math.max(toX * leg.ux + toY * leg.uy - lookAhead, 0), leg.length);
    return this.#context.ways.isClear(x, y, toX - short * leg.ux, toY - short * leg.uy) ? short : 0;
  }

  #reportEnd(row: number, index: number): void {
    const { state, reportWaypoint } = this.#context;
    if (state.ended.get(row) === 0) reportWaypoint(row, index, true);
    state.ended.set(row, 1);
  }

  /** A distance that it is sure to travel before the end, from `distance` before a waypoint. */
  #room(distance: number, beyond: number): number {
    const { legs } = this.#path;
    const end = legs[legs.length - 1];
    const direct = lengthOf(
      shortWay(this.#space.x, end.x - this.#body.x),
      shortWay(this.#space.y, end.y - this.#body.y),
    );
    return Math.max(direct, SURE_SHARE * (distance - this.#rule.reach + beyond));
  }

  /** Only one solid agent fits on the end. The others stop when they are in the crowd round it and get no nearer. */
  #isCrowdedOut(row: number, distance: number, isSameLeg: boolean): boolean {
    const { species, dt, turnRate } = this.#body;
    const { rows, state } = this.#context;
    if (!species.solid || rows.count() === 1) return false;
    const isFar = distance > species.radius * Math.sqrt(rows.count() / LOOSE_PACKING);
    const patience = PATIENCE + Math.PI / turnRate;
    const heldUp = state.heldUp.get(row);
    if (isSameLeg && !isFar && heldUp >= patience) return true;
    const headway = HEADWAY * Math.min(species.radius, this.#body.speed * PATIENCE);
    const isAfresh = !isSameLeg || isFar || distance < state.best.get(row) - headway;
    if (isAfresh) state.best.set(row, distance);
    state.heldUp.set(row, isAfresh ? 0 : heldUp + dt);
    return false;
  }

  #give(row: number, x: number, y: number, pace: number): void {
    this.#context.setPull(row, x, y, true, this.#rule.weight > 0 ? pace : Infinity);
  }
}

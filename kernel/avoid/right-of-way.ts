// Two who meet where they cannot pass would press on each other for ever. So one that is blocked claims the right of
// way, with a rank that comes from its id. Those in its lane with less of a claim back off until they can step aside,
// and hand its rank on to those behind them, as in PIBT (Okumura, Machida, Défago and Tamura 2019).

import { idOf } from '../core/context';
import { AvoidField, Stance } from './columns';
import { isInLane, leaveLane } from './lane';
import { approaches, gapTo, keptBy, Near, near, nearAlong, nearby } from './nearby';
import { freeShare, hasRoomAcross } from './room';
import { Walker } from './walker';

/** A rank loses 1 each time that it is handed on, and dies after this many, as it must in a ring. */
const RANK_STEP: u32 = 64;
/** Ranks stay whole numbers in an f32. */
const CLAIMS: u32 = (1 << 24) / RANK_STEP - 1;
/** In horizons: how long it must have been blocked, in a narrow place and in a wide one, where jams clear unaided. */
const NARROW_WAIT: f32 = 1;
const WIDE_WAIT: f32 = 5;
/** In horizons: how long it can be blocked in spite of its claim. */
const LAPSE: f32 = 5.5;
/** In radii: the gap to an opponent within which it makes a claim, and within which it keeps one. */
const CLAIMING_GAP: f32 = 1;
const KEEPING_GAP: f32 = 6;
/** In radii: how far ahead it looks for a place to pass. */
const LONGEST_PASSAGE: f32 = 128;
/** That is costly, so it does it once in this many looks. */
const LOOKS_APART: u32 = 4;
/** The length in horizons and the width in sums of radii of a lane that it starts to yield in, and goes on yielding in. */
const YIELDING_LENGTH: f32 = 0.3;
const YIELDING_WIDTH: f32 = 1;
const WAITING_LENGTH: f32 = 1;
const WAITING_WIDTH: f32 = 1.6;

/** A stranger ahead that wants to come the other way, or backs off for a claim; -1 if there is none. */
function opponentOf(walker: Walker, radii: f32): i32 {
  const list = nearby();
  for (let rest = list.passers; rest; rest &= rest - 1) {
    const index = ctz(rest);
    if (gapTo(index) > walker.species.radius * radii || nearAlong(index, walker.wayX, walker.wayY) <= 0) continue;
    if (list.yielding & (1 << index) || approaches(index)) return index;
  }
  return -1;
}

/** Whether there may be a place ahead that is `width` wide. There is none in a straight dead end. */
function mayPass(walker: Walker, width: f32): bool {
  const radius = walker.species.radius;
  const length = radius * LONGEST_PASSAGE;
  const free = freeShare(walker, 0, 0, walker.wayX * length, walker.wayY * length) * length;
  if (free === length || free < walker.left) return true;
  for (let along: f32 = 0; along < free; along += radius) if (hasRoomAcross(walker, along, width)) return true;
  return false;
}

function shouldClaim(walker: Walker): bool {
  const isDue = (walker.clock / walker.interval) % LOOKS_APART === 0;
  if (!isDue || walker.blocked < walker.horizon * NARROW_WAIT) return false;
  const opponent = opponentOf(walker, CLAIMING_GAP);
  if (opponent < 0) return false;
  const width = near(Near.Touch, opponent) * 2;
  const isNarrow = !hasRoomAcross(walker, 0, width + walker.species.radius);
  return isNarrow ? mayPass(walker, width) : walker.blocked >= walker.horizon * WIDE_WAIT;
}

/** Whether it claims, after a step in a stance. A claim that gets nowhere lapses, so that the other side has its turn. */
function claims(walker: Walker, stance: Stance): bool {
  const wasClaiming = stance === Stance.Claiming;
  if (wasClaiming && walker.blocked < walker.horizon * LAPSE) return opponentOf(walker, KEEPING_GAP) >= 0;
  const starts = !wasClaiming && stance !== Stance.Yielding && shouldClaim(walker);
  if (starts || wasClaiming) walker.keep(AvoidField.Blocked, 0);
  return starts;
}

function rankOf(walker: Walker): f32 {
  return f32((CLAIMS - (idOf(walker.species, walker.row) % CLAIMS)) * RANK_STEP);
}

/** Whether the walker is ahead of a neighbour and going its way, and so is no obstacle. */
function leads(walker: Walker, index: i32): bool {
  const agreement = walker.wayX * keptBy(index, AvoidField.DesiredX) + walker.wayY * keptBy(index, AvoidField.DesiredY);
  return agreement > 0 && nearAlong(index, walker.wayX, walker.wayY) < 0;
}

/** Makes a walker claim the right of way, or yield to one that has it. */
export function settleRightOfWay(walker: Walker): void {
  const stance = i32(walker.kept(AvoidField.Stance));
  const wasYielding = stance === Stance.Yielding;
  const seconds = walker.horizon * (wasYielding ? WAITING_LENGTH : YIELDING_LENGTH);
  const width = wasYielding ? WAITING_WIDTH : YIELDING_WIDTH;
  let rank: f32 = claims(walker, stance) ? rankOf(walker) : 0;
  let senior = -1;
  for (let rest = nearby().claiming | nearby().yielding; rest; rest &= rest - 1) {
    const index = ctz(rest);
    const handedOn = keptBy(index, AvoidField.Rank) - 1;
    if (handedOn <= rank || u32(handedOn) % RANK_STEP === 0) continue;
    if (!isInLane(index, 0, 0, seconds, width) || leads(walker, index)) continue;
    rank = handedOn;
    senior = index;
  }
  walker.keep(AvoidField.Rank, rank);
  if (rank > 0) walker.stance = senior < 0 ? Stance.Claiming : Stance.Yielding;
  if (senior < 0) return;
  walker.avoided |= 1 << senior;
  if (!leaveLane(walker, senior, seconds)) walker.pace = 0;
}

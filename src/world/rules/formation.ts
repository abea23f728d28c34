// Deals the slots round leaders out to escorts. The result depends on ids and positions, never on the order of rows.

import type { Point } from '../../scene/value-types.ts';
import { type Space, shortWay } from '../geometry/space.ts';
import { PointTree } from './point-tree.ts';

/** Rounds of swapping slots between newcomers. A few remove nearly all crossing paths. */
const MOST_SWAP_ROUNDS = 8;
/** In a round, each tries to swap with at most this many, or a large formation would cost the square of its size. */
const MOST_PARTNERS = 64;

export interface Leader extends Point {
  id: number;
  hx: number;
  hy: number;
  vx: number;
  vy: number;
  /** Its radius if it is solid to its escorts, or else 0. */
  bulk: number;
  /** The indices of the slots that are held. */
  held: Set<number>;
  /** The nearest place to it where an escort fits, once one has asked. */
  origin: Point | undefined;
}

/** An escort without a slot. */
export interface Newcomer extends Point {
  id: number;
  row: number;
}

export interface Seat {
  leader: Leader;
  slot: number;
}

export function slotX(leader: Leader, slot: Point): number {
  return leader.x + slot.x * leader.hx - slot.y * leader.hy;
}

export function slotY(leader: Leader, slot: Point): number {
  return leader.y + slot.x * leader.hy + slot.y * leader.hx;
}

function squaredDistance(space: Space, a: Point, b: Point): number {
  const x = shortWay(space.x, a.x - b.x);
  const y = shortWay(space.y, a.y - b.y);
  return x * x + y * y;
}

/** Each newcomer joins the nearest leader that has room, and those nearest to a leader choose first. */
function recruit(
  space: Space,
  newcomers: readonly Newcomer[],
  open: readonly Leader[],
  slots: number,
): Map<Leader, Newcomer[]> {
  const withRoom = new PointTree(space, open);
  const queue = newcomers
    .map((newcomer) => ({ newcomer, distance: squaredDistance(space, newcomer, open[withRoom.nearest(newcomer)]) }))
    .sort((a, b) => a.distance - b.distance || a.newcomer.id - b.newcomer.id);
  const recruits = new Map<Leader, Newcomer[]>();
  for (const { newcomer } of queue) {
    if (withRoom.isEmpty) break;
    const index = withRoom.nearest(newcomer);
    const leader = open[index];
    const group = recruits.get(leader) ?? [];
    recruits.set(leader, group);
    if (group.push(newcomer) + leader.held.size === slots) withRoom.remove(index);
  }
  return recruits;
}

/** Orders a group to match as many places, keeping the sum of the squared distances low. */
function match(space: Space, group: readonly Newcomer[], places: readonly Point[]): Newcomer[] {
  const standing = new PointTree(space, group);
  const order = places.map((place) => {
    const index = standing.nearest(place);
    standing.remove(index);
    return group[index];
  });
  const cost = (escort: number, place: number): number => squaredDistance(space, order[escort], places[place]);
  for (let round = 0, swapped = true; swapped && round < MOST_SWAP_ROUNDS; round++) {
    swapped = false;
    for (let a = 0; a < order.length; a++) {
      const stride = Math.ceil(a / MOST_PARTNERS) || 1;
      for (let b = (a + round) % stride; b < a; b += stride) {
        if (cost(a, b) + cost(b, a) >= cost(a, a) + cost(b, b)) continue;
        [order[a], order[b]] = [order[b], order[a]];
        swapped = true;
      }
    }
  }
  return order;
}

function earliestFree({ held }: Leader, wanted: number): number[] {
  const free: number[] = [];
  for (let slot = 0; free.length < wanted; slot++) if (!held.has(slot)) free.push(slot);
  return free;
}

/** Seats newcomers in the earliest free slots, and returns their seats by row. Nobody who has a slot is moved. */
export function deal(
  space: Space,
  newcomers: readonly Newcomer[],
  open: readonly Leader[],
  slots: readonly Point[],
): Map<number, Seat> {
  const seats = new Map<number, Seat>();
  const byId = [...open].sort((a, b) => a.id - b.id);
  for (const [leader, group] of recruit(space, newcomers, byId, slots.length)) {
    const free = earliestFree(leader, group.length);
    const places = free.map((slot) => ({ x: slotX(leader, slots[slot]), y: slotY(leader, slots[slot]) }));
    for (const [index, { row }] of match(space, group, places).entries()) seats.set(row, { leader, slot: free[index] });
  }
  return seats;
}

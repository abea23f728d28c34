// After a step: decides who has arrived and who is getting nowhere. It works on the live rows.

import { bulkOf, radiusOfBulk } from '../../geometry/bulk.ts';
import { lengthOf } from '../../geometry/space.ts';
import { Field, Journey, Touch } from '../../kernel/generated.ts';
import type { Population } from '../../store/population.ts';
import type { Store } from '../../store/store.ts';
import type { Guide } from '../guide.ts';
import type { JourneyEvent } from '../navigator.ts';
import { TOLD } from './columns.ts';
import type { Gathering, Gatherings } from './gatherings.ts';
import { Travellers } from './travellers.ts';

/** The share of its area that a resting crowd covers. Discs packed as tightly as can be cover 0.9. */
const PACKING = 0.7;
/** The same for its volume. Balls poured into a heap fill 0.64. */
const PACKING_IN_SPACE = 0.5;
/** How many times round a ring those who have stopped there would reach, side by side, before the rest press inside. */
const RING_PACKING = 1.5;
/** As a share of its speed: one that goes round the ring as fast as this is not held up, though it gets no nearer. */
const CIRCLING_SHARE = 0.2;
/** Seconds without headway after which it presses inside all the same, as it must where walls cut the ring. */
const SPREADING_SECONDS = 1.5;
/** In radii: from this far out, one that had given up on the ring tries it again. */
const FAR_FROM_RING = 12;
/** Going round others brings it no nearer for a long time, so only this share of that counts as being held up. */
const DETOUR_PATIENCE = 0.25;
/** Seconds without headway after which one that touches the resting crowd joins it, and any other is stuck. */
const JOINING_SECONDS = 0.5;
const STUCK_SECONDS = 3;
/** One that has made headway within this many seconds is getting on. */
const FLOWING_SECONDS = 2;
/** Headway is getting nearer than ever before by what this many seconds at full speed would bring. */
const HEADWAY_SECONDS = 0.04;
/** The same for one that is feeling its way round an obstacle, which comes nearer to that on some passes than others. */
const ROUNDING_HEADWAY_SECONDS = 0.4;
/** In radii: how far it can lose ground and still have to make it all up. */
const SETBACK = 2;
/** In radii and strides: one that was farther from its end before a step has not got there in it. */
const MIDWAY = 4;
/** An agent that moves at less than this share of the speed that it tries to is held up by a wall. */
const BLOCKED_SHARE = 0.1;
/** How long it takes to feel crowded, or to stop. Slow enough that the aim does not flicker. */
const CROWDING_SECONDS = 0.5;

export class Reviewer extends Travellers {
  readonly #gatherings: Gatherings;

  constructor(store: Store, guide: Guide, gatherings: Gatherings, population: Population) {
    super(store, guide, population, 'live');
    this.#gatherings = gatherings;
  }

  /** The length of the rest of a row's route. Undefined if it has none. */
  distanceLeft(row: number): number | undefined {
    const journey = this.rows.journey[row];
    if (journey === Journey.None) return undefined;
    this.load(row);
    this.guide.read(this.traveller);
    const { outcome, left } = this.traveller;
    if (outcome === 'pending' || outcome === 'none') return undefined;
    return journey >= Journey.Sealed ? 0 : left;
  }

  /** Notes at each goal who has got there, and whether anyone is getting on. */
  tallyGoals(): void {
    const rows = this.rows;
    const { table, settings } = this.population;
    const bulk = bulkOf(this.store.space, settings.radius);
    for (let row = 0; row < table.count; row++) {
      const journey = rows.journey[row];
      if (journey >= Journey.Sealed) this.#gatheringOf(row).settled += bulk;
      else if (journey === Journey.Travelling && rows.heldUp[row] < FLOWING_SECONDS)
        this.#gatheringOf(row).isFlowing = true;
    }
  }

  reviewRows(events: JourneyEvent[]): void {
    const rows = this.rows;
    const population = this.population;
    const { table } = population;
    table.isSorted = false;
    for (let row = 0; row < table.count; row++) {
      if (rows.journey[row] === Journey.Travelling || rows.journey[row] === Journey.Stalled) this.#reviewRow(row);
      const journey = rows.journey[row];
      rows.lastJourney[row] = journey;
      rows.lastGoalX[row] = rows.goalX[row];
      rows.lastGoalY[row] = rows.goalY[row];
      rows.lastGoalZ[row] = rows.goalZ[row];
      if (journey === Journey.None || journey === Journey.Travelling) continue;
      const bit = journey === Journey.Arrived ? TOLD.arrived : TOLD.stuck;
      if (rows.told[row] & bit) continue;
      rows.told[row] = (rows.told[row] & (TOLD.arrived | TOLD.stuck)) | bit;
      const event = journey === Journey.Arrived ? 'arrived' : 'stuck';
      events.push({ event, population, id: rows.id[row], slot: rows.slot[row] });
    }
  }

  #gatheringOf(row: number): Gathering {
    return this.#gatherings.at(this.rows.goalX[row], this.rows.goalY[row], this.rows.goalZ[row]);
  }

  #reviewRow(row: number): void {
    const { rows, traveller } = this;
    this.#noteHeadway(row);
    if (this.withinOf(row) > 0) this.#noteSpreading(row);
    if (this.#isMidway(row)) {
      rows.journey[row] = Journey.Travelling;
      return;
    }
    this.load(row);
    this.guide.read(traveller);
    if (this.hasReached(row) || this.#joinsCrowd(row)) this.end(row);
    else rows.journey[row] = this.#isStalled(row) ? Journey.Stalled : Journey.Travelling;
  }

  /** Most are plainly neither there nor stuck, and looking up the trip of each would take much of a step. */
  #isMidway(row: number): boolean {
    const { rows } = this;
    const { radius } = this.population.settings;
    const touch = rows.touch[row];
    if (touch === Touch.Settled || touch === Touch.Occupant || rows.heldUp[row] >= STUCK_SECONDS) return false;
    const stride = this.speedOf(row) * this.store.dt;
    return rows.left[row] - this.withinOf(row) > MIDWAY * (radius + stride);
  }

  /** It is only waiting its turn while its route is yet to be found, or while it queues with others who get on. */
  #isStalled(row: number): boolean {
    const isHeldUp = this.rows.heldUp[row] >= STUCK_SECONDS && this.traveller.outcome !== 'pending';
    return isHeldUp && (this.#isFencedOff(row) || !this.#gatheringOf(row).isFlowing);
  }

  /** Whether it is looking for a way round others who will not move, and not just for a place on its ring. */
  #isFencedOff(row: number): boolean {
    return this.avoiding('detour', row) !== 0 && this.rows.spreads[row] === 0;
  }

  #noteHeadway(row: number): void {
    const rows = this.rows;
    const { table, settings } = this.population;
    const { dt } = this.store;
    const left = rows.left[row];
    const touching = rows.touch[row] !== Touch.Nobody;
    rows.crowded[row] += ((touching ? 1 : 0) - rows.crowded[row]) * Math.min(dt / CROWDING_SECONDS, 1);
    const isRounding = this.isRounding(row);
    const headway = table.get(Field.Speed, row) * (isRounding ? ROUNDING_HEADWAY_SECONDS : HEADWAY_SECONDS);
    // After a detour, or a long push back, the old best says nothing of how it is getting on.
    // But one that is feeling its way round a wall, or round others who stand, may only be going to and fro.
    if (!isRounding && !this.#isFencedOff(row))
      rows.best[row] = Math.max(rows.best[row], left - headway - settings.radius * SETBACK);
    if (left < rows.best[row] - headway) {
      rows.best[row] = left;
      rows.heldUp[row] = 0;
    } else if (isRounding) {
      rows.heldUp[row] += dt * this.#patienceInRounding(row);
    } else if (this.#isHindered(row)) {
      rows.heldUp[row] +=
        this.avoiding('detour', row) === 0 && this.avoiding('rank', row) === 0 ? dt : dt * DETOUR_PATIENCE;
    }
  }

  /** Whether time without headway counts against it. */
  #isHindered(row: number): boolean {
    const { rows } = this;
    const { table } = this.population;
    const speed = lengthOf(table.get(Field.Vx, row), table.get(Field.Vy, row), table.get(Field.Vz, row));
    // Only near the ring does its time to find a place run out. Farther off, it may be pacing a pen.
    const seeksPlace = rows.spreads[row] !== 0 && this.avoiding('detour', row) !== 0 && !this.#isFarFromRing(row);
    if (seeksPlace && speed > this.speedOf(row) * CIRCLING_SHARE) return false;
    return rows.touch[row] !== Touch.Nobody || speed < rows.pace[row] * BLOCKED_SHARE;
  }

  #isFarFromRing(row: number): boolean {
    return this.rows.left[row] > this.withinOf(row) + this.population.settings.radius * FAR_FROM_RING;
  }

  /** The share of its time that counts as being held up, such that it has long enough to get round what is in its way. */
  #patienceInRounding(row: number): number {
    const { rows, traveller } = this;
    this.load(row);
    this.guide.read(traveller);
    const roundabout = this.guide.roundaboutOf(traveller) + Math.max(rows.left[row] - rows.best[row], 0);
    const halfTurn = Math.PI / this.population.table.get(Field.TurnRate, row);
    return roundabout > 0 ? STUCK_SECONDS / (STUCK_SECONDS + roundabout / this.speedOf(row) + halfTurn) : 1;
  }

  /** It has only so long to find a place on the ring, or it could circle a full one for ever. */
  #noteSpreading(row: number): void {
    const { rows } = this;
    const spent = this.avoiding('detour', row) === 0 ? 0 : this.store.dt;
    const seconds = this.#isFarFromRing(row) ? this.spreadingSeconds(row) : rows.spreads[row] - spent;
    rows.spreads[row] = seconds > 0 && this.#hasRoomOnRing(row) ? seconds : 0;
  }

  #hasRoomOnRing(row: number): boolean {
    const { radius } = this.population.settings;
    if (Math.abs(this.avoiding('side', row)) === 2 || this.rows.heldUp[row] >= SPREADING_SECONDS) return false;
    const taken = (2 * this.#gatheringOf(row).settled) / radius;
    return taken < 2 * Math.PI * this.withinOf(row) * RING_PACKING;
  }

  /** Arrival spreads by touch, but no farther than the crowd that has arrived could reach, or queues would stop short. */
  #joinsCrowd(row: number): boolean {
    const { rows, traveller } = this;
    const { radius } = this.population.settings;
    const touch = rows.touch[row];
    if (touch === Touch.Nobody || touch === Touch.Nearly || traveller.outcome === 'pending') return false;
    const { settled } = this.#gatheringOf(row);
    const isAmongThem = touch === Touch.Settled && settled > 0;
    const isStalled = this.#isStalled(row);
    const isNear = touch === Touch.Occupant || traveller.left - this.withinOf(row) <= (isStalled ? 4 : 2) * radius;
    if (isStalled) return isAmongThem || isNear;
    const { space } = this.store;
    const packing = space.isSpatial ? PACKING_IN_SPACE : PACKING;
    const reach = Math.max(radiusOfBulk(space, (settled + bulkOf(space, radius)) / packing), 2 * radius);
    const hasRoom = reach < this.ringOf(row) || rows.spreads[row] !== 0;
    const hasWaited = rows.heldUp[row] >= (hasRoom ? STUCK_SECONDS : JOINING_SECONDS);
    const isInside = isAmongThem && !hasRoom && traveller.left - rows.contact[row] <= reach;
    if (!isInside && !(hasWaited && (isAmongThem || isNear))) return false;
    // To stop in a door would shut the rest out.
    return traveller.isLastLeg && this.guide.canSee(traveller) && !this.guide.facesDoor(traveller, reach);
  }
}

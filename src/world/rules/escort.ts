import { type Axis, confine, inset, lengthOf, shortWay } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import type { Engine } from '../step/engine.ts';
import { GivenPull } from '../step/host-rules.ts';
import type { Encoded, Plan } from '../store/records.ts';
import { COORDINATE, wholeUpTo } from '../store/state.ts';
import type { Table } from '../store/table.ts';
import { Body } from './body.ts';
import { deal, type Leader, type Newcomer, type Seat, slotX, slotY } from './formation.ts';
import type { RuleNamed } from './named.ts';

const State = {
  /** 1 + the index of its slot; 0 if it has none. */
  Slot: 0,
  /** The id of its leader, as a u32. */
  Leader: 1,
  /** Where the slot was a step ago. */
  X: 2,
  Y: 3,
} as const;

/** Seconds. The gap to the slot shrinks by a factor of e in no less than this, which keeps corrections smooth. */
const LEAST_SETTLING = 0.25;
/** The least share of its speed at which it closes on a slot that is still, so that it gets there in finite time. */
const CREEP = 0.05;
/** An escort that its slot will catch up with in this many seconds waits for it, and does not turn round. */
const LONGEST_WAIT = 2;
/** The share of the slot's speed that it keeps while it waits. */
const WAITING_PACE = 0.25;
/** A slot that goes this many times faster than the escort can has jumped, and its motion says nothing of the next. */
const JUMP = 4;
/** Too slow to move an agent, but not 0, which would also stop it turning. */
const ON_THE_SPOT = 1e-20;
/** The sine of the angle within which it faces the same way as its leader. */
const ALIGNED = 1e-3;

class Escorts {
  readonly #rule: RuleNamed<'escort'>;
  readonly #given: GivenPull;
  readonly #engine: Engine;
  readonly #table: Table;
  readonly #leaderTables: readonly Table[];
  readonly #body: Body;
  readonly #across: Axis;
  readonly #down: Axis;

  constructor(rule: RuleNamed<'escort'>, given: GivenPull, engine: Engine, { species }: Plan, table: Table) {
    this.#rule = rule;
    this.#given = given;
    this.#engine = engine;
    this.#table = table;
    this.#leaderTables = engine.populations.filter(({ name }) => rule.of.includes(name)).map(({ table }) => table);
    this.#body = new Body(species, engine.scene.dt);
    this.#across = inset(engine.space.x, species.radius);
    this.#down = inset(engine.space.y, species.radius);
  }

  steer(first: number, end: number): void {
    if (first === end) return;
    const leaders = this.#leaders();
    const dealt = this.#deal(leaders);
    const table = this.#table;
    const { state } = this.#given;
    for (let row = first; row < end; row++) {
      const seat = dealt?.get(row);
      if (seat) {
        table.setSorted(state + State.Slot, row, seat.slot + 1);
        this.#engine.heap.words[table.sortedStart(state + State.Leader) + row] = seat.leader.id;
      }
      const leader = this.#leaderOf(row, leaders);
      if (leader) this.#hold(row, leader, seat !== undefined);
      else {
        table.setSorted(state + State.Slot, row, 0);
        this.#given.set(table, row, 0, 0, false, Infinity);
      }
    }
  }

  #word(table: Table, field: number, row: number): number {
    return this.#engine.heap.words[table.sortedStart(field) + row];
  }

  #slotOf(row: number): number {
    return this.#table.getSorted(this.#given.state + State.Slot, row) - 1;
  }

  #leaderOf(row: number, leaders: ReadonlyMap<number, Leader>): Leader | undefined {
    return this.#slotOf(row) < 0
      ? undefined
      : leaders.get(this.#word(this.#table, this.#given.state + State.Leader, row));
  }

  #leaders(): Map<number, Leader> {
    const leaders = new Map<number, Leader>();
    for (const table of this.#leaderTables) {
      for (let row = 0; row < table.count; row++) {
        const id = this.#word(table, Field.Id, row);
        leaders.set(id, {
          id,
          x: table.getSorted(Field.X, row),
          y: table.getSorted(Field.Y, row),
          hx: table.getSorted(Field.Hx, row),
          hy: table.getSorted(Field.Hy, row),
          vx: table.getSorted(Field.Vx, row),
          vy: table.getSorted(Field.Vy, row),
          held: new Set(),
        });
      }
    }
    return leaders;
  }

  /** Deals among all the escorts, however few are being steered, so that `explain` foresees the step's deal. */
  #deal(leaders: ReadonlyMap<number, Leader>): Map<number, Seat> | undefined {
    const table = this.#table;
    const { slots } = this.#rule;
    let seated = 0;
    for (let row = 0; row < table.count; row++) if (this.#leaderOf(row, leaders)) seated++;
    if (seated === table.count || seated === leaders.size * slots.length) return undefined;

    const newcomers: Newcomer[] = [];
    for (let row = 0; row < table.count; row++) {
      const leader = this.#leaderOf(row, leaders);
      if (leader) leader.held.add(this.#slotOf(row));
      else {
        const id = this.#word(table, Field.Id, row);
        newcomers.push({ id, row, x: table.getSorted(Field.X, row), y: table.getSorted(Field.Y, row) });
      }
    }
    const open = [...leaders.values()].filter(({ held }) => held.size < slots.length);
    return deal(this.#engine.space, newcomers, open, slots);
  }

  /** The slot's own motion is measured, as it takes in the leader's turning and any push or write that moved it. */
  #hold(row: number, leader: Leader, isNew: boolean): void {
    const table = this.#table;
    const body = this.#body;
    const { state } = this.#given;
    body.load(table, row);
    const slot = this.#rule.slots[this.#slotOf(row)];
    const x = Math.fround(confine(this.#across, slotX(leader, slot)));
    const y = Math.fround(confine(this.#down, slotY(leader, slot)));
    const vx = shortWay(this.#across, x - table.getSorted(state + State.X, row)) / body.dt;
    const vy = shortWay(this.#down, y - table.getSorted(state + State.Y, row)) / body.dt;
    table.setSorted(state + State.X, row, x);
    table.setSorted(state + State.Y, row, y);

    const toX = shortWay(this.#across, x - body.x);
    const toY = shortWay(this.#down, y - body.y);
    const isMeasured = !isNew && lengthOf(vx, vy) <= JUMP * body.speed;
    const slotVx = isMeasured ? vx : leader.vx;
    const slotVy = isMeasured ? vy : leader.vy;
    if (lengthOf(slotVx, slotVy) * body.dt > body.tolerance) this.#keepUp(row, toX, toY, slotVx, slotVy);
    else this.#park(row, toX, toY, leader);
  }

  /** The speed at which to close a gap. It plans on half its braking, and leaves the rest for the slot's changes. */
  #closing(gap: number): number {
    const body = this.#body;
    return Math.min(gap / Math.max(LEAST_SETTLING, body.response), body.paceToStop(gap / 2));
  }

  #keepUp(row: number, toX: number, toY: number, slotVx: number, slotVy: number): void {
    const gap = lengthOf(toX, toY);
    const gain = gap && this.#closing(gap) / gap;
    const vx = slotVx + gain * toX;
    const vy = slotVy + gain * toY;
    const slotSpeed = lengthOf(slotVx, slotVy);
    const forward = (vx * slotVx + vy * slotVy) / (slotSpeed * slotSpeed);
    const lift = gap < slotSpeed * LONGEST_WAIT ? Math.max(WAITING_PACE - forward, 0) : 0;
    const x = vx + lift * slotVx;
    const y = vy + lift * slotVy;
    this.#give(row, x, y, lengthOf(x, y));
  }

  /** Stops on a slot that is still, and then turns to face the same way as the leader. */
  #park(row: number, toX: number, toY: number, { hx, hy }: Leader): void {
    const body = this.#body;
    const gap = lengthOf(toX, toY);
    if (gap > body.tolerance) {
      const wanted = Math.max(this.#closing(gap), CREEP * body.speed);
      this.#give(row, toX, toY, Math.min(wanted, body.paceToStop(gap), body.paceToCurve(toX, toY)));
    } else {
      const isAligned = body.hx * hx + body.hy * hy > 0 && Math.abs(body.hx * hy - body.hy * hx) < ALIGNED;
      this.#give(row, hx, hy, isAligned ? 0 : ON_THE_SPOT);
    }
  }

  #give(row: number, x: number, y: number, pace: number): void {
    const length = lengthOf(x, y) || 1;
    const most = this.#rule.weight > 0 ? Math.min(pace, this.#body.speed) : Infinity;
    this.#given.set(this.#table, row, x / length, y / length, true, most);
  }
}

export function encodeEscort(rule: RuleNamed<'escort'>, plan: Plan): Encoded {
  const given = new GivenPull(plan, {
    slot: wholeUpTo(rule.slots.length),
    leader: 'u32',
    x: COORDINATE,
    y: COORDINATE,
  });
  for (const name of rule.of) plan.leads.add(name);
  let escorts: Escorts | undefined;
  plan.hosts.push((engine, { table }, first, end) => {
    escorts ??= new Escorts(rule, given, engine, plan, table);
    escorts.steer(first, end);
  });
  return given.encoded;
}

// Users' objects that move agents. The kernel steps such an agent like any other, and then its row is overwritten.

import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import { lengthOf, type Position, shortWay } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { setPosition } from '../store/glide.ts';
import { isStepped, MOTION_FIELDS, setDrift } from '../store/population.ts';
import type { Table } from '../store/table.ts';
import { fieldOf, type Handle, moveAlong, slotOf } from './agent.ts';
import { isDestroyed, readPosition } from './objects.ts';
import type { Home } from './place.ts';

/** What a snapshot keeps of a driver. */
export interface Driven {
  readonly agent: Handle;
  readonly home: Home;
  /** The time that has passed since the agent last caught up with the object. */
  seconds: number;
}

/** The user's object, as a world of one dimension reads it. `Facing` is a heading or a direction. */
export interface DrivingObject<Facing = unknown, Turn = unknown> {
  readonly object: object;
  /** The way that it faces, if it says. `name` is for a refusal. */
  readFacing(name: string): Facing | undefined;
  /** Turns the agent at once, to face that way or else as it does. */
  face(facing: Facing | undefined): void;
  /** The agent's share of the turn to face that way, or else along the offset that it has to go. It changes nothing. */
  planTurn(facing: Facing | undefined, dx: number, dy: number, dz: number, stepsLeft: number): Turn;
  writeTurn(table: Table, row: number, turn: Turn): void;
}

interface Driver extends Driven {
  readonly source: DrivingObject;
}

/** One step of a driven agent. Its x, y and z are the stride. */
export interface Move extends Required<Position> {
  readonly driver: Driver;
  readonly end: Position;
  readonly turn: unknown;
  readonly seconds: number;
}

const NO_MOVES: ReadonlyMap<Handle, Move> = new Map();

/** Where the object wants its agent, and which way facing. */
function read({ agent, home: { engine, population }, source }: Driver): { goal: Position; facing: unknown } {
  const name = `agent ${agent.id}'s driving object`;
  const { x, y, z = 0 } = readPosition(engine.store.space, name, source.object);
  const facing = source.readFacing(name);
  return { goal: engine.ground.place(population, x, y, z), facing };
}

function planMove(driver: Driver, stepsLeft: number): Move {
  const { agent, home, source } = driver;
  const { ground } = home.engine;
  const { space } = home.engine.store;
  const { goal, facing } = read(driver);
  const { x, y } = agent;
  const z = fieldOf(agent, Field.Z);
  const dx = shortWay(space.x, goal.x - x);
  const dy = shortWay(space.y, goal.y - y);
  const dz = shortWay(space.z, (goal.z ?? 0) - z);
  const end =
    stepsLeft > 1 ? ground.place(home.population, x + dx / stepsLeft, y + dy / stepsLeft, z + dz / stepsLeft) : goal;
  return {
    driver,
    x: shortWay(space.x, end.x - x),
    y: shortWay(space.y, end.y - y),
    z: shortWay(space.z, (end.z ?? 0) - z),
    end,
    turn: source.planTurn(facing, dx, dy, dz, stepsLeft),
    seconds: driver.seconds / stepsLeft,
  };
}

function speedOf(stride: number, seconds: number): number {
  return Math.min(Math.max(stride / seconds || 0, -MAX_MAGNITUDE), MAX_MAGNITUDE);
}

function place({ driver, end }: Move): void {
  const { table } = driver.home.population;
  setPosition(table, table.rowOf(slotOf(driver.agent)), end);
}

/** Has the sweep go by its stride, and not by the move that its rules made. No other phase sees this. */
function showStride({ driver: { agent, home }, x, y, z }: Move): void {
  const { table, settings, record } = home.population;
  if (!settings.solid) return;
  const { heap, dt } = home.engine.store;
  table.sort();
  const row = heap.kernel.sortedRow(record, table.rowOf(slotOf(agent)));
  table.setSorted(Field.Vx, row, x / dt);
  table.setSorted(Field.Vy, row, y / dt);
  if (table.has(Field.Vz)) table.setSorted(Field.Vz, row, z / dt);
}

function write(move: Move): void {
  const { driver, x, y, z, turn, seconds } = move;
  const { table } = driver.home.population;
  const row = table.rowOf(slotOf(driver.agent));
  const [vx, vy, vz] = [speedOf(x, seconds), speedOf(y, seconds), speedOf(z, seconds)];
  place(move);
  driver.source.writeTurn(table, row, turn);
  table.set(Field.Vx, row, vx);
  table.set(Field.Vy, row, vy);
  if (table.has(Field.Vz)) table.set(Field.Vz, row, vz);
  table.set(Field.Glide, row, 1);
  // So that it carries on at this speed when it is let go.
  if (table.has(Field.Pace)) table.set(Field.Pace, row, Math.min(lengthOf(vx, vy, vz), driver.agent.speed));
  setDrift(driver.home.population, row, vx, vy, vz);
  driver.seconds -= seconds;
}

/** No step rewrites the row of a species that stands still, so what is left in it stays. */
function clearMotion({ agent, home }: Driven): void {
  const { table } = home.population;
  const row = table.rowOf(slotOf(agent));
  for (const field of [...MOTION_FIELDS, Field.Glide]) if (table.has(field)) table.set(field, row, 0);
}

/** Tells the kernel whether other solid agents can move it. */
function markDriven({ agent, home: { engine, population } }: Driven, isDriven: boolean): void {
  if (!population.settings.solid || !agent.alive) return;
  engine.store.provide(population, [Field.Driven]);
  population.table.set(Field.Driven, population.table.rowOf(slotOf(agent)), Number(isDriven));
}

export class Drivers {
  /** Those of the step under way. */
  moves = NO_MOVES;
  readonly #drivers = new Map<Handle, Driver>();
  /**
   * Those that have lost their objects, to a snapshot or because they were destroyed. The next step hands them back
   * to their rules. Until then, `drive` takes them up where they were.
   */
  readonly #waiting = new Map<Handle, Driven>();

  get driven(): Driven[] {
    return [...this.#drivers.values(), ...this.#waiting.values()].filter(({ agent }) => agent.alive);
  }

  expect(driven: Driven): void {
    this.#waiting.set(driven.agent, driven);
  }

  drive(agent: Handle, home: Home, source: DrivingObject): () => void {
    const driver = { agent, home, source, seconds: this.#waiting.get(agent)?.seconds ?? 0 };
    const { goal, facing } = read(driver);
    if (!this.#waiting.delete(agent)) {
      for (const axis of home.engine.store.space.axes) moveAlong(agent, axis, goal[axis] as number);
      source.face(facing);
      clearMotion(driver);
    }
    markDriven(driver, true);
    this.#drivers.set(agent, driver);
    return () => {
      if (this.#drivers.get(agent) === driver) this.release(agent, source.object);
    };
  }

  release(agent: Handle, object: object): void {
    const driver = this.#drivers.get(agent);
    if (driver?.source.object !== object) return;
    driver.home.engine.checkIdle('let go of a driven agent');
    this.#drivers.delete(agent);
    markDriven(driver, false);
    if (agent.alive) clearMotion(driver);
  }

  /** Velocities come from the time that the objects really took, which is not a whole number of steps. */
  elapse(seconds: number | undefined): void {
    if (this.#drivers.size === 0) return;
    for (const driver of this.#drivers.values()) driver.seconds += seconds ?? driver.home.engine.scene.dt;
  }

  /** Forgets the time that steps failed to use. */
  dropTime(): void {
    for (const driver of this.#drivers.values()) driver.seconds = 0;
  }

  /** Reads and checks every object, and changes no agent. Each goes an equal share of its way in the steps left. */
  plan(stepsLeft: number): void {
    this.moves = NO_MOVES;
    if (this.#drivers.size === 0) return;
    const moves = new Map<Handle, Move>();
    for (const [agent, driver] of this.#drivers) {
      if (!agent.alive || isDestroyed(driver.source.object)) {
        this.#drivers.delete(agent);
        markDriven(driver, false);
        if (agent.alive) this.expect(driver);
        continue;
      }
      // A handler may have begun to drive it since time last passed.
      driver.seconds ||= stepsLeft * driver.home.engine.scene.dt;
      moves.set(agent, planMove(driver, stepsLeft));
      // A change of scene lays the columns out afresh.
      markDriven(driver, true);
    }
    this.moves = moves;
  }

  /** Puts the agents where they will end. */
  place(): void {
    if (this.moves.size === 0) return;
    for (const move of this.moves.values()) place(move);
    for (const move of this.moves.values()) showStride(move);
  }

  /** Overwrites all that the step made of them. */
  apply(): void {
    if (this.moves.size > 0) for (const move of this.moves.values()) write(move);
    if (this.#waiting.size === 0) return;
    for (const driven of this.#waiting.values())
      if (driven.agent.alive && !isStepped(driven.home.population)) clearMotion(driven);
    this.#waiting.clear();
  }
}

// Users' objects that move agents. The kernel steps such an agent like any other, and then its row is overwritten.

import { angleOf, cosine, sine, wrapAngle } from '../../math/trig.ts';
import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import type { Point } from '../../steer/index.ts';
import { shortWay } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { isStepped, setDrift } from '../store/population.ts';
import { type Handle, type Home, slotOf } from './agent.ts';
import { isDestroyed, readFacing, readPoint } from './objects.ts';

/** What a snapshot keeps of a driver. */
export interface Driven {
  readonly agent: Handle;
  readonly home: Home;
  /** The time that has passed since the agent last caught up with the object. */
  seconds: number;
}

interface Driver extends Driven {
  readonly object: Point;
  readonly offset: number;
}

/** One step of a driven agent. Its x and y are the stride. */
export interface Move extends Point {
  readonly driver: Driver;
  readonly end: Point;
  readonly heading: number;
  readonly turn: number;
  readonly seconds: number;
}

const NO_MOVES: ReadonlyMap<Handle, Move> = new Map();

/** Where the object wants its agent. One with no angle of its own gives no heading. */
function read({ agent, home, object, offset }: Driver): Point & { heading: number | undefined } {
  const name = `agent ${agent.id}'s driving object`;
  const { x, y } = readPoint(name, object);
  const angle = readFacing(name, object);
  const spot = home.engine.ground.place(home.population, x, y);
  return { x: spot.x, y: spot.y, heading: angle === undefined ? undefined : wrapAngle(angle) - offset };
}

function planMove(driver: Driver, stepsLeft: number): Move {
  const { agent, home } = driver;
  const { ground } = home.engine;
  const { space } = home.engine.store;
  const goal = read(driver);
  const dx = shortWay(space.x, goal.x - agent.x);
  const dy = shortWay(space.y, goal.y - agent.y);
  const end = stepsLeft > 1 ? ground.place(home.population, agent.x + dx / stepsLeft, agent.y + dy / stepsLeft) : goal;
  const { heading } = agent;
  const facing = goal.heading ?? (dx === 0 && dy === 0 ? heading : angleOf(dx, dy));
  const turn = wrapAngle(facing - heading) / stepsLeft;
  const x = shortWay(space.x, end.x - agent.x);
  const y = shortWay(space.y, end.y - agent.y);
  return { driver, x, y, end, heading: heading + turn, turn, seconds: driver.seconds / stepsLeft };
}

function speedOf(stride: number, seconds: number): number {
  return Math.min(Math.max(stride / seconds || 0, -MAX_MAGNITUDE), MAX_MAGNITUDE);
}

function place({ driver, end }: Move): void {
  const { table } = driver.home.population;
  const row = table.rowOf(slotOf(driver.agent));
  table.set(Field.X, row, end.x);
  table.set(Field.Y, row, end.y);
}

/** Has the sweep go by its stride, and not by the move that its rules made. No other phase sees this. */
function showStride({ driver: { agent, home }, x, y }: Move): void {
  const { table, settings, record } = home.population;
  if (!settings.solid) return;
  const { heap, dt } = home.engine.store;
  table.sort();
  const row = heap.kernel.sortedRow(record, table.rowOf(slotOf(agent)));
  table.setSorted(Field.Vx, row, x / dt);
  table.setSorted(Field.Vy, row, y / dt);
}

function write(move: Move): void {
  const { driver, x, y, heading, turn, seconds } = move;
  const { table } = driver.home.population;
  const row = table.rowOf(slotOf(driver.agent));
  const [vx, vy] = [speedOf(x, seconds), speedOf(y, seconds)];
  place(move);
  table.set(Field.Hx, row, cosine(heading));
  table.set(Field.Hy, row, sine(heading));
  table.set(Field.Vx, row, vx);
  table.set(Field.Vy, row, vy);
  table.set(Field.Turn, row, turn);
  table.set(Field.Glide, row, 1);
  // So that it carries on at this speed when it is let go.
  if (table.has(Field.Pace)) table.set(Field.Pace, row, Math.min(Math.sqrt(vx * vx + vy * vy), driver.agent.speed));
  setDrift(driver.home.population, row, vx, vy);
  driver.seconds -= seconds;
}

/** No step rewrites the row of a species that stands still, so what is left in it stays. */
function clearMotion({ agent, home }: Driven): void {
  const { table } = home.population;
  const row = table.rowOf(slotOf(agent));
  for (const field of [Field.Vx, Field.Vy, Field.Turn, Field.Glide]) table.set(field, row, 0);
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

  drive(agent: Handle, home: Home, object: Point, offset: number): () => void {
    const driver = { agent, home, object, offset, seconds: this.#waiting.get(agent)?.seconds ?? 0 };
    const { x, y, heading = agent.heading } = read(driver);
    if (!this.#waiting.delete(agent)) {
      Object.assign(agent, { x, y, heading });
      clearMotion(driver);
    }
    markDriven(driver, true);
    this.#drivers.set(agent, driver);
    return () => {
      if (this.#drivers.get(agent) === driver) this.release(agent, object);
    };
  }

  release(agent: Handle, object: object): void {
    const driver = this.#drivers.get(agent);
    if (driver?.object !== object) return;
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
      if (!agent.alive || isDestroyed(driver.object)) {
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

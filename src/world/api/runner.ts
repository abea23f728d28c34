// Takes steps, with all that happens round them: driven agents, events and sprites.

import { checkIdle } from '../checks.ts';
import type { Engine } from '../step/engine.ts';
import { Clock } from './clock.ts';
import { Drivers } from './drivers.ts';
import { Events } from './events.ts';
import { Faults } from './faults.ts';
import type { AgentRegistry } from './registry.ts';
import { Sprites } from './sprites.ts';

export class Runner {
  readonly clock: Clock;
  readonly events: Events;
  readonly drivers = new Drivers();
  readonly sprites = new Sprites();
  /** Set when the world is disposed of, which a handler may do between two steps. */
  isStopped = false;
  #engine: Engine;
  readonly #faults = new Faults();
  #isRunning = false;

  constructor(engine: Engine, registry: AgentRegistry) {
    this.#engine = engine;
    this.clock = new Clock(engine.scene.dt);
    this.events = new Events(registry);
  }

  /** Goes on with the engine that an update of the scene gave. */
  use(engine: Engine): void {
    this.#engine = engine;
    this.clock.dt = engine.scene.dt;
    this.events.prune();
  }

  step(): void {
    this.#run('step', undefined);
  }

  advance(seconds: number): number {
    return this.#run('advance', seconds);
  }

  /** With no `seconds` it takes one step. Returns how many were taken. */
  #run(call: string, seconds: number | undefined): number {
    checkIdle(this.#engine, call);
    if (this.#isRunning) throw new Error(`Cannot ${call} from an event handler: the world is already stepping.`);
    const { clock, drivers, events } = this;
    const { lag, leftover } = clock;
    const faults = this.#faults;
    faults.clear();
    const due = seconds === undefined ? clock.skip() : clock.tick(seconds);
    let taken = 0;
    this.#isRunning = true;
    drivers.elapse(seconds);
    try {
      while (taken < due && !this.isStopped) {
        const moves = drivers.plan(due - taken);
        this.#engine.step(drivers.placerOf(moves));
        taken++;
        drivers.apply(moves);
        events.deliver(moves, faults);
      }
    } catch (error) {
      // The steps not taken are dropped. With none taken, a clock that had moved would draw agents going backward.
      if (taken === 0) Object.assign(clock, { lag, leftover });
      drivers.dropTime();
      throw error;
    } finally {
      this.sprites.update(clock.lag, faults);
      this.#isRunning = false;
    }
    faults.throwFirst();
    const failure = this.#engine.pool.takeFailure();
    if (failure) throw failure;
    return taken;
  }
}

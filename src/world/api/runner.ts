// Takes steps, with all that happens round them: driven agents, events and sprites.

import type { Engine } from '../step/engine.ts';
import { type StepHooks, step } from '../step/step.ts';
import type { Handle } from './agent.ts';
import { Clock } from './clock.ts';
import { Drivers, type DrivingObject } from './drivers.ts';
import { Events } from './events.ts';
import { Faults } from './faults.ts';
import type { Home } from './place.ts';
import type { AgentRegistry } from './registry.ts';
import { type Attachment, Sprites } from './sprites.ts';

/** It holds all that a world has, until the world is disposed of. */
export class Runner implements StepHooks {
  engine!: Engine;
  readonly registry: AgentRegistry;
  readonly clock = new Clock();
  readonly events: Events;
  readonly drivers = new Drivers();
  readonly sprites = new Sprites();
  /** For each function that `on`, `attach` or `drive` has returned, the one that does its work. */
  readonly endings = new WeakMap<() => void, () => void>();
  /** Set when the world is disposed of, which a handler may do between two steps. */
  isStopped = false;
  readonly #faults = new Faults();
  #isRunning = false;

  constructor(engine: Engine, registry: AgentRegistry) {
    this.registry = registry;
    this.events = new Events(registry);
    this.use(engine);
  }

  /** Goes on with an engine that has taken the agents over. */
  use(engine: Engine): void {
    this.engine = engine;
    this.registry.moveTo(engine);
    this.events.prune();
  }

  /** Itself, for something that a user's rule may not do. */
  idle(action: string): this {
    this.engine.checkIdle(action);
    return this;
  }

  /** An object that follows an agent no longer drives it. Returns a function that lets go. */
  attach(sprite: object, attachment: Attachment): () => void {
    const letGo = this.sprites.attach(sprite, attachment, this.clock.lag);
    this.drivers.release(attachment.agent, sprite);
    return letGo;
  }

  /** The other way round. */
  drive(agent: Handle, home: Home, source: DrivingObject): () => void {
    const letGo = this.drivers.drive(agent, home, source);
    this.sprites.detach(agent, source.object);
    return letGo;
  }

  step(): void {
    this.#run('step', undefined);
  }

  advance(seconds: number): number {
    return this.#run('advance', seconds);
  }

  placeDriven(): void {
    this.drivers.place();
  }

  deliverEvents(): void {
    this.drivers.apply();
    this.events.deliver(this.drivers.moves, this.#faults);
  }

  /** With no `seconds` it takes one step. Returns how many were taken. */
  #run(call: string, seconds: number | undefined): number {
    this.engine.checkIdle(call);
    if (this.#isRunning) throw new Error(`Cannot ${call} from an event handler: the world is already stepping.`);
    const { clock, drivers } = this;
    const { lag, leftover } = clock;
    const faults = this.#faults;
    faults.clear();
    const due = seconds === undefined ? clock.skip() : clock.tick(seconds, this.engine.store.dt);
    let taken = 0;
    this.#isRunning = true;
    drivers.elapse(seconds);
    try {
      for (; taken < due && !this.isStopped; taken++) {
        drivers.plan(due - taken);
        step(this.engine, this);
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
    const failure = this.engine.store.pool.takeFailure();
    if (failure) throw failure;
    return taken;
  }
}

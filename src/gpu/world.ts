// The calls of a world on the GPU. Each checks all that it is given before it queues anything.

import { refuse, show } from '../scene/errors.ts';
import { withJson } from '../scene/freeze.ts';
import type { AnyScene, SceneFormat } from '../scene/index.ts';
import { Clock } from '../world/api/clock.ts';
import { checkSeconds } from '../world/checks.ts';
import { addAgents, fieldsOf, writeAgents } from './agents.ts';
import { reserve } from './arrange.ts';
import type { Faults } from './device.ts';
import { removeAgents } from './edits.ts';
import type { Engine } from './engine.ts';
import { includes, runsOf } from './ids.ts';
import { MAX_GPU_STEPS } from './limits.ts';
import type { Population } from './population.ts';
import { rangesOf, readSpecies } from './read.ts';
import { setScene } from './set-scene.ts';
import { planForGpu } from './subset.ts';
import { readChange, readEach, readNewAgent } from './values.ts';

/** Frames whose steps `advance` lets the device have unfinished. One more than the frame in hand keeps it busy. */
const MOST_FRAMES_BEHIND = 2;

export class World {
  readonly device: GPUDevice;
  readonly #engine: Engine;
  readonly #faults: Faults;
  readonly #format: SceneFormat;
  readonly #ownsDevice: boolean;
  readonly #clock = new Clock();
  #scene: AnyScene;
  #framesBehind = 0;

  constructor(engine: Engine, faults: Faults, format: SceneFormat, ownsDevice: boolean) {
    this.device = engine.device;
    this.#engine = engine;
    this.#faults = faults;
    this.#format = format;
    this.#ownsDevice = ownsDevice;
    this.#scene = withJson(engine.scene);
  }

  get scene(): AnyScene {
    return this.#scene;
  }

  get steps(): number {
    return this.#engine.steps;
  }

  step(count: number = 1): void {
    if (!Number.isInteger(count) || count < 0 || count > MAX_GPU_STEPS)
      refuse('The number of steps', count, `a whole number from 0 to ${MAX_GPU_STEPS} (for seconds, call advance)`);
    this.#run((engine) => engine.step(count));
    this.#clock.skip();
  }

  advance(seconds: number): number {
    checkSeconds('seconds', seconds);
    this.#faults.check();
    if (this.#framesBehind >= MOST_FRAMES_BEHIND) return 0;
    const due = this.#clock.tick(seconds, this.#scene.dt);
    if (due === 0) return 0;
    this.#run((engine) => engine.step(due));
    this.#framesBehind++;
    const caughtUp = (): void => void this.#framesBehind--;
    this.device.queue.onSubmittedWorkDone().then(caughtUp, caughtUp);
    return due;
  }

  async read(species: string): Promise<object> {
    const population = this.#population(species);
    return this.#faults.settle(this.#run((engine) => readSpecies(engine, population)));
  }

  buffers(species: string): object {
    const population = this.#population(species);
    const { velocity, ...ranges } = rangesOf(this.#engine, population);
    return { count: population.count, lag: this.#clock.lag * this.#scene.dt, ...ranges, ...velocity };
  }

  add(species: string, agents: unknown): Uint32Array {
    const population = this.#population(species);
    const added = readEach('agents', agents, 'a list of new agents, such as [{ x: 10, y: 20 }]', (agent) =>
      readNewAgent(this.#engine.space, population.region.plan, agent),
    );
    return this.#run((engine) => {
      reserve(engine, population, added.length, fieldsOf(added));
      return addAgents(engine, population, added);
    });
  }

  write(species: string, changes: unknown): void {
    const population = this.#population(species);
    const written = readEach('changes', changes, 'a list of changes, such as [{ id: 0, x: 10 }]', (change) => {
      const values = readChange(this.#engine.space, population.region.plan, change);
      const id = this.#checkId((change as { id?: unknown }).id, population);
      if (!includes(population.ids, id)) throw new Error(`Cannot write to agent ${id}: it has been removed.`);
      return [id, values] as const;
    });
    this.#run((engine) => {
      reserve(engine, population, 0, fieldsOf(written.map(([, values]) => values)));
      writeAgents(engine, population, written);
    });
  }

  remove(species: string, ids: unknown): void {
    const population = this.#population(species);
    const checked = readEach('ids', ids, 'a list of ids', (id) => this.#checkId(id, population));
    this.#run((engine) => removeAgents(engine, population, runsOf(checked)));
  }

  setScene(scene: unknown): void {
    this.#run((engine) => setScene(engine, planForGpu(scene, this.#format)));
    this.#scene = withJson(this.#engine.scene);
  }

  dispose(): void {
    this.#faults.end(new Error('This world has been disposed.'));
    this.#engine.dispose();
    if (this.#ownsDevice) this.device.destroy();
  }

  #run<Result>(action: (engine: Engine) => Result): Result {
    return this.#faults.guard(() => {
      const result = action(this.#engine);
      this.#engine.queue.submit();
      return result;
    });
  }

  #population(species: string): Population {
    this.#faults.check();
    return this.#engine.population(species);
  }

  /** It may be that of an agent that has been removed. */
  #checkId(id: unknown, population: Population): number {
    const { nextId, populations } = this.#engine;
    if (typeof id !== 'number' || !Number.isInteger(id) || id < 0 || id >= nextId)
      refuse('id', id, 'an id from add or read');
    const home = includes(population.ids, id) ? population : populations.find(({ ids }) => includes(ids, id));
    if (home && home !== population)
      throw new Error(
        `Agent ${id} is of the species ${show(home.region.plan.name)}, not ${show(population.region.plan.name)}.`,
      );
    return id;
  }
}

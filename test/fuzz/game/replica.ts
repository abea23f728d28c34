// One copy of a running game: its world, the handlers that play on it, and all that they have been told.

import type { World } from 'turnwise/world';
import { runnerOf } from '../../../src/world/api/runner-of.ts';
import { entryFor } from '../scenes.ts';

const NAP_MS = 5;
/** A worker starts within a tenth of this, unless the machine is busy. */
const MOST_NAPS = 400;
const bed = new Int32Array(new SharedArrayBuffer(4));

export class Replica {
  world: World;
  /** The events of the last step. */
  events: unknown[][] = [];
  /** How many parts of steps other threads have done. */
  #sharedParts = 0;
  #watched: object | undefined;

  constructor(scene, threads: number) {
    this.world = entryFor(scene).createWorld(scene, { threads });
    this.#listen();
  }

  restore(bytes: Uint8Array, threads: number): void {
    const { restoreWorld } = entryFor(this.world.scene);
    this.world.dispose();
    this.world = restoreWorld(bytes, { threads });
    this.#listen();
  }

  /** Returns how many parts of it other threads did. */
  step(): number {
    const before = this.#sharedParts;
    this.events = [];
    if (this.world.threads > 1) this.#watchThreads();
    this.world.step();
    return this.#sharedParts - before;
  }

  /** Counts the parts that this thread is not given, and holds it back until a worker has taken one. */
  #watchThreads(): void {
    const { pool, heap } = runnerOf(this.world).engine.store;
    if (pool === this.#watched) return;
    this.#watched = pool;
    const [{ kernel }, run, before] = [heap, pool.run.bind(pool), this.#sharedParts];
    let naps = 0;
    const runTask = (task, species, pass, part, parts) => {
      if (parts > 1) this.#sharedParts--;
      return kernel.runTask(task, species, pass, part, parts);
    };
    Object.assign(heap, { kernel: { ...kernel, runTask } });
    pool.run = (task, species, parts, pass) => {
      if (parts > 1 && this.#sharedParts === before && naps++ < MOST_NAPS) Atomics.wait(bed, 0, 0, NAP_MS);
      if (parts > 1) this.#sharedParts += parts;
      return run(task, species, parts, pass);
    };
  }

  /** The handlers change the world, so that an event that is lost or late also shows in all that follows. */
  #listen(): void {
    const { world } = this;
    const hear = (event, species, act = (..._) => {}) =>
      world.on(event, ...(species as [string]), (...told) => {
        this.events.push([event, ...told.map((each) => each.id ?? JSON.stringify(each))]);
        act(...told);
      });
    for (const name of ['hero', 'unit', 'brute']) for (const event of ['arrived', 'stuck']) hear(event, [name]);
    for (const name of ['hero', 'brute', 'wing', 'spark']) hear('hit', [name]);
    hear('hit', ['unit'], (unit) => unit.traits.alarm++);
    hear('waypoint', ['unit']);
    hear('touch', ['unit', 'hero'], (unit) => Object.assign(unit, { mode: 'flee' }));
    hear('touch', ['spark', 'unit'], ({ vx, vy, vz }, unit) =>
      unit.push({ x: vx / 20, y: vy / 20, ...(vz !== undefined && { z: vz / 20 }) }, 0.2),
    );
  }
}

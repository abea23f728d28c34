// A scene on a device: its buffers, its compiled kernels, and the step.

import type { Steering } from '../emit/wgsl/steer.ts';
import { refuseUnknown } from '../scene/errors.ts';
import type { AnyScene, Dimensions } from '../scene/index.ts';
import { MAX_SPECIES } from '../scene/limits.ts';
import { type Space, spaceOf } from '../world/geometry/space.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import { budgetOf } from './budget.ts';
import { Usage } from './flags.ts';
import { type Kernels, kernelsOf } from './kernels.ts';
import { type Layout, layOut } from './layout.ts';
import type { Population } from './population.ts';
import { Queue, type Task } from './queue.ts';
import { speciesRecord, worldRecord } from './records.ts';
import { SPECIES, WORLD } from './shaders/records.ts';
import { steerKernel } from './shaders/steer.ts';
import { sorter } from './sorter.ts';
import { asNext, Storage } from './storage.ts';

/** One species' shader with its buffers. */
interface BoundSteering {
  readonly code: string;
  readonly task: Task;
  readonly numbers: GPUBuffer;
}

export class Engine {
  readonly device: GPUDevice;
  readonly dimensions: Dimensions;
  readonly queue: Queue;
  readonly kernels: Kernels;
  /** `crushed` is set once a search has had to sample. */
  readonly records: Readonly<Record<'world' | 'species' | 'crushed', GPUBuffer>>;
  scene: AnyScene;
  space: Space;
  layout: Layout;
  storage: Storage;
  populations: readonly Population[] = [];
  steps = 0;
  /** Seconds: the time that has passed, less steps × dt. It is 0 until dt is changed. */
  timeOffset = 0;
  nextId = 0;
  /** Fills the sorted rows from the live ones. */
  sort!: () => void;
  /** Each species' rules, as they were emitted for the scene. */
  steerings: readonly Steering[] = [];
  /** Whether a read has said that a search had to sample. */
  hasWarned = false;
  #bound: readonly BoundSteering[] = [];
  #boundTo: Storage | undefined;
  #move!: Task;

  /** It has none of the scene's species until `setScene` gives it them. */
  constructor(device: GPUDevice, dimensions: Dimensions, scene: AnyScene) {
    const make = (label: string, size: number, usage: number): GPUBuffer =>
      device.createBuffer({ label, size, usage: usage | Usage.CopyTo });
    this.device = device;
    this.dimensions = dimensions;
    this.queue = new Queue(device);
    this.kernels = kernelsOf(dimensions);
    this.records = {
      world: make('world', WORLD.bytes, Usage.Uniform),
      species: make('species', MAX_SPECIES * SPECIES.bytes, Usage.Storage),
      crushed: make('crushed', WORD_BYTES, Usage.Storage | Usage.CopyFrom),
    };
    this.scene = { ...scene, species: {} };
    this.space = spaceOf(scene);
    this.layout = layOut(dimensions, [], []);
    this.storage = new Storage(device, this.layout);
  }

  find(species: string): Population | undefined {
    return this.populations.find(({ region }) => region.plan.name === species);
  }

  population(species: string): Population {
    return this.find(species) ?? refuseUnknown('species', species, Object.keys(this.scene.species));
  }

  /** Binds the kernels, after a change of the scene or of the storage. New numbers alone are only written. */
  bind(): void {
    const { device, queue, records, storage, dimensions } = this;
    const buffers = { ...records, ...storage.sorted, ...asNext(storage.live), cellStarts: storage.cells };
    const hasMoved = this.#boundTo !== storage;
    const before = this.#bound;
    this.#bound = this.steerings.map(({ code, numbers: { byteLength: size } }, kind) => {
      if (!hasMoved && before[kind].code === code) return before[kind];
      const numbers = device.createBuffer({ label: 'numbers', size, usage: Usage.Uniform | Usage.CopyTo });
      return { code, numbers, task: queue.bind(steerKernel(dimensions, code), { ...buffers, numbers }) };
    });
    for (const old of before) if (!this.#bound.includes(old)) old.numbers.destroy();
    for (const [kind, { numbers }] of this.#bound.entries()) queue.write(numbers, 0, this.steerings[kind].numbers);
    queue.write(records.world, 0, WORLD.pack([worldRecord(this.scene, this.space)]));
    if (!hasMoved) return;
    this.#move = queue.bind(this.kernels.move, buffers);
    this.sort = sorter(queue, this.kernels, records, storage, this.layout.rows);
    this.#boundTo = storage;
  }

  /** Tells the shaders of the species as they are now. The next sort will find so many of each `leaving`. */
  writeSpecies(leaving: ReadonlyMap<Population, number> = new Map()): void {
    const searches = this.populations.flatMap(({ kind, count }) =>
      this.steerings[kind].searches.map((search) => ({ ...search, searchers: count })),
    );
    let slots = 0;
    const records = this.populations.map((population) => {
      const record = speciesRecord(population, slots, searches, this.space, this.scene.dt);
      slots += population.count - (leaving.get(population) ?? 0);
      return record;
    });
    this.queue.write(this.records.species, 0, SPECIES.pack(records));
  }

  step(count: number): void {
    const { queue, populations } = this;
    const budgets = populations.map((population) =>
      budgetOf(population.count, this.steerings[population.kind].searches, (name) => this.population(name).count),
    );
    for (const end = this.steps + count; this.steps < end; this.steps++) {
      const moment = { steps: this.steps, time: this.steps * this.scene.dt + this.timeOffset };
      this.sort();
      for (const { kind, region, count } of populations) {
        const { mostCandidates, workOfRow } = budgets[kind];
        const job = { ...moment, kind, mostCandidates, first: region.firstRow, end: region.firstRow + count };
        queue.dispatchInSlices('steer', this.#bound[kind].task, job, workOfRow);
      }
      queue.dispatch('move', this.#move, { ...moment, first: 0, end: this.layout.rows });
    }
  }

  dispose(): void {
    for (const buffer of [...Object.values(this.records), ...this.#bound.map(({ numbers }) => numbers)])
      buffer.destroy();
    this.storage.dispose();
    this.queue.dispose();
  }
}

// One world's state in kernel memory, and the phases of its step.

import { errorAt, refuse } from '../../scene/errors.ts';
import type { ResolvedScene } from '../../scene/index.ts';
import { MAX_AGENTS, MAX_WORLD_MEGABYTES } from '../../scene/limits.ts';
import { pathTo } from '../../scene/read.ts';
import { type Space, spaceOf } from '../geometry/space.ts';
import { Edges, Task, WorldRecord } from '../kernel/generated.ts';
import { Heap, type Resize } from '../kernel/heap.ts';
import { Journeys } from '../nav/journeys.ts';
import type { UserRules } from '../rules/custom.ts';
import { Obstacles } from '../store/obstacles.ts';
import { isStepped, layOut, type Population, startSpeedOf } from '../store/population.ts';
import type { Use } from '../store/table.ts';
import { WorkerPool } from '../store/threads/worker-pool.ts';
import { Workspace } from '../store/workspace.ts';
import type { Agent } from '../types.ts';
import { separate } from './separate.ts';

const EDGES = { wrap: Edges.Wrap, wall: Edges.Wall, open: Edges.Open };
const WORD_RANGE = 0x1_0000_0000;
/** Ids are u32, and the kernel keeps the last value to mean nobody. */
export const MAX_ID = WORD_RANGE - 2;
/** Tells the kernel to scatter over the whole world. */
const EVERYWHERE = { x: 0, y: 0, radius: -1 };
const TALLY_BYTES = 8;
const NO_COLUMNS: ReadonlyMap<number, Use> = new Map();

/** A species, the capacity that it is to have, and the columns that it is to gain. */
type Growth = [population: Population, capacity: number, columns: ReadonlyMap<number, Use>];

/** Blames the species that asks for most. */
function refuseMemory(growths: readonly Growth[], megabytes: number): never {
  const sizeOf = ([{ table }, capacity]: Growth): number => capacity * table.columnCount;
  const [{ name }, capacity] = growths.reduce((most, growth) => (sizeOf(growth) > sizeOf(most) ? growth : most));
  const path = pathTo('species', name);
  const problem = `Room for ${capacity} agents of ${path} brings the memory to ${megabytes} MB`;
  const remedy = 'Use fewer agents, or fewer rules that keep a state or a memory.';
  throw errorAt(path, `${problem}; a world can have at most ${MAX_WORLD_MEGABYTES} MB. ${remedy}`);
}

export class Engine {
  /** `setScene` may swap in one that differs only in its obstacles and its numbers of agents. */
  scene: ResolvedScene;
  readonly heap: Heap;
  readonly pool: WorkerPool;
  readonly space: Space;
  readonly populations: readonly Population[];
  readonly workspace: Workspace;
  readonly journeys: Journeys;
  readonly obstacles: Obstacles;
  nextId = 0;
  /** Seconds: the time that has passed, less steps × dt. It is 0 until dt is changed. */
  timeOffset = 0;
  /** Whether rules are being worked out in TypeScript. A user's rule must not change the world that they read. */
  isThinking = false;
  userRules: UserRules = new Map();
  /** Gives an agent's handle. The world that owns the engine sets it. */
  handleOf!: (population: Population, id: number, slot: number) => Agent;
  #steps = 0;
  readonly #world: number;
  /** One for each worker thread. */
  readonly #workerSpaces: readonly Workspace[];
  readonly #solids: readonly Population[];

  /** It starts with no agents, no obstacles and no workers. */
  constructor(scene: ResolvedScene, threads: number) {
    const heap = new Heap(threads > 1);
    this.heap = heap;
    this.pool = new WorkerPool(heap);
    this.scene = scene;
    this.space = spaceOf(scene);
    this.populations = layOut(heap, this.pool, scene, this.space);
    this.#solids = this.populations.filter(({ settings }) => settings.solid);
    const results = Math.max(0, ...this.populations.map(({ plan }) => plan.results));
    [this.workspace, ...this.#workerSpaces] = Array.from({ length: threads }, () => new Workspace(heap, results));
    this.journeys = new Journeys(this);
    this.obstacles = new Obstacles(this, heap);
    this.#world = this.#writeWorld();
    heap.kernel.attach(this.#world, this.workspace.record);
    // Refuses a start that cannot fit before any species has taken its part.
    this.#sizesFor(
      this.populations.map((each) => [each, each.settings.count + each.settings.agents.length, each.columns]),
    );
    this.#grow(...this.populations.map((each): Growth => [each, 0, each.columns]));
  }

  get steps(): number {
    return this.#steps;
  }

  set steps(steps: number) {
    this.#steps = steps;
    this.heap.words[(this.#world + WorldRecord.offsets.steps) >>> 2] = steps;
  }

  /** Does nothing the second time. */
  startWorkers(): void {
    this.pool.start(
      this.#world,
      this.#workerSpaces.map(({ record }) => record),
    );
  }

  /** `afterMove` may put agents elsewhere before solid ones are pushed apart. */
  step(afterMove?: () => void): void {
    this.sort();
    this.#think();
    this.#steerAndMove();
    afterMove?.();
    separate(this.pool, this.#solids);
    this.journeys.review();
    this.steps++;
  }

  /** Brings every grid up to date. It leaves the live rows as they are, so it is no change to the world. */
  sort(): void {
    for (let index = 0; index < this.populations.length; index++) this.populations[index].table.sort();
  }

  /** Calls `read` while one sorted row is as the coming step will have it, and then puts the row back. */
  preview<Result>(population: Population, row: number, read: () => Result): Result {
    const restore = population.table.keepSorted(row);
    try {
      this.#thinkFor(population, row, row + 1);
      return read();
    } finally {
      restore();
    }
  }

  /** Adds a row of usual values, and returns its slot. Its id is `nextId` as it was. */
  append(population: Population): number {
    const { table } = population;
    const total = this.populations.reduce((sum, each) => sum + each.table.count, 0);
    if (total >= MAX_AGENTS) refuse('The number of agents', total + 1, `at most ${MAX_AGENTS}`);
    if (this.nextId > MAX_ID) refuse('The number of agents ever added', this.nextId + 1, `at most ${MAX_ID + 1}`);
    if (table.count === table.capacity) this.#grow([population, table.nextCapacity, NO_COLUMNS]);
    return table.append(this.nextId++);
  }

  makeRoom(population: Population, agents: number): void {
    if (agents > population.table.capacity) this.#grow([population, agents, NO_COLUMNS]);
  }

  /** Adds agents at random places in the species' start, with random headings. Their ids run on from `nextId`. */
  scatter(population: Population, count: number): void {
    const { record, table, settings } = population;
    const first = table.count;
    this.makeRoom(population, first + count);
    while (table.count < first + count) table.append(this.nextId++);
    const { x, y, radius } = settings.start ?? EVERYWHERE;
    this.heap.kernel.scatter(record, first, x, y, radius, startSpeedOf(population, settings.speed));
    if (this.obstacles.terrain.obstacles.length > 0) this.obstacles.placeRows(population, first);
  }

  /** Makes sure that a species has these columns, which cost nothing until an agent needs a value of its own. */
  provide(population: Population, fields: readonly number[]): void {
    const { table } = population;
    if (fields.every((field) => table.has(field))) return;
    const missing = fields.filter((field) => !table.has(field));
    this.#grow([population, table.capacity, new Map(missing.map((field) => [field, 'carried']))]);
  }

  resize(changes: readonly Resize[]): void {
    this.heap.resize(changes);
    this.journeys.dropViews();
    // Scratch blocks are not kept when they move.
    this.#forgetSorts();
  }

  #forgetSorts(): void {
    for (const { table } of this.populations) table.isSorted = false;
  }

  #think(): void {
    try {
      for (let index = 0; index < this.populations.length; index++) {
        this.#thinkFor(this.populations[index], 0, this.populations[index].table.count);
      }
    } catch (error) {
      // Sorting afresh wipes out what the rules have written so far.
      this.#forgetSorts();
      throw error;
    }
  }

  #thinkFor(population: Population, first: number, end: number): void {
    const { hosts } = population.plan;
    this.isThinking = true;
    try {
      for (let index = 0; index < hosts.length; index++) hosts[index](this, population, first, end);
    } finally {
      this.isThinking = false;
    }
  }

  #steerAndMove(): void {
    for (let index = 0; index < this.populations.length; index++) {
      if (!isStepped(this.populations[index])) continue;
      const { record, table } = this.populations[index];
      this.pool.run(Task.Step, record, this.pool.partsFor(table.count));
      table.stepped();
    }
  }

  /** One resize for all of them, since each costs as much as the world has columns. */
  #grow(...growths: Growth[]): void {
    this.resize(this.#sizesFor(growths));
    for (const [{ table }, capacity, columns] of growths) table.grown(capacity, columns);
  }

  /** Refuses sizes that are too much for one world. */
  #sizesFor(growths: readonly Growth[]): Resize[] {
    const more = growths.reduce((sum, [{ table }, capacity]) => sum + capacity - table.capacity, 0);
    const agents = this.populations.reduce((sum, { table }) => sum + table.capacity, more);
    // The main thread lists for explain and for queries, whatever the rules are.
    const lists = this.populations.some(({ plan }) => plan.lists);
    const sizes = [
      ...growths.flatMap(([{ table }, capacity, columns]) => table.sizesFor(capacity, columns)),
      ...this.workspace.sizesFor(agents, true),
      ...this.#workerSpaces.flatMap((space) => space.sizesFor(agents, lists)),
    ];
    const megabytes = Math.ceil(this.heap.bytesAfter(sizes) / 1e6);
    if (megabytes > MAX_WORLD_MEGABYTES) refuseMemory(growths, megabytes);
    return sizes;
  }

  #writeWorld(): number {
    const { width, height, edges, dt, seed } = this.scene;
    const { x, y } = this.space;
    return this.heap.record(WorldRecord, {
      ...{ width, height, dt, edges: EDGES[edges] },
      ...{ periodX: x.period, inversePeriodX: x.period && 1 / x.period, minX: x.least, maxX: x.most },
      ...{ periodY: y.period, inversePeriodY: y.period && 1 / y.period, minY: y.least, maxY: y.most },
      seedLow: seed >>> 0,
      seedHigh: Math.floor(seed / WORD_RANGE),
      wallGrid: this.obstacles.record,
      solids: this.heap.list(this.#solids.map(({ record }) => record)),
      tallies: this.heap.reserve((this.#workerSpaces.length + 1) * TALLY_BYTES),
      solidCount: this.#solids.length,
    });
  }
}

// One world's agents in kernel memory, and the room that they take.

import { planScene, type Use } from '../../plan/index.ts';
import { errorAt, refuse } from '../../scene/errors.ts';
import type { AnyScene, SceneFormat } from '../../scene/index.ts';
import { MAX_AGENTS, MAX_WORLD_MEGABYTES } from '../../scene/limits.ts';
import { pathTo } from '../../scene/read.ts';
import { type Space, spaceOf } from '../geometry/space.ts';
import {
  POSE_BATCH,
  SolidTreeRecord,
  SpeciesRecord,
  TileGridRecord,
  WallGridRecord,
  WorldRecord,
} from '../kernel/generated.ts';
import { Heap, type Resize } from '../kernel/heap.ts';
import type { KernelBinary } from '../kernel/load.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import { Layers } from './layers.ts';
import { layOut, type OwnFields, ownFieldsIn, type Population } from './population.ts';
import { type SetParams, writeRoutines } from './routines.ts';
import { MAX_ID, worldSettings } from './settings.ts';
import { type PathParties, pathPartiesOf, writeSolids } from './solids.ts';
import { threadsOn } from './threads/host.ts';
import { WorkerPool } from './threads/worker-pool.ts';
import { Workspace } from './workspace.ts';

const TALLY_BYTES = 8;
const NO_COLUMNS: ReadonlyMap<number, Use> = new Map();

/** What a store needs to know of its dimension, besides the scene. */
export interface StoreDimension {
  readonly format: SceneFormat;
  readonly kernel: KernelBinary;
  /** How many arrays the kernel's `poseRows` fills. */
  readonly poseParts: number;
  /** Writes the records that only this dimension's kernel reads. */
  writeRecords?(heap: Heap, scene: AnyScene, populations: readonly Population[]): void;
}

/** A species, the capacity that it is to have, and the columns that it is to gain. */
type Growth = [population: Population, capacity: number, columns: ReadonlyMap<number, Use>];

/** Blames the species that asks for most. */
function refuseMemory(growths: readonly Growth[], megabytes: number): never {
  const sizeOf = ([{ plan }, capacity]: Growth): number => capacity * plan.columns.length;
  const [{ name }, capacity] = growths.reduce((most, growth) => (sizeOf(growth) > sizeOf(most) ? growth : most));
  const path = pathTo('species', name);
  const problem = `Room for ${capacity} agents of ${path} brings the memory to ${megabytes} MB`;
  const remedy = 'Use fewer agents, or fewer rules that keep a state or a memory.';
  throw errorAt(path, `${problem}; a world can have at most ${MAX_WORLD_MEGABYTES} MB. ${remedy}`);
}

/** What a species needs for the agents that the scene starts with. */
function startOf(population: Population): Growth {
  const { settings, plan } = population;
  const columns = new Map<number, Use>();
  for (const { field, use } of plan.columns) if (use) columns.set(field, use);
  return [population, settings.count + settings.agents.length, columns];
}

export class Store {
  readonly heap: Heap;
  readonly pool: WorkerPool;
  readonly space: Space;
  readonly ownFields: OwnFields;
  /** Seconds. */
  readonly dt: number;
  readonly populations: readonly Population[];
  readonly solids: readonly Population[];
  readonly pathParties: PathParties;
  /** This thread's. */
  readonly workspace: Workspace;
  readonly layers: Layers;
  /** The addresses of the WallGrid record, or in 3D the SolidTree, and of the TileGrid. */
  readonly wallGrid: number;
  readonly tileGrid: number;
  /** The address of the arrays that the kernel's `poseRows` fills. */
  readonly poseBatch: number;
  readonly setParams: SetParams;
  nextId = 0;
  /** How often the columns have moved. A view of one holds only while this stays the same. */
  resizes = 0;
  #steps = 0;
  #timeOffset = 0;
  readonly #world: number;
  /** One for each worker thread. */
  readonly #workerSpaces: readonly Workspace[];

  /** It starts with no agents and no workers. */
  constructor(dimension: StoreDimension, scene: AnyScene, wantedThreads: number) {
    const heap = new Heap(dimension.kernel, wantedThreads > 1);
    const threads = threadsOn(heap, wantedThreads);
    this.heap = heap;
    this.pool = new WorkerPool(heap);
    this.space = spaceOf(scene);
    this.ownFields = ownFieldsIn(this.space);
    this.dt = scene.dt;
    this.populations = layOut(heap, this.pool, planScene(scene, dimension.format), this.space, scene.dt);
    this.setParams = writeRoutines(heap, this.populations);
    this.solids = this.populations.filter(({ settings }) => settings.solid);
    const workspaces = Array.from({ length: threads }, () => new Workspace(heap, this.populations));
    [this.workspace, ...this.#workerSpaces] = workspaces;
    this.layers = new Layers(Object.values(scene.species));
    for (const { record, settings } of this.populations)
      heap.write(SpeciesRecord, record, { solidLayers: this.layers.solidTo(settings) });
    this.pathParties = pathPartiesOf(this.solids);
    writeSolids(heap, this.solids, this.pathParties);
    dimension.writeRecords?.(heap, scene, this.populations);
    this.wallGrid = this.space.isSpatial ? heap.record(SolidTreeRecord) : heap.record(WallGridRecord);
    this.tileGrid = heap.record(TileGridRecord);
    this.poseBatch = heap.reserve(dimension.poseParts * POSE_BATCH * WORD_BYTES);
    this.#world = this.#writeWorld(scene);
    heap.kernel.attach(this.#world, this.workspace.record);
    const starts = this.populations.map(startOf);
    // Refuses a start that cannot fit before any species has taken its part.
    this.#sizesFor(starts);
    this.#grow(...starts.map(([population, , columns]): Growth => [population, 0, columns]));
  }

  get steps(): number {
    return this.#steps;
  }

  set steps(steps: number) {
    this.#steps = steps;
    this.heap.words[(this.#world + WorldRecord.offsets.steps) >>> 2] = steps;
    this.#writeTime();
  }

  /** Seconds: the time that has passed, less steps × dt. It is 0 until dt is changed. */
  get timeOffset(): number {
    return this.#timeOffset;
  }

  set timeOffset(seconds: number) {
    this.#timeOffset = seconds;
    this.#writeTime();
  }

  /** Seconds since the world began. */
  get time(): number {
    return this.#steps * this.dt + this.#timeOffset;
  }

  find(species: string): Population | undefined {
    return this.populations.find(({ name }) => name === species);
  }

  /** Does nothing the second time. */
  startWorkers(): void {
    const workspaces = this.#workerSpaces.map(({ record }) => record);
    this.pool.start(this.#world, workspaces);
  }

  /** Makes the next sort start afresh from the live rows, which wipes out whatever was written to the sorted ones. */
  forgetSorts(): void {
    for (const { table } of this.populations) table.isSorted = false;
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

  /** Makes sure that a species has these columns, which cost nothing until an agent needs a value of its own. */
  provide(population: Population, fields: readonly number[]): void {
    const { table } = population;
    if (fields.every((field) => table.has(field))) return;
    const missing = fields.filter((field) => !table.has(field));
    this.#grow([population, table.capacity, new Map(missing.map((field) => [field, 'carried']))]);
  }

  /** Whether steps note the wall that each agent of a species meets, in its table's `hits`. */
  noteHits({ table, record }: Population, isWanted: boolean): void {
    if (isWanted && table.hits.bytes === 0) this.resize([table.hitsFor(table.capacity)]);
    this.heap.write(SpeciesRecord, record, { notesHits: isWanted });
  }

  resize(changes: readonly Resize[]): void {
    this.heap.resize(changes);
    this.resizes++;
    // Scratch blocks are not kept when they move.
    this.forgetSorts();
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
    const lists = this.populations.some(({ plan }) => plan.listsNeighbours);
    const listers = lists ? [this.workspace, ...this.#workerSpaces] : [this.workspace];
    const sizes = [
      ...growths.flatMap(([{ table }, capacity, columns]) => table.sizesFor(capacity, columns)),
      ...listers.flatMap((space) => growths.flatMap(([each, capacity]) => space.lookupSizesFor(each, capacity))),
      ...this.workspace.sizesFor(agents, true),
      ...this.#workerSpaces.flatMap((space) => space.sizesFor(agents, lists)),
    ];
    const megabytes = Math.ceil(this.heap.bytesAfter(sizes) / 1e6);
    if (megabytes > MAX_WORLD_MEGABYTES) refuseMemory(growths, megabytes);
    return sizes;
  }

  #writeTime(): void {
    this.heap.floats[(this.#world + WorldRecord.offsets.time) >>> 2] = this.time;
  }

  #writeWorld(scene: AnyScene): number {
    const { x, y, z } = this.space;
    return this.heap.record(WorldRecord, {
      ...{ width: x.size, height: y.size, depth: z.size, ...worldSettings(scene) },
      ...{ periodX: x.period, inversePeriodX: x.period && 1 / x.period, minX: x.least, maxX: x.most },
      ...{ periodY: y.period, inversePeriodY: y.period && 1 / y.period, minY: y.least, maxY: y.most },
      ...{ periodZ: z.period, inversePeriodZ: z.period && 1 / z.period, minZ: z.least, maxZ: z.most },
      wallGrid: this.wallGrid,
      tileGrid: this.tileGrid,
      tallies: this.heap.reserve((this.#workerSpaces.length + 1) * TALLY_BYTES),
    });
  }
}

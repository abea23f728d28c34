import { LANES, LookupRecord, TRACES, WorkspaceRecord } from '../kernel/generated.ts';
import type { Block, Heap, Resize } from '../kernel/heap.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import type { Population } from './population.ts';

/** A run is a first row and an end row, a row of cells gives at most two, and the kernel writes one past the last. */
const RUN_BYTES = 2 * WORD_BYTES;
const RUNS_PER_ROW = 2;

/** The blocks of a Lookup record: see kernel/sense/lookup.ts. */
type Lookup = Readonly<Record<'rows' | 'boxes' | 'ids', Block>>;

/** The scratch memory that one thread steers in. */
export class Workspace {
  readonly record: number;
  /** The list of Neighbour records that the kernel's last query left. */
  readonly neighbours: Block;
  readonly neighbourBytes: number;
  /** What the last group's rules and passes worked out. See src/emit/results.ts. */
  readonly results: Block;
  /** The Sighting records of the neighbours that were last described. */
  readonly items: Block;
  readonly #heap: Heap;
  readonly #fixed: Resize[];
  readonly #runs: Block;
  readonly #lookups = new Map<Population, Lookup>();

  constructor(heap: Heap, populations: readonly Population[]) {
    const results = Math.max(0, ...populations.map((population) => population.results.bytes));
    this.#heap = heap;
    const lookups = heap.list(populations.map((population) => this.#addLookup(population)));
    this.record = heap.record(WorkspaceRecord, { lookups });
    const block = (field: keyof typeof WorkspaceRecord.offsets): Block =>
      heap.block(this.record + WorkspaceRecord.offsets[field], false);
    this.results = block('results');
    this.items = block('items');
    this.#fixed = [
      [block('scratch'), heap.kernel.scratchBytes()],
      [block('stash'), heap.kernel.stashBytes()],
      [this.results, results],
      [block('candidates'), heap.kernel.candidateBytes()],
      [this.items, heap.kernel.itemBytes()],
    ];
    this.#runs = block('runs');
    this.neighbours = block('neighbours');
    this.neighbourBytes = heap.kernel.neighbourBytes();
  }

  /** The block sizes for a world with room for so many agents in all. `lists` is whether this thread lists any. */
  sizesFor(agents: number, lists: boolean): Resize[] {
    const runs = this.#heap.kernel.mostGridRows(agents) * RUNS_PER_ROW + 1;
    return [
      ...this.#fixed,
      [this.#runs, runs * RUN_BYTES],
      [this.neighbours, lists ? (agents + TRACES + 1) * this.neighbourBytes : 0],
    ];
  }

  /** The block sizes for searching one species with room for so many agents, on a thread that lists them. */
  lookupSizesFor(population: Population, capacity: number): Resize[] {
    const { kernel } = this.#heap;
    const { rows, boxes, ids } = this.#lookups.get(population) as Lookup;
    return [
      [rows, (capacity + LANES) * WORD_BYTES],
      [boxes, kernel.treeBytes(capacity)],
      [ids, population.plan.isSoughtById ? kernel.idTableBytes(capacity) : 0],
    ];
  }

  /** Returns the address of its record. */
  #addLookup(population: Population): number {
    const record = this.#heap.record(LookupRecord);
    const block = (field: keyof Lookup): Block => this.#heap.block(record + LookupRecord.offsets[field], false);
    this.#lookups.set(population, { rows: block('rows'), boxes: block('boxes'), ids: block('ids') });
    return record;
  }
}

import type { SpeciesPlan, Use } from '../../plan/index.ts';
import { ColumnRecord, Field, GridRecord, HitRecord, SPARE_ROWS, SpeciesRecord, Task } from '../kernel/generated.ts';
import type { Block, Heap, Resize } from '../kernel/heap.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import { GlidingAxes } from './gliding-axes.ts';
import { Impacts } from './impacts.ts';
import { sortSpecies } from './sort.ts';
import type { WorkerPool } from './threads/worker-pool.ts';

interface Column {
  readonly record: number;
  readonly live: Block;
  readonly sorted: Block;
  use: Use | undefined;
  /** The value of an agent that has not been given one. */
  readonly usual: number;
}

type SortedColumn = { get(row: number): number; set(row: number, value: number): void };

/** Growth is slow enough to keep the spare room small, and geometric so that adding costs a constant on average. */
const GROWTH = 1.25;
const LEAST_GROWTH = 16;

/** The storage of one species: a row for each agent, and the scratch space to sort them in. */
export class Table {
  count = 0;
  capacity = 0;
  /** Whether the sorted copy matches the live rows. */
  isSorted = false;
  readonly glidingAxes = new GlidingAxes();
  readonly impacts = new Impacts();
  /** A Hit record for each live row. It is empty until someone listens for hits. */
  readonly hits: Block;
  readonly #heap: Heap;
  readonly #pool: WorkerPool;
  readonly #species: number;
  readonly #columns: Column[] = [];
  readonly #starts: Block;
  readonly #rowLists: Block[];
  readonly #rowOfSlot: Block;
  readonly #bodies: Block | undefined;
  readonly #freeSlots: number[] = [];
  #isIndexed = false;

  /** `species` and `grid` are the addresses of the records. */
  constructor(heap: Heap, pool: WorkerPool, species: number, grid: number, { columns, settings }: SpeciesPlan) {
    this.#heap = heap;
    this.#pool = pool;
    this.#species = species;
    for (const { usual } of columns) {
      const record = heap.record(ColumnRecord);
      const live = heap.block(record + ColumnRecord.offsets.live, true);
      const sorted = heap.block(record + ColumnRecord.offsets.sorted, false);
      this.#columns.push({ record, live, sorted, use: undefined, usual });
    }
    heap.write(SpeciesRecord, species, { columns: this.#columns[0].record, columnCount: columns.length, grid });
    this.#starts = heap.block(grid + GridRecord.offsets.starts, false);
    this.#rowOfSlot = heap.block(species + SpeciesRecord.offsets.rowOfSlot, true);
    this.#bodies = settings.solid ? heap.block(species + SpeciesRecord.offsets.bodies, false) : undefined;
    this.hits = heap.block(species + SpeciesRecord.offsets.hits, true);
    const lists = [GridRecord.offsets.cellOfRow, GridRecord.offsets.rank];
    this.#rowLists = [this.#rowOfSlot, ...lists.map((offset) => heap.block(grid + offset, false))];
  }

  has(field: number): boolean {
    return this.#columns[field].use !== undefined;
  }

  get(field: number, row: number): number {
    const column = this.#columns[field];
    return column.use ? this.#heap.floats[(column.live.address >>> 2) + row] : column.usual;
  }

  /** For a column of u32 values, which must exist. */
  getWord(field: number, row: number): number {
    return this.#heap.words[this.#start(field) + row];
  }

  /** The column must exist. Only a position decides the order of the rows, so any other write leaves them sorted. */
  set(field: number, row: number, value: number): void {
    this.#heap.floats[this.#start(field) + row] = value;
    if (field >= Field.X && field <= Field.Z) this.isSorted = false;
    if (this.isSorted && this.#columns[field].sorted.address) {
      this.setSorted(field, this.#heap.kernel.sortedRow(this.#species, row), value);
    }
  }

  /** `set`, for a column of u32 values that a step reads. */
  setWord(field: number, row: number, value: number): void {
    const { words, kernel } = this.#heap;
    words[this.#start(field) + row] = value;
    if (this.isSorted) words[this.#sortedStart(field) + kernel.sortedRow(this.#species, row)] = value;
  }

  /** The column must be one that a step reads, or not exist. */
  getSorted(field: number, row: number): number {
    const column = this.#columns[field];
    return column.use ? this.#heap.floats[(column.sorted.address >>> 2) + row] : column.usual;
  }

  setSorted(field: number, row: number, value: number): void {
    this.#heap.floats[this.#sortedStart(field) + row] = value;
  }

  /** For a column of u32 values, which must exist. */
  getSortedWord(field: number, row: number): number {
    return this.#heap.words[this.#sortedStart(field) + row];
  }

  /** A sorted column for a rule to call for every agent, with no lookup. It stays valid when the memory grows. */
  sortedFloats(field: number): SortedColumn {
    const heap = this.#heap;
    const column = this.#columns[field];
    const { sorted, usual } = column;
    return {
      get: (row) => (column.use ? heap.floats[(sorted.address >>> 2) + row] : usual),
      set: (row, value) => (heap.floats[(sorted.address >>> 2) + row] = value),
    };
  }

  /** The same for a column of u32 values, which must exist. */
  sortedWords(field: number): SortedColumn {
    const heap = this.#heap;
    const { sorted } = this.#columns[field];
    return {
      get: (row) => heap.words[(sorted.address >>> 2) + row],
      set: (row, value) => (heap.words[(sorted.address >>> 2) + row] = value),
    };
  }

  /** Returns a function that puts a sorted row back as it is now. */
  keepSorted(row: number): () => void {
    const places = this.#columns
      .filter(({ sorted }) => sorted.address)
      .map(({ sorted }) => (sorted.address >>> 2) + row);
    const values = places.map((place) => this.#heap.words[place]);
    return () => {
      for (const [index, place] of places.entries()) this.#heap.words[place] = values[index];
    };
  }

  floats(field: number): Float32Array {
    return this.#heap.floats.subarray(this.#start(field), this.#start(field) + this.count);
  }

  /** A column with its spare rows, so the view holds until the next resize. It is empty if there is none. */
  view(field: number, copy: 'sorted' | 'live'): Float32Array {
    const start = this.#columns[field][copy].address >>> 2;
    return this.#heap.floats.subarray(start, start && start + this.capacity);
  }

  words(field: number): Uint32Array {
    return this.#heap.words.subarray(this.#start(field), this.#start(field) + this.count);
  }

  bytes(field: number): Uint8Array {
    return new Uint8Array(this.#heap.words.buffer, this.#columns[field].live.address, this.count * WORD_BYTES);
  }

  /** The capacity to grow to when it is full. */
  get nextCapacity(): number {
    return Math.ceil(this.capacity * GROWTH) + LEAST_GROWTH;
  }

  /** The block sizes for a capacity, with the columns in `added` as well as those that it has. */
  sizesFor(capacity: number, added: ReadonlyMap<number, Use>): Resize[] {
    const bytes = (capacity + SPARE_ROWS) * WORD_BYTES;
    const sizes: Resize[] = this.#rowLists.map((block) => [block, bytes]);
    sizes.push([this.#starts, (this.#heap.kernel.mostGridCells(capacity) + 1) * WORD_BYTES]);
    if (this.#bodies) sizes.push([this.#bodies, (capacity + 1) * this.#heap.kernel.bodyBytes()]);
    if (this.hits.bytes > 0) sizes.push(this.hitsFor(capacity));
    this.#columns.forEach((column, field) => {
      const use = added.get(field) ?? column.use;
      if (use) sizes.push([column.live, bytes], [column.sorted, use === 'written' ? 0 : bytes]);
    });
    return sizes;
  }

  hitsFor(capacity: number): Resize {
    return [this.hits, (capacity + 1) * HitRecord.bytes];
  }

  /** Takes up the room that `sizesFor` asked for. */
  grown(capacity: number, added: ReadonlyMap<number, Use>): void {
    this.capacity = capacity;
    for (const [field, use] of added) {
      const column = this.#columns[field];
      if (!column.use) this.floats(field).fill(column.usual);
      column.use = use;
      this.#heap.write(ColumnRecord, column.record, { carried: use === 'carried' });
    }
  }

  /** Adds a row of usual values, and returns its slot. There must be room. */
  append(id: number): number {
    const row = this.count;
    const slot = this.#freeSlots.pop() ?? row;
    const { floats, words } = this.#heap;
    for (const column of this.#columns) if (column.use) floats[(column.live.address >>> 2) + row] = column.usual;
    words[this.#start(Field.Id) + row] = id;
    words[this.#start(Field.Slot) + row] = slot;
    words[(this.#rowOfSlot.address >>> 2) + slot] = row;
    this.#setCount(row + 1);
    return slot;
  }

  /** How many slots have been used, the free ones included. */
  get slotCount(): number {
    return this.count + this.#freeSlots.length;
  }

  /** Gives an empty table rows of usual values, whose ids and slots the caller must write. There must be room. */
  fill(count: number): void {
    this.#setCount(count);
    this.#columns.forEach(({ use, usual }, field) => {
      if (use) this.floats(field).fill(usual);
    });
    this.#isIndexed = false;
  }

  /** Takes over another table's rows and slots, with the `kept` fields that both have. There must be room. */
  adopt(other: Table, kept: ReadonlyMap<number, number>): void {
    this.fill(other.count);
    for (const slot of other.#freeSlots) this.#freeSlots.push(slot);
    for (const [slot, axes] of other.glidingAxes) this.glidingAxes.set(slot, axes);
    for (const [field, from] of kept) {
      if (this.has(field) && other.has(from)) this.words(field).set(other.words(from));
    }
  }

  /** Moves the last row into the gap. */
  remove(slot: number): void {
    const row = this.rowOf(slot);
    const last = this.count - 1;
    const { words } = this.#heap;
    for (const { use, live } of this.#columns) {
      if (use) words[(live.address >>> 2) + row] = words[(live.address >>> 2) + last];
    }
    words[(this.#rowOfSlot.address >>> 2) + words[this.#start(Field.Slot) + row]] = row;
    this.#freeSlots.push(slot);
    this.glidingAxes.set(slot, 0);
    this.#setCount(last);
  }

  /** The live row of a slot. The index is rebuilt only when asked for, so worlds that use no handles never pay. */
  rowOf(slot: number): number {
    if (!this.#isIndexed) this.#heap.kernel.indexRows(this.#species);
    this.#isIndexed = true;
    return this.#heap.words[(this.#rowOfSlot.address >>> 2) + slot];
  }

  /** The id of the agent in a slot that has been used, or undefined if it is free. */
  idIn(slot: number): number | undefined {
    const row = this.rowOf(slot);
    const { words } = this.#heap;
    const taken = row < this.count && words[this.#start(Field.Slot) + row] === slot;
    return taken ? words[this.#start(Field.Id) + row] : undefined;
  }

  sort(): void {
    if (!this.isSorted) sortSpecies(this.#heap.kernel, this.#pool, this.#species, this.count, Task.PlaceRows);
    this.isSorted = true;
  }

  /** Sorts only the columns that keep solid agents apart, so the table does not then count as sorted. */
  sortBodies(): void {
    if (!this.isSorted) sortSpecies(this.#heap.kernel, this.#pool, this.#species, this.count, Task.PlaceBodies);
  }

  /** Notes that the kernel has rewritten the live rows, in a new order. */
  stepped(): void {
    this.isSorted = false;
    this.#isIndexed = false;
    this.glidingAxes.clear();
  }

  /** The index of a column's first live value in the heap's views. */
  #start(field: number): number {
    return this.#columns[field].live.address >>> 2;
  }

  #sortedStart(field: number): number {
    return this.#columns[field].sorted.address >>> 2;
  }

  #setCount(count: number): void {
    this.count = count;
    this.#heap.words[(this.#species + SpeciesRecord.offsets.count) >>> 2] = count;
    this.isSorted = false;
  }
}

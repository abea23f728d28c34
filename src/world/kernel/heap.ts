import type { Kernel } from './generated.ts';
import { type KernelBinary, kernelModule } from './load.ts';
import { MOST_PAGES, openMemory, PAGE_BYTES, WORD_BYTES } from './memory.ts';

/** A cache line: blocks never share one, and vector loads from their starts are aligned. */
const ALIGNMENT = 64;

export interface Layout<Field extends string> {
  readonly bytes: number;
  readonly offsets: Readonly<Record<Field, number>>;
  readonly types: Readonly<Record<Field, string>>;
}

export type Values<Field extends string> = Partial<Record<Field, number | boolean>>;

/** A stretch of memory that can be resized. It moves when it or an earlier block does. */
export interface Block {
  /** 0 while it is empty. */
  address: number;
  bytes: number;
  /** The address of the record field that is kept pointing at it. */
  readonly pointer: number;
  /** Whether its contents must survive a move. */
  readonly kept: boolean;
}

export type Resize = [block: Block, bytes: number];

const align = (bytes: number, to: number): number => Math.ceil(bytes / to) * to;

/**
 * One world's WebAssembly memory and the kernel that runs on it, laid out as kernel/core/layout.ts describes.
 * Worlds never share a memory: growing it would empty the column views that another world has handed out.
 */
export class Heap {
  readonly kernel: Kernel;
  /** Views of the whole memory, indexed by address / 4. They are replaced when it grows. */
  floats!: Float32Array;
  words!: Uint32Array;
  #bytes!: DataView;
  /** @internal Kept out of the published types, which must compile in a project with no DOM. */
  readonly memory: WebAssembly.Memory;
  /** @internal The kernel's, for other threads to start. */
  readonly module: WebAssembly.Module;
  /** @internal The functions that were emitted for the scene. */
  program!: WebAssembly.Module;
  readonly #table: WebAssembly.Table;
  /** Whether other threads can use the memory. */
  readonly isShared: boolean;
  /** The most MB that it can grow to, if the host would share no more than that. */
  readonly sharedLimit: number | undefined;
  pages = 1;
  readonly #blocks: Block[] = [];
  #recordsEnd: number;

  constructor(binary: KernelBinary, wantsShared: boolean) {
    // First, since it is what says why a host cannot run a world.
    kernelModule(binary, wantsShared);
    const { memory, isShared, mostPages } = openMemory(wantsShared);
    const module = kernelModule(binary, isShared);
    this.module = module;
    this.memory = memory;
    this.isShared = isShared;
    this.sharedLimit = mostPages < MOST_PAGES ? Math.floor((mostPages * PAGE_BYTES) / 1e6) : undefined;
    const { exports } = new WebAssembly.Instance(module, { env: { memory: this.memory } });
    this.kernel = exports as unknown as Kernel;
    this.#table = exports.table as WebAssembly.Table;
    this.#recordsEnd = align(this.kernel.recordsStart(), ALIGNMENT);
    this.#renewViews();
  }

  /** How many functions the kernel can call by their number. Those that `link` adds come next. */
  get functionCount(): number {
    return this.#table.length;
  }

  /** @internal */
  link(program: WebAssembly.Module): void {
    this.program = program;
    const { exports } = new WebAssembly.Instance(program, { env: { memory: this.memory } });
    for (const routine of Object.values(exports)) this.#table.set(this.#table.grow(1), routine);
  }

  /** Room for records that never move. All of it must be taken before the first block is given a size. */
  reserve(bytes: number): number {
    const address = this.#recordsEnd;
    this.#growTo(address + bytes);
    this.#recordsEnd += bytes;
    return address;
  }

  record<Field extends string>(layout: Layout<Field>, values: Values<NoInfer<Field>> = {}): number {
    const address = this.reserve(layout.bytes);
    this.write(layout, address, values);
    return address;
  }

  list(words: readonly number[]): number {
    const address = this.reserve(words.length * WORD_BYTES);
    this.words.set(words, address / WORD_BYTES);
    return address;
  }

  write<Field extends string>(layout: Layout<Field>, address: number, values: Values<NoInfer<Field>>): void {
    for (const field in values) {
      const at = address + layout.offsets[field as Field];
      const type = layout.types[field as Field];
      const value = Number(values[field as Field]);
      if (type === 'f64') this.#bytes.setFloat64(at, value, true);
      else (type === 'f32' ? this.floats : this.words)[at >>> 2] = value;
    }
  }

  block(pointer: number, kept: boolean): Block {
    const block = { address: 0, bytes: 0, pointer, kept };
    this.#blocks.push(block);
    return block;
  }

  /** How much memory there would be in use after `resize`. */
  bytesAfter(changes: readonly Resize[]): number {
    const now = this.#blocks.reduce((sum, { bytes }) => sum + bytes, this.#recordsEnd);
    return changes.reduce((sum, [block, bytes]) => sum + align(bytes, ALIGNMENT) - block.bytes, now);
  }

  /** Resizes blocks and packs them all again, so growth leaves no holes. If memory runs out, nothing changes. */
  resize(changes: readonly Resize[]): void {
    const sizes = new Map(changes);
    let end = align(this.#recordsEnd, ALIGNMENT);
    const moves = this.#blocks.map((block) => {
      const bytes = align(sizes.get(block) ?? block.bytes, ALIGNMENT);
      end += bytes;
      return { block, bytes, address: bytes === 0 ? 0 : end - bytes };
    });
    this.#growTo(end);

    // In this order no block lands on one that has yet to move.
    const down = moves.filter(({ block, address }) => address <= block.address);
    const up = moves.filter(({ block, address }) => address > block.address).reverse();
    for (const { block, bytes, address } of [...down, ...up]) {
      const from = block.address >>> 2;
      if (block.kept && address !== block.address) {
        this.words.copyWithin(address >>> 2, from, from + (Math.min(bytes, block.bytes) >>> 2));
      }
      block.address = address;
      block.bytes = bytes;
      this.words[block.pointer >>> 2] = address;
    }
  }

  #growTo(bytes: number): void {
    const missing = bytes - this.words.byteLength;
    if (missing <= 0) return;
    try {
      this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch (cause) {
      const problem = `The world needs ${Math.ceil(bytes / 1e6)} MB of memory, more than it can have here.`;
      const remedy = this.sharedLimit ? ` Threads can share ${this.sharedLimit} MB: try threads: 1.` : '';
      throw new Error(problem + remedy, { cause });
    }
    this.#renewViews();
  }

  #renewViews(): void {
    this.pages = this.memory.buffer.byteLength / PAGE_BYTES;
    this.floats = new Float32Array(this.memory.buffer);
    this.words = new Uint32Array(this.memory.buffer);
    this.#bytes = new DataView(this.memory.buffer);
  }
}

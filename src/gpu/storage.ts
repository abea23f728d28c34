// The buffers that hold a world's agents, and those that its sort needs.

import { WORD_BYTES } from '../world/kernel/memory.ts';
import { Usage } from './flags.ts';
import type { Layout } from './layout.ts';

const MIB = 2 ** 20;
/** A shader counts words in a u32, and some back ends count their bytes in one. */
const MOST_BYTES = 2 ** 32 - WORD_BYTES;

/** Agents, as a shader reads them. */
export interface Rows {
  readonly poses: GPUBuffer;
  readonly columns: GPUBuffer;
}

export function asNext({ poses, columns }: Rows): { nextPoses: GPUBuffer; nextColumns: GPUBuffer } {
  return { nextPoses: poses, nextColumns: columns };
}

function mostBytesOf({ limits }: GPUDevice): number {
  return Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, MOST_BYTES);
}

export function fitsOn(device: GPUDevice, { bytes }: Layout): boolean {
  return Math.max(...Object.values(bytes)) <= mostBytesOf(device);
}

export function refuseSize(device: GPUDevice, { bytes }: Layout, agents: number): never {
  const [needed, allowed] = [Math.max(...Object.values(bytes)), mostBytesOf(device)];
  throw new Error(
    `${agents} agents need a buffer of ${Math.ceil(needed / MIB)} MiB, and this device allows ` +
      `${Math.floor(allowed / MIB)} MiB, which holds about ${Math.floor((agents * allowed) / needed)}. ` +
      'Use fewer, or a device that was requested with a higher maxStorageBufferBindingSize and maxBufferSize.',
  );
}

/** A sort fills `sorted` from `live`. A step then reads only `sorted` and writes only `live`. */
export class Storage {
  readonly live: Rows;
  readonly sorted: Rows;
  readonly keys: GPUBuffer;
  readonly order: GPUBuffer;
  readonly cells: GPUBuffer;
  readonly buckets: GPUBuffer;
  readonly blockTotals: GPUBuffer;
  readonly #all: GPUBuffer[] = [];

  constructor(device: GPUDevice, { bytes }: Layout) {
    const make = (label: string, size: number): GPUBuffer => {
      const usage = Usage.Storage | Usage.Vertex | Usage.CopyFrom | Usage.CopyTo;
      this.#all.push(device.createBuffer({ label, size, usage }));
      return this.#all[this.#all.length - 1];
    };
    this.live = { poses: make('poses', bytes.poses), columns: make('columns', bytes.columns) };
    this.sorted = { poses: make('sorted poses', bytes.poses), columns: make('sorted columns', bytes.columns) };
    this.keys = make('keys', bytes.rows);
    this.order = make('order', bytes.rows);
    this.cells = make('cells', bytes.cells);
    this.buckets = make('buckets', bytes.buckets);
    this.blockTotals = make('block totals', bytes.blocks);
  }

  /** Work that has been submitted still finishes. */
  dispose(): void {
    for (const buffer of this.#all) buffer.destroy();
  }
}

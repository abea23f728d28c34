// The box that holds a GPU world's agents. It is found on the device, and known a few frames late.

import { MAP_READ, Usage } from '../../gpu/flags.ts';
import { createKernel, type Kernel, WORD_BYTES } from './passes.ts';
import { extentShader } from './shaders.ts';

const BYTES = 6 * WORD_BYTES;
const SIGN_BIT = 0x8000_0000;
/** Few, since every thread ends by writing to the same six words. */
const MOST_WORKGROUPS = 256;

/** Its x, y and z at two corners. */
export type Box = { low: number[]; high: number[] };

function boxOf(keys: Uint32Array): Box | undefined {
  if (keys[0] === 0) return undefined;
  const values = [...new Float32Array(keys.map((key) => (key & SIGN_BIT ? key ^ SIGN_BIT : ~key)).buffer)];
  return { high: values.slice(0, 3), low: values.slice(3).map((value) => -value) };
}

export class Extent {
  /** `null` before the first answer, and `undefined` if there were no agents. */
  box: Box | undefined | null = null;
  readonly #device: GPUDevice;
  readonly #axes: number;
  readonly #onStale: () => void;
  readonly #kernel: Kernel;
  readonly #keys: GPUBuffer;
  readonly #copy: GPUBuffer;
  #wasBusy = false;

  /** `onStale` is called when what was last drawn may have been framed by an old box. */
  constructor(device: GPUDevice, axes: number, onStale: () => void) {
    this.#device = device;
    this.#axes = axes;
    this.#onStale = onStale;
    this.#kernel = createKernel(device, 'extent', extentShader(axes), MOST_WORKGROUPS);
    this.#keys = device.createBuffer({ size: BYTES, usage: Usage.Storage | Usage.CopyFrom | Usage.CopyTo });
    this.#copy = device.createBuffer({ size: BYTES, usage: Usage.MapRead | Usage.CopyTo });
  }

  /** Asks for the box round these poses, unless an answer is still to come. */
  measure(poses: readonly GPUBufferBinding[]): void {
    const copy = this.#copy;
    this.#wasBusy = copy.mapState !== 'unmapped';
    if (this.#wasBusy) return;
    const encoder = this.#device.createCommandEncoder();
    encoder.clearBuffer(this.#keys);
    for (const each of poses)
      this.#kernel(encoder, [each, { buffer: this.#keys }], (each.size as number) / (2 * this.#axes * WORD_BYTES));
    encoder.copyBufferToBuffer(this.#keys, 0, copy, 0, BYTES);
    this.#device.queue.submit([encoder.finish()]);
    // It fails only if the view or the device has gone, and the world tells of that.
    copy
      .mapAsync(MAP_READ)
      .then(() => this.#read())
      .catch(() => {});
  }

  dispose(): void {
    this.#keys.destroy();
    this.#copy.destroy();
  }

  #read(): void {
    const before = JSON.stringify(this.box);
    this.box = boxOf(new Uint32Array(this.#copy.getMappedRange()));
    this.#copy.unmap();
    if (this.#wasBusy || JSON.stringify(this.box) !== before) this.#onStale();
  }
}

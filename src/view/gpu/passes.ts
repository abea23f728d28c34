// What the passes of a GPU picture have in common.

import { Usage } from '../../gpu/flags.ts';
import type { GpuRange } from '../../gpu/types.ts';
import { WORKGROUP } from './shaders.ts';

export const WORD_BYTES = 4;
/** A new buffer is this many times the size asked for, or a species that gains an agent a frame would take one each time. */
const GROWTH = 1.25;

type Pipeline = GPUComputePipeline | GPURenderPipeline;
/** In the order of their bindings. One that the shader declares and never reads is `undefined`. */
export type Bindings = readonly (GPUBufferBinding | undefined)[];

/** The part of a range that `count` agents fill, at so many words each. */
export function filled({ buffer, offset }: GpuRange, count: number, words = 1): GPUBufferBinding {
  return { buffer, offset, size: count * words * WORD_BYTES };
}

export function bind(device: GPUDevice, pipeline: Pipeline, bindings: Bindings): GPUBindGroup {
  const entries = bindings.flatMap((resource, binding) => (resource ? [{ binding, resource }] : []));
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}

/** Runs a thread for each of so many rows, in a pass of its own. */
export type Kernel = (encoder: GPUCommandEncoder, bindings: Bindings, rows: number) => void;

/** It is compiled when it is first run. Beyond `mostWorkgroups`, a thread takes several rows. */
export function createKernel(device: GPUDevice, label: string, code: string, mostWorkgroups = 65_535): Kernel {
  let pipeline: GPUComputePipeline | undefined;
  return (encoder, bindings, rows) => {
    pipeline ??= device.createComputePipeline({
      label,
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    const pass = encoder.beginComputePass({ label });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bind(device, pipeline, bindings));
    pass.dispatchWorkgroups(Math.min(Math.ceil(rows / WORKGROUP), mostWorkgroups));
    pass.end();
  };
}

/** Buffers that are asked for by name in each frame. One that is not asked for is freed. */
export class FrameBuffers {
  readonly #device: GPUDevice;
  #last = new Map<string, GPUBuffer>();
  #present = new Map<string, GPUBuffer>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  take(name: string, size: number, usage: number): GPUBufferBinding {
    let buffer = this.#last.get(name);
    if (buffer && buffer.size >= size) this.#last.delete(name);
    else
      buffer = this.#device.createBuffer({
        size: WORD_BYTES * Math.ceil((size * GROWTH) / WORD_BYTES),
        usage: usage | Usage.CopyTo,
      });
    this.#present.set(name, buffer);
    return { buffer, size };
  }

  uniform(name: string, values: readonly number[]): GPUBufferBinding {
    // A struct that holds a vec4f is a whole number of them long.
    const binding = this.take(name, Math.ceil(values.length / 4) * 4 * WORD_BYTES, Usage.Uniform);
    this.#device.queue.writeBuffer(binding.buffer, 0, new Float32Array(values));
    return binding;
  }

  /** Call once the frame has been submitted. */
  endFrame(): void {
    for (const buffer of this.#last.values()) buffer.destroy();
    [this.#last, this.#present] = [this.#present, new Map()];
  }

  dispose(): void {
    for (const buffer of [...this.#last.values(), ...this.#present.values()]) buffer.destroy();
  }
}

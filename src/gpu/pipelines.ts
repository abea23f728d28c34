// Compiled kernels, which a device's worlds share.

import { CodeCache } from '../emit/code-cache.ts';
import { COMPUTE_STAGE } from './flags.ts';
import { BINDINGS, type Kernel } from './shaders/kernel.ts';

export interface Pipeline {
  readonly compiled: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

const caches = new WeakMap<GPUDevice, CodeCache<Pipeline>>();

function compile(device: GPUDevice, { name: label, bindings, code }: Kernel): Pipeline {
  const entries = bindings.map((name, binding) => ({
    binding,
    visibility: COMPUTE_STAGE,
    buffer: { type: BINDINGS[name][0], hasDynamicOffset: name === 'job' },
  }));
  const layout = device.createBindGroupLayout({ label, entries });
  const compiled = device.createComputePipeline({
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label, code }), entryPoint: 'main' },
  });
  return { compiled, layout };
}

export function pipelineOf(device: GPUDevice, kernel: Kernel): Pipeline {
  const cache = caches.get(device) ?? new CodeCache<Pipeline>();
  caches.set(device, cache);
  return cache.get(kernel.code, () => compile(device, kernel));
}

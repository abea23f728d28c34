// Compiled kernels. They are cached by their code, which holds none of a scene's numbers, and a device's worlds share
// them.

import { COMPUTE_STAGE } from './flags.ts';
import { BINDINGS, type Kernel } from './shaders/kernel.ts';

/** Enough for a page that switches between scenes, or a sweep whose points differ in shape. */
const MOST_PIPELINES = 64;

export interface Pipeline {
  readonly compiled: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** The last to be used come last. */
const caches = new WeakMap<GPUDevice, Map<string, Pipeline>>();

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
  const cache = caches.get(device) ?? new Map<string, Pipeline>();
  caches.set(device, cache);
  const pipeline = cache.get(kernel.code) ?? compile(device, kernel);
  cache.delete(kernel.code);
  cache.set(kernel.code, pipeline);
  if (cache.size > MOST_PIPELINES) cache.delete(cache.keys().next().value as string);
  return pipeline;
}

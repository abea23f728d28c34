/**
 * The same scenes on WebGPU, for millions of agents.
 * @module turnwise/gpu
 */

export { createGpuWorld } from './create.ts';
export type { GpuAgentChange, GpuAgentOptions, GpuBuffers, GpuColumns, GpuWorld, GpuWorldOptions } from './types.ts';

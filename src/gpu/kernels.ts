// The kernels that are the same for every scene.

import type { Dimensions } from '../scene/index.ts';
import { editKernel } from './shaders/edit.ts';
import type { Kernel } from './shaders/kernel.ts';
import { moveKernel } from './shaders/move.ts';
import { scatterKernel } from './shaders/scatter.ts';
import { sortKernels } from './shaders/sort.ts';

export type Kernels = ReturnType<typeof sortKernels> & Readonly<Record<'move' | 'scatter' | 'edit', Kernel>>;

export function kernelsOf(dimensions: Dimensions): Kernels {
  return {
    ...sortKernels(dimensions),
    move: moveKernel(dimensions),
    scatter: scatterKernel(dimensions),
    edit: editKernel(dimensions),
  };
}

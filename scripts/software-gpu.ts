// WebGPU on a machine with no GPU, through SwiftShader, which comes with Chromium.

import { existsSync } from 'node:fs';

const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json';

/** With any fewer, Chromium loses the device as soon as a canvas uses it. */
export const SOFTWARE_GPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

/** The environment in which the `webgpu` package finds Debian's SwiftShader, unless a driver has been named already. */
export function softwareGpuEnvironment(): Record<string, string> {
  return !process.env.VK_ICD_FILENAMES && existsSync(SWIFTSHADER) ? { VK_ICD_FILENAMES: SWIFTSHADER } : {};
}

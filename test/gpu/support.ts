// One device for a file of tests: the software one where Chromium has brought it, or else whatever the machine has.

import { createGpuWorld } from 'turnwise/gpu';
import { afterAll, afterEach, describe, it } from 'vitest';
import { create } from 'webgpu';
import { softwareGpuEnvironment } from '../../scripts/software-gpu.ts';

Object.assign(process.env, softwareGpuEnvironment());
const gpu = create([]);

/** With the default limits. An adapter gives one device. */
export async function newDevice() {
  return (await gpu.requestAdapter())?.requestDevice();
}

export const device = await newDevice();

const opened = [];

/** It is disposed of after the test. */
export async function onGpu(scene, options = { device }) {
  opened.push(await createGpuWorld(scene, options));
  return opened.at(-1);
}

/** A suite that needs an adapter. With none it is skipped, or fails if CI is set. */
export function describeOnGpu(name, define) {
  if (device) {
    afterEach(() => {
      for (const world of opened.splice(0)) world.dispose();
    });
    afterAll(() => device.destroy());
    describe(name, define);
    return;
  }
  it(name, ({ skip }) => {
    const problem = 'WebGPU has no adapter here. On Debian, install chromium and libvulkan1 for one in software.';
    if (process.env.CI) throw new Error(problem);
    skip(problem);
  });
}

/** A device that tells `listen` of each call of one of its methods, and of the result. */
export function watched(target, method, listen) {
  return new Proxy(target, {
    get(_, name) {
      if (typeof target[name] !== 'function') return target[name];
      return (...values) => {
        const result = target[name](...values);
        return (name === method && listen(result, ...values)) || result;
      };
    },
  });
}

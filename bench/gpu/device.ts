// A device that can say how long each pass took on it.

import { create } from 'webgpu';
import { softwareGpuEnvironment } from '../../scripts/software-gpu.ts';

/** Two for each pass. WebGPU allows no more in a set. */
const MOST_STAMPS = 4096;
const STAMP_BYTES = 8;
const [MAP_READ, COPY_SRC, COPY_DST, QUERY_RESOLVE] = [0x1, 0x4, 0x8, 0x200];
/** Dawn would round each stamp to a tenth of a millisecond. */
const DAWN_OPTIONS = ['disable-dawn-features=timestamp_quantization'];

/** Dawn lives only as long as something refers to it. */
let gpu: GPU;

async function findAdapter(): Promise<GPUAdapter | null> {
  gpu = create(DAWN_OPTIONS);
  return gpu.requestAdapter({ powerPreference: 'high-performance' });
}

/** A real one if there is one, and else one in software. */
export async function openDevice(): Promise<GPUDevice | undefined> {
  let adapter = await findAdapter();
  if (!adapter) {
    Object.assign(process.env, softwareGpuEnvironment());
    adapter = await findAdapter();
  }
  if (!adapter) return undefined;
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const requiredFeatures = adapter.features.has('timestamp-query') ? (['timestamp-query'] as const) : [];
  return adapter.requestDevice({
    requiredFeatures: [...requiredFeatures],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
}

async function readStamps(device: GPUDevice, querySet: GPUQuerySet, count: number): Promise<BigUint64Array> {
  const size = count * STAMP_BYTES;
  const resolved = device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC });
  const readable = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
  encoder.copyBufferToBuffer(resolved, 0, readable, 0, size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(MAP_READ);
  return new BigUint64Array(readable.getMappedRange().slice(0));
}

/** The milliseconds of the compute passes that `work` queues, by their labels. Empty if the device cannot tell. */
export async function timePasses(device: GPUDevice, work: () => void): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  if (!device.features.has('timestamp-query')) return times;
  const querySet = device.createQuerySet({ type: 'timestamp', count: MOST_STAMPS });
  const labels: string[] = [];
  const { createCommandEncoder } = device;
  device.createCommandEncoder = () => {
    const encoder = createCommandEncoder.call(device);
    const { beginComputePass } = encoder;
    encoder.beginComputePass = ({ label = '' } = {}) => {
      const first = 2 * (labels.push(label) - 1);
      const timestampWrites = { querySet, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
      return beginComputePass.call(encoder, { label, timestampWrites });
    };
    return encoder;
  };
  work();
  device.createCommandEncoder = createCommandEncoder;
  const stamps = await readStamps(device, querySet, 2 * labels.length);
  for (const [pass, label] of labels.entries())
    times.set(label, (times.get(label) ?? 0) + Number(stamps[2 * pass + 1] - stamps[2 * pass]) / 1e6);
  querySet.destroy();
  return times;
}

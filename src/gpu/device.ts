// Getting a device, and learning of its faults. WebGPU reports those late and throws nothing, so a world keeps the
// first and throws it from every later call.

import { refuse } from '../scene/errors.ts';

const FILTERS: readonly GPUErrorFilter[] = ['validation', 'internal', 'out-of-memory'];

export function isDevice(value: unknown): boolean {
  return typeof (value as GPUDevice | null)?.createComputePipeline === 'function';
}

export function checkDevice(device: unknown): GPUDevice {
  if (!isDevice(device)) refuse('options.device', device, 'a GPUDevice, as from await adapter.requestDevice()');
  return device as GPUDevice;
}

/** The quickest device there is, with buffers as large as it allows. */
export async function requestDevice(gpu: GPU | undefined): Promise<GPUDevice> {
  if (!gpu) {
    throw new Error(
      'There is no WebGPU here: navigator.gpu is missing. A page needs a browser that has it, ' +
        'and https or localhost. In Node, pass options.device from the "webgpu" package.',
    );
  }
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('WebGPU found no adapter: there is no GPU here, or its driver is missing or blocked.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
}

/** One listener for each device: a promise keeps its listeners, and a sweep makes thousands of worlds. */
const losses = new WeakMap<GPUDevice, { error?: Error }>();

function lossOf(device: GPUDevice): { error?: Error } {
  const known = losses.get(device);
  if (known) return known;
  const loss: { error?: Error } = {};
  device.lost.then(({ reason, message }) => {
    loss.error = new Error(
      `The GPU device was lost (${message.trim().replace(/\.$/, '') || reason}). Create a new world on a new device.`,
    );
  });
  losses.set(device, loss);
  return loss;
}

export class Faults {
  readonly #device: GPUDevice;
  readonly #loss: { error?: Error };
  #fault: Error | undefined;
  /** It settles once the device has answered for all the work so far. */
  #answered: Promise<unknown> = Promise.resolve();

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#loss = lossOf(device);
  }

  /** Makes every later call throw this. */
  end(error: Error): void {
    this.#fault = error;
  }

  check(): void {
    const fault = this.#fault ?? this.#loss.error;
    if (fault) throw fault;
  }

  /** Runs some calls to the device, and keeps any error that they cause. */
  guard<Result>(action: () => Result): Result {
    this.check();
    for (const filter of FILTERS) this.#device.pushErrorScope(filter);
    try {
      return action();
    } finally {
      // A failed allocation causes the other errors, so its scope is the first to be heard.
      const errors = Promise.all(FILTERS.map(() => this.#device.popErrorScope().catch(() => null)));
      this.#answered = Promise.all([this.#answered, errors]).then(([, found]) => this.#note(found));
    }
  }

  /** Waits for something from the device. A fault that explains its failure is thrown in its place. */
  async settle<Result>(result: Promise<Result>): Promise<Result> {
    await Promise.allSettled([result, this.#answered]);
    this.check();
    return result;
  }

  #note([memory, ...others]: (GPUError | null)[]): void {
    const error = memory ?? others.find((each) => each);
    if (!error) return;
    const problem = memory
      ? 'The GPU ran out of memory for this world: use fewer agents.'
      : 'The GPU refused this world.';
    this.#fault ??= new Error(`${problem} ${error.message}`, { cause: error });
  }
}

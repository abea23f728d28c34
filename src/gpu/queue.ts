// Gathers dispatches into as few submissions as is safe.

import { MOST_WORK_OF_SUBMISSION, mostWorkOfDispatch } from './budget.ts';
import { Usage } from './flags.ts';
import { pipelineOf } from './pipelines.ts';
import { type Binding, type Kernel, WORKGROUP } from './shaders/kernel.ts';
import { JOB } from './shaders/records.ts';
import type { ValuesOf } from './shaders/struct.ts';

/** The dispatches in one submission: about ninety steps. */
const MOST_JOBS = 1024;
/** The most that a device may ask a binding's offset to be a multiple of. */
const JOB_STRIDE = 256;

export type Job = Partial<ValuesOf<typeof JOB>> & { readonly first: number; readonly end: number };
export type Buffers = Partial<Record<Binding, GPUBuffer>>;

/** A kernel with its buffers. */
export interface Task {
  readonly pipeline: GPUComputePipeline;
  readonly group: GPUBindGroup;
}

export class Queue {
  readonly #device: GPUDevice;
  readonly #jobs = new DataView(new ArrayBuffer(MOST_JOBS * JOB_STRIDE));
  readonly #jobBuffer: GPUBuffer;
  readonly #mostWorkOfDispatch: number;
  #encoder: GPUCommandEncoder | undefined;
  #pass: { label: string; encoder: GPUComputePassEncoder } | undefined;
  #jobCount = 0;
  #work = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#mostWorkOfDispatch = mostWorkOfDispatch(device);
    this.#jobBuffer = device.createBuffer({
      label: 'jobs',
      size: this.#jobs.byteLength,
      usage: Usage.Uniform | Usage.CopyTo,
    });
  }

  /** For copying and clearing. */
  get encoder(): GPUCommandEncoder {
    this.#pass?.encoder.end();
    this.#pass = undefined;
    this.#encoder ??= this.#device.createCommandEncoder();
    return this.#encoder;
  }

  bind(kernel: Kernel, buffers: Buffers): Task {
    const { compiled, layout } = pipelineOf(this.#device, kernel);
    const entries = kernel.bindings.map((name, binding) => ({
      binding,
      resource: name === 'job' ? { buffer: this.#jobBuffer, size: JOB.bytes } : { buffer: buffers[name] as GPUBuffer },
    }));
    return { pipeline: compiled, group: this.#device.createBindGroup({ label: kernel.name, layout, entries }) };
  }

  /** Runs a thread for each item of a job. `pass` is the label that a profiler shows. */
  dispatch(pass: string, { pipeline, group }: Task, job: Job, work = job.end - job.first): void {
    const workgroups = Math.ceil((job.end - job.first) / WORKGROUP);
    if (workgroups === 0) return;
    if (this.#jobCount === MOST_JOBS || this.#work + work > MOST_WORK_OF_SUBMISSION) this.submit();
    this.#work += work;
    const offset = this.#jobCount++ * JOB_STRIDE;
    JOB.write(this.#jobs, offset, job);

    if (this.#pass?.label !== pass)
      this.#pass = { label: pass, encoder: this.encoder.beginComputePass({ label: pass }) };
    const { encoder } = this.#pass;
    const lines = Math.ceil(workgroups / this.#device.limits.maxComputeWorkgroupsPerDimension);
    encoder.setPipeline(pipeline);
    encoder.setBindGroup(0, group, [offset]);
    encoder.dispatchWorkgroups(Math.ceil(workgroups / lines), lines);
  }

  /** As `dispatch`, in slices that are each short enough for the device even if every item takes its worst. */
  dispatchInSlices(pass: string, task: Task, job: Job, workOfItem: number): void {
    const slice = Math.max(Math.floor(this.#mostWorkOfDispatch / workOfItem / WORKGROUP), 1) * WORKGROUP;
    for (let first = job.first; first < job.end; first += slice) {
      const end = Math.min(first + slice, job.end);
      this.dispatch(pass, task, { ...job, first, end }, (end - first) * workOfItem);
    }
  }

  /** It comes after all that is queued. */
  write(buffer: GPUBuffer, offset: number, data: BufferSource): void {
    this.submit();
    this.#device.queue.writeBuffer(buffer, offset, data);
  }

  submit(): void {
    if (!this.#encoder) return;
    const commands = this.encoder.finish();
    const { queue } = this.#device;
    if (this.#jobCount > 0) queue.writeBuffer(this.#jobBuffer, 0, this.#jobs.buffer, 0, this.#jobCount * JOB_STRIDE);
    queue.submit([commands]);
    this.#encoder = undefined;
    this.#jobCount = this.#work = 0;
  }

  dispose(): void {
    this.#jobBuffer.destroy();
  }
}

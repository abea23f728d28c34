// What a user may have of a species: where it lies on the device, or a copy of it.

import { Field } from '../world/kernel/generated.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import type { Engine } from './engine.ts';
import { MAP_READ, Usage } from './flags.ts';
import { offsetOf, placeOf } from './layout.ts';
import type { Population } from './population.ts';
import type { GpuRange } from './types.ts';

const CRUSHED =
  'On the GPU, some agents had more neighbours than one step can look at, so their rules took an even sample. ' +
  'Use a shorter range or a larger world, or give those rules a sample of their own.';

export interface Ranges {
  readonly pose: GpuRange;
  readonly id: GpuRange;
  readonly velocity: Record<string, GpuRange>;
  readonly traits: Record<string, GpuRange>;
}

export function rangesOf({ storage: { live }, layout: { poseBytes }, space }: Engine, { region }: Population): Ranges {
  const { capacity, firstRow, plan } = region;
  const column = (field: number): GpuRange => ({
    buffer: live.columns,
    offset: offsetOf(region, placeOf(region, field)),
    size: capacity * WORD_BYTES,
  });
  return {
    pose: { buffer: live.poses, offset: firstRow * poseBytes, size: capacity * poseBytes },
    id: column(Field.Id),
    velocity: Object.fromEntries(space.axes.map((name, axis) => [`v${name}`, column(Field.Vx + axis)])),
    traits: Object.fromEntries(Object.entries(plan.traits).map(([name, { field }]) => [name, column(field)])),
  };
}

/** Queues the copies at once, so that later calls do not show in them. */
function download({ device, queue }: Engine, ranges: readonly GpuRange[]): Promise<ArrayBuffer[]> {
  const stages = ranges.map(({ buffer, offset, size }) => {
    const stage = device.createBuffer({ label: 'read', size, usage: Usage.MapRead | Usage.CopyTo });
    queue.encoder.copyBufferToBuffer(buffer, offset, stage, 0, size);
    return stage;
  });
  queue.submit();
  const copies = stages.map((stage) => stage.mapAsync(MAP_READ).then(() => stage.getMappedRange().slice(0)));
  return Promise.all(copies).finally(() => {
    for (const stage of stages) stage.destroy();
  });
}

/** Every `stride`-th value, from the `first`. */
function strided(values: Float32Array, first: number, stride: number): Float32Array {
  const column = new Float32Array(values.length / stride);
  for (let row = 0; row < column.length; row++) column[row] = values[row * stride + first];
  return column;
}

/** As `GpuColumns` has it. */
export async function readSpecies(engine: Engine, population: Population): Promise<object> {
  const { count } = population;
  const { pose, id, velocity, traits } = rangesOf(engine, population);
  const { axes } = engine.space;
  const columns = [id, ...Object.values(velocity), ...Object.values(traits)];
  const [crushed, poses, ids, ...rest] = await download(engine, [
    { buffer: engine.records.crushed, offset: 0, size: WORD_BYTES },
    { ...pose, size: count * engine.layout.poseBytes },
    ...columns.map((range) => ({ ...range, size: count * WORD_BYTES })),
  ]);
  if (new Uint32Array(crushed)[0] && !engine.hasWarned) {
    engine.hasWarned = true;
    console.warn(CRUSHED);
  }
  const named = (names: readonly string[], read: (index: number) => Float32Array): Record<string, Float32Array> =>
    Object.fromEntries(names.map((name, index) => [name, read(index)]));
  return {
    count,
    id: new Uint32Array(ids),
    ...named([...axes, ...axes.map((axis) => `h${axis}`)], (part) =>
      strided(new Float32Array(poses), part, 2 * axes.length),
    ),
    ...named(Object.keys(velocity), (axis) => new Float32Array(rest[axis])),
    traits: named(Object.keys(traits), (index) => new Float32Array(rest[axes.length + index])),
  };
}

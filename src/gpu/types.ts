// The public face of a world on the GPU.

import type { ResolvedScene, Scene } from '../scene/index.ts';
import type { ResolvedScene as SpatialResolvedScene } from '../scene/spatial/resolved.ts';
import type { Scene as SpatialScene } from '../scene/spatial/types.ts';
import type { AgentOptions as SpatialAgentOptions } from '../world/spatial/types.ts';
import type { AgentOptions } from '../world/types.ts';

/** `Planar` in 2D, and `Spatial` in 3D. */
type In<Dimensions extends 2 | 3, Planar, Spatial> = Dimensions extends 2 ? Planar : Spatial;

/** What a world on the GPU needs that is not scene data. */
export interface GpuWorldOptions {
  /** The device to run on, which stays yours. By default the world asks `navigator.gpu` for one of its own. */
  device?: GPUDevice;
}

/** What only `goTo` and `when` read, which do not run on the GPU. */
type CpuOnly = 'target' | 'targetAgent' | 'mode';

/** What a new agent starts with, as for `add` on the CPU. */
export type GpuAgentOptions<Dimensions extends 2 | 3 = 2> = In<
  Dimensions,
  Omit<AgentOptions, CpuOnly>,
  Omit<SpatialAgentOptions, CpuOnly>
>;

/** An agent's id, and the values to change. */
export type GpuAgentChange<Dimensions extends 2 | 3 = 2> = { id: number } & In<
  Dimensions,
  Partial<Omit<GpuAgentOptions<2>, 'startSpeed'>>,
  Partial<Omit<GpuAgentOptions<3>, 'startSpeed'>>
>;

/** A copy of a species' state, which is yours to keep. The order of the rows changes every step: match them by `id`. */
export type GpuColumns<Dimensions extends 2 | 3 = 2> = {
  count: number;
  id: Uint32Array;
  /** A column for each of the species' traits, by name. */
  traits: Record<string, Float32Array>;
} & Record<'x' | 'y' | 'hx' | 'hy' | 'vx' | 'vy' | In<Dimensions, never, 'z' | 'hz' | 'vz'>, Float32Array>;

/** A stretch of a buffer, in bytes. It can be bound for reading, be a vertex buffer, or be copied from. */
export interface GpuRange {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
}

/** Where a species lies on the device. Any call but `step`, `advance` and `read` may move it, so ask in each frame. */
export type GpuBuffers<Dimensions extends 2 | 3 = 2> = {
  /** The agents. Each range has room for more, and is never empty. */
  readonly count: number;
  /** Seconds. For smooth motion after `advance`, draw an agent at its position less its velocity times this. */
  readonly lag: number;
  /** For each agent, the f32s x, y, hx, hy. In 3D: x, y, z, hx, hy, hz. */
  readonly pose: GpuRange;
  /** A u32 for each agent. */
  readonly id: GpuRange;
  /** An f32 for each agent, as have the parts of the velocity. */
  readonly traits: Readonly<Record<string, GpuRange>>;
} & Readonly<Record<'vx' | 'vy' | In<Dimensions, never, 'vz'>, GpuRange>>;

/**
 * A scene that runs on a GPU. `Names` are its species. Calls are queued, and take effect in the order that they are
 * made.
 */
export interface GpuWorld<Names extends string = string, Dimensions extends 2 | 3 = 2> {
  /** The scene with every default filled in and angles in radians. It is frozen. */
  readonly scene: In<Dimensions, ResolvedScene, SpatialResolvedScene>;
  readonly device: GPUDevice;
  /** How many steps have been queued. */
  readonly steps: number;
  /** Queues so many fixed steps, by default 1, and returns at once. */
  step(count?: number): void;
  /**
   * Queues the steps that are due, and returns how many. It drops time beyond 8 of them, and while the device is
   * behind.
   */
  advance(seconds: number): number;
  /** Waits for all that is queued, and copies a species back. */
  read(species: Names): Promise<GpuColumns<Dimensions>>;
  /** For your own renderer, with nothing copied. Do not write to them. */
  buffers(species: Names): GpuBuffers<Dimensions>;
  /** Makes some agents, and returns their ids. If one is refused, none is made. */
  add(species: Names, agents: readonly GpuAgentOptions<Dimensions>[]): Uint32Array;
  /** Changes some agents. If one is refused, none is changed. */
  write(species: Names, changes: readonly GpuAgentChange<Dimensions>[]): void;
  /** Removes the agents with these ids. Safe twice. */
  remove(species: Names, ids: ArrayLike<number>): void;
  /**
   * Replaces the whole scene while the world runs. New weights and params compile nothing. If it is refused, nothing
   * changes.
   */
  setScene(scene: In<Dimensions, Scene, SpatialScene>): void;
  /** Frees its buffers, and its device unless that was given. Any further use of the world throws. */
  dispose(): void;
}

// The kinds of world that a view takes.

/**
 * A world from `createGpuWorld`, in 2D or 3D. Only its outline is given, so that these types need none of WebGPU's.
 * `Names` are its species.
 */
export type WorldOnGpu<Names extends string = string> = {
  readonly scene: object;
  readonly device: object;
  /** Queues the steps that are due. */
  advance(seconds: number): number;
  /** Where a species lies on the device. */
  buffers(species: Names): object;
};

export function isOnGpu(world: object): world is WorldOnGpu {
  return 'buffers' in world;
}

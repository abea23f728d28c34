import type { Point } from 'turnwise';
import type { GpuWorld } from 'turnwise/gpu';
import type { ViewOptions } from 'turnwise/view';
import type { Scene } from 'turnwise/world';
import { palette } from '../draw/theme.ts';
import { hasHandItems, ITEM } from '../pages/parts/item-scene.ts';
import { isSpatial } from '../share/parse.ts';
import { enlarge, factorFor } from './enlarge.ts';

/** Seconds that a frame may advance at full speed, or else one step. More would slow a slow device's next frame further. */
const LONGEST_FRAME = 1 / 30;

function notFetched(cause: unknown): never {
  throw new Error('The playground’s GPU part has not been loaded. Check the connection, and reload the page.', {
    cause,
  });
}

/** An enlarged copy of a scene, on the GPU. It is given scenes at their own size, and nothing else sees the large one. */
export class GpuRun {
  /** A 3D one is known by the 2D types. */
  readonly world: GpuWorld;
  /** The number of agents that was asked for. Edits to the counts change the real one in proportion. */
  readonly size: number;
  readonly #factor: number;
  /** The id of the item that stands for the pointer. */
  #pointer: number | undefined;

  static async start(scene: Scene, size: number): Promise<GpuRun> {
    const { createGpuWorld } = await import('turnwise/gpu').catch(notFetched);
    const factor = factorFor(scene, size);
    return new GpuRun(await createGpuWorld(enlarge(scene, factor)), size, factor);
  }

  private constructor(world: GpuWorld, size: number, factor: number) {
    this.world = world;
    this.size = size;
    this.#factor = factor;
  }

  get adapterName(): string {
    const { vendor, architecture, description, isFallbackAdapter } = this.world.device.adapterInfo ?? {};
    const name = description || [vendor, architecture].join(' ').trim() || 'an unnamed adapter';
    return isFallbackAdapter ? `${name}, in software` : name;
  }

  get heedsPointer(): boolean {
    return hasHandItems(this.world.scene) && !isSpatial(this.world.scene);
  }

  /** What of a page's look applies here. Pages draw items by hand, from the CPU's world. */
  lookFrom({ background, species }: ViewOptions): ViewOptions {
    const items = hasHandItems(this.world.scene) && { [ITEM]: { shape: 'disc', color: palette().ink } as const };
    return { background, species: { ...species, ...items } };
  }

  /** `speed` is simulated seconds in a real one. Gives the seconds that were simulated. */
  advance(seconds: number, speed: number): number {
    const { dt } = this.world.scene;
    return dt * this.world.advance(Math.min(seconds * speed, Math.max(dt, LONGEST_FRAME * speed)));
  }

  setScene(scene: Scene): void {
    // Or a lower count of items would take the pointer's.
    this.point(undefined);
    this.world.setScene(enlarge(scene, this.#factor));
  }

  /** Puts an item under the pointer, or takes it away. */
  point(item: (Point & { intensity: number }) | undefined): void {
    const { world } = this;
    const id = this.#pointer;
    if (!this.heedsPointer) return;
    if (id === undefined) this.#pointer = item && world.add(ITEM, [item])[0];
    else if (item) world.write(ITEM, [{ id, ...item }]);
    else {
      world.remove(ITEM, [id]);
      this.#pointer = undefined;
    }
  }
}

// A view's part for a world on the GPU. This folder takes only types and flags from src/gpu, which a page need not load.

import type { GpuBuffers, GpuWorld } from '../../gpu/types.ts';
import { type Bounds, leastSideFor } from '../group-frame.ts';
import { refuse, type ViewOptions } from '../options.ts';
import type { Picture, Style } from '../picture.ts';
import type { WorldOnGpu } from '../worlds.ts';
import { Extent } from './extent.ts';
import { filled } from './passes.ts';
import { createGpuRenderer, type Frame } from './renderer.ts';

/** Seconds that a frame of `play` may advance, or else one step. More would make a slow device's next frame slower still. */
const LONGEST_FRAME = 1 / 30;

/** `redraw` draws the view again, unless a newer one has its canvas. A 3D world is known by the 2D types. */
export function createGpuPicture(
  canvas: HTMLCanvasElement,
  given: WorldOnGpu,
  { background, looks }: Style,
  { renderer: wanted = 'auto' }: ViewOptions,
  redraw: () => void,
): Picture {
  const world = given as GpuWorld;
  if (wanted !== 'auto') refuse('options.renderer', wanted, '"auto" for a GPU world, which WebGPU draws');
  /** Throws the world's own error if it has been disposed or its device has failed, even if it has no species. */
  const check = (): number => world.advance(0);
  check();
  const { device } = world;
  const axes = 'depth' in world.scene ? 3 : 2;
  const renderer = createGpuRenderer(canvas, device, axes, background);
  const extent = new Extent(device, axes, redrawSoon);
  let request = 0;

  /** For a view that is not drawn in every frame. Any draw that comes first calls this one off. */
  function redrawSoon(): void {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      try {
        check();
      } catch {
        // The world throws it again from the next call that its user makes.
        return;
      }
      redraw();
    });
  }

  function populated(): [name: string, buffers: GpuBuffers][] {
    const all = Object.keys(world.scene.species).map((name): [string, GpuBuffers] => [name, world.buffers(name)]);
    return all.filter(([, { count }]) => count > 0);
  }

  function depthOf(): Frame['depth'] {
    const { edges, depth = 1 } = world.scene as { edges: string; depth?: number };
    if (edges !== 'open' || !extent.box) return [0, depth];
    const [far, near] = [extent.box.low[2], extent.box.high[2]];
    // A group that is all at one z counts as near.
    return near > far ? [far, near] : [far - depth, near];
  }

  return {
    world,
    renderer: 'webgpu',
    bufferShare: () => Math.min(1, device.limits.maxTextureDimension2D / Math.max(canvas.width, canvas.height)),
    isUpright: axes === 3,
    bounds(): Bounds | undefined | null {
      if (!extent.box) return extent.box;
      const { low, high } = extent.box;
      const { dt, species } = world.scene;
      let [time, least] = [world.steps, 0];
      for (const [name, { lag }] of populated()) {
        const { speed, radius, motion } = species[name];
        time = world.steps - lag / dt;
        // Under force, `speed` is a cap that it may never come near.
        least = Math.max(least, leastSideFor(motion === 'force' ? 0 : speed * dt, radius));
      }
      return { left: low[0], right: high[0], top: low[1], bottom: high[1], time, least };
    },
    tracker(): never {
      throw new Error('camera.follow cannot follow an agent of a GPU world. Set camera.x and camera.y instead.');
    },
    advance: (seconds) => void world.advance(Math.min(seconds, Math.max(world.scene.dt, LONGEST_FRAME))),
    draw(projection, density): void {
      check();
      cancelAnimationFrame(request);
      const buffersOf = new Map(populated());
      const isOpen = world.scene.edges === 'open';
      if (isOpen) extent.measure(Array.from(buffersOf.values(), ({ pose, count }) => filled(pose, count, 2 * axes)));
      else extent.box = null;
      const layers = looks.of(world.scene).flatMap((look) => {
        const buffers = buffersOf.get(look.species);
        return buffers ? { look, buffers } : [];
      });
      renderer.draw({ projection, density, hasGrid: isOpen, depth: depthOf(), layers });
    },
    dispose(): void {
      cancelAnimationFrame(request);
      extent.dispose();
      renderer.dispose();
    },
  };
}

import type { Point } from 'turnwise';
import { dragCamera } from '../camera/gestures.ts';
import type { Drag } from '../input/pointers.ts';
import type { Page, Running } from '../pages/page.ts';
import { ITEM } from '../pages/parts/item-scene.ts';
import type { Stage } from '../stage.ts';
import type { GpuRun } from './run.ts';

/** Of the pointer's item, which must outweigh an agent's neighbours. */
const INTENSITY = 3;
/** Milliseconds over which frames and steps are counted. */
const RATE_PERIOD = 1000;
const ZOOM_HINT = { Pinch: 'Zoom in to see each agent. So does the wheel.' };

/** Millions in full would not fit their column. */
const showAgents = (count: number): string => count.toLocaleString('en', count < 1e6 ? {} : { notation: 'compact' });
const showRate = (rate: number): string => rate.toFixed(rate < 10 ? 1 : 0);

function agentsOf({ world }: GpuRun): number {
  const names = Object.keys(world.scene.species).filter((name) => name !== ITEM);
  return names.reduce(
    (sum, name) => sum + world.scene.species[name].count + world.scene.species[name].agents.length,
    0,
  );
}

function start(stage: Stage, gpu: GpuRun): Running {
  let since = { time: performance.now(), steps: gpu.world.steps };
  let frames = 0;
  let rates = { 'Steps/s': '…', 'Frames/s': '…' };
  let intensity = -INTENSITY;
  let pointer: Point | undefined;

  function stir(at: Point | undefined): void {
    pointer = at;
    if (stage.gpu === gpu) stage.attempt(() => gpu.point(at && { x: at.x, y: at.y, intensity }));
  }
  function letGo(): void {
    intensity = -INTENSITY;
    stir(pointer);
  }
  return {
    beforeFrame(): void {
      const now = { time: performance.now(), steps: gpu.world.steps };
      frames++;
      if (now.time - since.time < RATE_PERIOD) return;
      const rate = (count: number): string => showRate((1000 * count) / (now.time - since.time));
      rates = { 'Steps/s': rate(now.steps - since.steps), 'Frames/s': rate(frames) };
      [since, frames] = [now, 0];
    },
    hover: stir,
    press({ at, down }): Drag {
      if (!gpu.heedsPointer) return dragCamera(stage, down);
      intensity = INTENSITY;
      stir(at);
      return { end: letGo, cancel: letGo };
    },
    readouts: () => ({ Agents: showAgents(agentsOf(gpu)), ...rates }),
  };
}

/** Stands in for a page while its scene is on the GPU, where no agent can be read. */
export function pageOnGpu({ label, title, about, GpuControls }: Page, gpu: GpuRun): Page {
  return {
    ...{ label, title, about, cast: [] },
    get hints(): Page['hints'] {
      return { ...(gpu.heedsPointer ? { Point: 'Scare them', Hold: 'Draw them in' } : { Drag: 'Pan' }), ...ZOOM_HINT };
    },
    start: (stage) => ({ ...start(stage, gpu), Controls: GpuControls }),
  };
}

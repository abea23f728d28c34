import { checkPoint } from '../steer/check.ts';
import type { Point } from '../steer/index.ts';
import type { ResolvedScene, World } from '../world/index.ts';
import { type Camera, createRig } from './camera.ts';
import { DEFAULT_BACKGROUND, paletteFor, parseColor } from './color.ts';
import { createCpuPicture } from './cpu-picture.ts';
import { createGpuPicture } from './gpu/picture.ts';
import { Looks } from './looks.ts';
import { checkOptions, refuse, type ViewOptions } from './options.ts';
import { fromPixel, toPixel } from './projection.ts';
import type { Rect } from './renderer.ts';
import { createSurface } from './surface.ts';
import { isOnGpu, type WorldOnGpu } from './worlds.ts';

/** A world drawn on a canvas. That of a GPU world is a `View<'webgpu'>`. */
export type View<Renderer extends string = 'webgl2' | 'canvas2d'> = {
  /** The renderer in use. */
  readonly renderer: Renderer;
  /** Pans, zooms and follows. */
  readonly camera: Camera;
  /** Draws the world as it is now. */
  draw(): void;
  /** On every animation frame: advances the world, calls `onFrame` with the seconds since the last frame, and draws. */
  play(onFrame?: (seconds: number) => void): View<Renderer>;
  /** Stops `play`. */
  pause(): void;
  /** The world point under a point in client coordinates. A pointer event fits. */
  toWorld(client: Point): Point;
  /** Where a world point is drawn, in client coordinates. */
  toClient(point: Point): Point;
  /** Stops, frees the canvas for another view, and gives its WebGL context back. The world is left alone. */
  dispose(): void;
};

/** Each canvas's newest view's `draw`. Older views that were never disposed of must not be kept, with their worlds. */
const redraws = new WeakMap<EventTarget, () => void>();

function redraw({ currentTarget }: Event): void {
  redraws.get(currentTarget as EventTarget)?.();
}

/** Shows a world on a canvas, and draws it once. */
export function createView<Names extends string>(
  canvas: HTMLCanvasElement,
  world: World<Names>,
  options?: ViewOptions<NoInfer<Names>>,
): View;
/** Shows a GPU world on a canvas, straight from its buffers, and draws it once. A 3D one is seen along z, with +y up. */
export function createView<Names extends string>(
  canvas: HTMLCanvasElement,
  world: WorldOnGpu<Names>,
  options?: ViewOptions<NoInfer<Names>>,
): View<'webgpu'>;
/** The first form again. A world of type `any` takes the first form, and `ReturnType` and `Parameters` read the last. */
export function createView<Names extends string>(
  canvas: HTMLCanvasElement,
  world: World<Names>,
  options?: ViewOptions<NoInfer<Names>>,
): View;
export function createView(
  canvas: HTMLCanvasElement,
  world: World | WorldOnGpu,
  options: ViewOptions = {},
): View<string> {
  if (typeof canvas?.getContext !== 'function' || !canvas.style) refuse('canvas', canvas, 'a <canvas> element');
  if (typeof world?.advance !== 'function') refuse('world', world, 'a world from createWorld or createGpuWorld');
  if (!isOnGpu(world) && 'depth' in world.scene)
    throw new Error('turnwise/view draws only 2D worlds. Draw a 3D one with turnwise/three.');
  checkOptions(options, world.scene as ResolvedScene);

  const background = parseColor(options.background ?? DEFAULT_BACKGROUND);
  const style = { background, looks: new Looks(options.species ?? {}, paletteFor(background)) };
  const picture = isOnGpu(world)
    ? createGpuPicture(canvas, world, style, options, () => redraws.get(canvas) === view.draw && view.draw())
    : createCpuPicture(canvas, world, style, options);
  const aspect = (): number => picture.world.scene.width / picture.world.scene.height;
  const surface = createSurface(canvas, aspect, picture.bufferShare);
  const rig = createRig(picture, surface.box);
  let request = 0;
  let disposed = false;

  function checkLive(method: string): void {
    if (disposed) throw new Error(`${method}() was called on a view that has been disposed.`);
  }

  /** Takes a point of the canvas to the same point of the projection, or back. */
  function mirrored({ x, y }: Point, box: Rect): Point {
    return { x, y: picture.isUpright ? box.height - y : y };
  }

  const view: View<string> = {
    renderer: picture.renderer,
    camera: rig.camera,
    draw(): void {
      checkLive('draw');
      const density = surface.fit();
      rig.track();
      picture.draw(rig.projectOn(canvas), density);
    },
    play(onFrame): View<string> {
      checkLive('play');
      if (onFrame !== undefined && typeof onFrame !== 'function') refuse('onFrame', onFrame, 'a function');
      view.pause();
      let last: number | undefined;
      const frame = (now: number): void => {
        const current = request;
        const seconds = (now - (last ?? now)) / 1000;
        last = now;
        picture.advance(seconds);
        onFrame?.(seconds);
        if (!disposed) view.draw();
        // Asked for last, so that an error is thrown once and not on every frame; `onFrame` may also have paused.
        if (request === current) request = requestAnimationFrame(frame);
      };
      request = requestAnimationFrame(frame);
      return view;
    },
    pause(): void {
      cancelAnimationFrame(request);
      request = 0;
    },
    toWorld(client): Point {
      checkLive('toWorld');
      checkPoint('client', client);
      const box = surface.box();
      return fromPixel(rig.projectOn(box), mirrored({ x: client.x - box.x, y: client.y - box.y }, box));
    },
    toClient(point): Point {
      checkLive('toClient');
      checkPoint('point', point);
      const box = surface.box();
      const { x, y } = mirrored(toPixel(rig.projectOn(box), point), box);
      return { x: x + box.x, y: y + box.y };
    },
    dispose(): void {
      if (disposed) return;
      disposed = true;
      view.pause();
      if (redraws.get(canvas) === view.draw) redraws.delete(canvas);
      picture.dispose();
      surface.dispose();
    },
  };
  try {
    view.draw();
  } catch (error) {
    // The caller gets no view to dispose of.
    view.dispose();
    throw error;
  }
  redraws.set(canvas, view.draw);
  if (picture.restoredEvent) canvas.addEventListener(picture.restoredEvent, redraw);
  return view;
}

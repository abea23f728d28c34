// Draws a world whose agents are in the CPU's memory, with WebGL2 or Canvas 2D.

import type { Point } from '../steer/index.ts';
import type { World } from '../world/index.ts';
import { meanSpeedOf, motionOf, tilesOf } from '../world/inspect/index.ts';
import { createCanvasRenderer } from './canvas2d.ts';
import { flatPaint, parseColor } from './color.ts';
import { GRID_COLOR, GRID_DOT_SIZE, gridDots } from './grid.ts';
import { GroundColors } from './ground-colors.ts';
import { type Bounds, leastSideFor } from './group-frame.ts';
import { layOutSpecies } from './layout.ts';
import { ObstacleOutlines } from './obstacles.ts';
import { checkAgent, type ViewOptions } from './options.ts';
import type { Picture, Style } from './picture.ts';
import type { Renderer } from './renderer.ts';
import { Sprites } from './sprites.ts';
import { TilePages } from './tiles.ts';
import { createWebglRenderer } from './webgl.ts';

function createRenderer(canvas: HTMLCanvasElement, wanted: ViewOptions['renderer'] = 'auto'): Renderer {
  const renderer =
    (wanted === 'canvas2d' ? undefined : createWebglRenderer(canvas)) ??
    (wanted === 'webgl2' ? undefined : createCanvasRenderer(canvas));
  if (renderer) return renderer;
  throw new Error(
    `options.renderer is "${wanted}", but the browser lacks it or the canvas already has another kind of context. ` +
      'Use "auto" on a new canvas.',
  );
}

function groundColorsOf({ color, slow, layers = {} }: ViewOptions['obstacles'] = {}): GroundColors {
  const named = Object.entries(layers).flatMap(([name, css]) => (css ? [[name, parseColor(css)] as const] : []));
  return new GroundColors({
    wall: color === undefined ? undefined : parseColor(color),
    slow: slow === undefined ? undefined : parseColor(slow),
    layers: new Map(named),
  });
}

function measure(world: World): Bounds | undefined {
  const { dt, species } = world.scene;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  let time = world.steps;
  let least = 0;
  for (const [name, { speed, radius, motion }] of Object.entries(species)) {
    const { count, x, y, vx, vy, glide, lag } = motionOf(world, name);
    time = world.steps - lag;
    // Under force, `speed` is a cap that it may never come near.
    const pace = motion === 'force' ? meanSpeedOf(world, name) : speed;
    if (count > 0) least = Math.max(least, leastSideFor(pace * dt, radius));
    for (let i = 0; i < count; i++) {
      const atX = x[i] - vx[i] * dt * lag * glide.x[i];
      const atY = y[i] - vy[i] * dt * lag * glide.y[i];
      left = Math.min(left, atX);
      right = Math.max(right, atX);
      top = Math.min(top, atY);
      bottom = Math.max(bottom, atY);
    }
  }
  return left > right ? undefined : { left, right, top, bottom, time, least };
}

export function createCpuPicture(
  canvas: HTMLCanvasElement,
  world: World,
  { background, looks }: Style,
  options: ViewOptions,
): Picture {
  const groundColors = groundColorsOf(options.obstacles);
  const outlines = new ObstacleOutlines(groundColors);
  const tiles = new TilePages(groundColors);
  const gridPaint = flatPaint(GRID_COLOR);
  const renderer = createRenderer(canvas, options.renderer);
  const sprites = new Sprites();
  return {
    world,
    renderer: renderer.name,
    restoredEvent: renderer.restoredEvent,
    bufferShare: renderer.bufferShare,
    isUpright: false,
    bounds: () => measure(world),
    tracker(agent): () => Point {
      checkAgent('camera.follow', agent, world);
      return () => world.pose(agent);
    },
    advance: (seconds) => void world.advance(seconds),
    draw(projection, density): void {
      renderer.begin(projection.area, background);
      if (world.scene.edges === 'open') {
        sprites.count = 0;
        for (const [x, y] of gridDots(projection)) sprites.push(x, y, GRID_DOT_SIZE * density, 0, 0);
        renderer.draw(sprites, 'disc', gridPaint);
      }
      if (groundColors.shows) {
        tiles.draw(renderer, tilesOf(world), projection);
        if (world.obstacles.length > 0) renderer.fill(outlines.of(world, projection));
      }
      for (const look of looks.of(world.scene)) {
        layOutSpecies(sprites, world, look, projection);
        renderer.draw(sprites, look.shape, look.paint);
      }
    },
    dispose: () => renderer.dispose(),
  };
}

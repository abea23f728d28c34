// Draws agents from the buffers that they are stepped in. A kernel lists those in sight, which become sprites.
// Those of a species that is too fine for that are summed in a grid of pixels instead, and drawn as a haze.

import { Usage } from '../../gpu/flags.ts';
import type { GpuBuffers } from '../../gpu/types.ts';
import { parseColor, type Rgba } from '../color.ts';
import { GRID_COLOR, GRID_DOT_SIZE, gridGap } from '../grid.ts';
import type { PaintedLook } from '../looks.ts';
import type { Projection } from '../projection.ts';
import { isHaze, MIN_SIZE, sizeOf } from '../sizes.ts';
import { type Bindings, bind, createKernel, FrameBuffers, filled, WORD_BYTES } from './passes.ts';
import { cullShader, GROUND_SHADER, splatShader, spriteShader } from './shaders.ts';

/** Cells of the haze, which take 16 bytes each. A canvas with more pixels has several to a cell. */
const MOST_CELLS = 2 ** 22;
/** The `d` of the ground's shader where agents are evenly spread, and the most that one agent in a cell adds to it. */
const EVEN_HAZE = 0.7;
const MOST_GAIN = 3;
/** Room for copies across wrapped edges, beyond one sprite for each agent. Each has at most three. */
const MOST_COPIES = 2 ** 20;
/** The storage buffers that the sprites' vertex shader reads. A device in compatibility mode may allow none. */
const VERTEX_BINDINGS = 5;
const OVER: GPUBlendComponent = { operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };

/** A species that has agents. */
export type Layer = { look: PaintedLook; buffers: GpuBuffers };

export type Frame = {
  projection: Projection;
  /** Pixels in a CSS pixel. */
  density: number;
  hasGrid: boolean;
  /** In 3D, the z of the farthest and the nearest agents. */
  depth: readonly [far: number, near: number];
  layers: readonly Layer[];
};

export type GpuRenderer = { draw(frame: Frame): void; dispose(): void };

/** The grid of the haze: the pixels along a cell's side, and its columns and rows. */
type Cells = [columns: number, rows: number, side: number];

/** Each canvas's newest renderer. An older one that is disposed of must leave the context to it. */
const owners = new WeakMap<HTMLCanvasElement, GpuRenderer>();

function premultiplied([red, green, blue, alpha]: Rgba): Rgba {
  return [red * alpha, green * alpha, blue * alpha, alpha];
}

function cellsOf({ width, height }: HTMLCanvasElement): Cells {
  const side = Math.ceil(Math.sqrt((width * height) / MOST_CELLS));
  return [Math.ceil(width / side), Math.ceil(height / side), side];
}

export function createGpuRenderer(
  canvas: HTMLCanvasElement,
  device: GPUDevice,
  axes: number,
  background: Rgba,
): GpuRenderer {
  // TypeScript's DOM types lack this limit, as do older browsers.
  const { maxStorageBuffersInVertexStage = Infinity } = device.limits as { maxStorageBuffersInVertexStage?: number };
  if (maxStorageBuffersInVertexStage < VERTEX_BINDINGS) {
    throw new Error(`To be drawn, a world needs a device with a maxStorageBuffersInVertexStage of ${VERTEX_BINDINGS}.`);
  }
  const context = canvas.getContext('webgpu') as GPUCanvasContext | null;
  if (!context) {
    throw new Error(
      'A GPU world is drawn with WebGPU, but the canvas already has another kind of context. Use a new canvas.',
    );
  }
  const format = navigator.gpu.getPreferredCanvasFormat();
  const [drawGround, drawSprites] = [GROUND_SHADER, spriteShader(axes)].map((code) => {
    const module = device.createShaderModule({ code });
    const targets = [{ format, blend: { color: OVER, alpha: OVER } }];
    return device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets } });
  });
  const splat = createKernel(device, 'splat', splatShader(axes));
  const cull = createKernel(device, 'cull', cullShader(axes));
  const store = new FrameBuffers(device);
  const colors = [background, parseColor(GRID_COLOR)].flatMap(premultiplied);
  const down = axes === 3 ? -1 : 1;

  function lookValues({ look, buffers }: Layer, { projection, depth: [far, near] }: Frame): number[] {
    const { centre, scale, window = { width: 0, height: 0 } } = projection;
    const { base, alongX, alongY, alongBlend } = look.paint;
    const { from = 0, to = 1 } = look.blendedBy ?? {};
    const size = Math.max(MIN_SIZE, sizeOf(look, buffers.count, projection));
    return [
      ...[...base, ...alongX, ...alongY, ...alongBlend],
      ...[centre.x, centre.y, scale, scale * down, canvas.width, canvas.height],
      ...[window.width * scale, window.height * scale, from, 1 / (to - from), far, 1 / (near - far)],
      ...[...cellsOf(canvas), buffers.lag, size, Number(look.shape === 'disc')],
    ];
  }

  /** `hazy` is how many agents the haze holds. */
  function groundValues({ projection, density, hasGrid }: Frame, hazy: number): number[] {
    const { centre, scale, span } = projection;
    const [columns, rows, side] = cellsOf(canvas);
    const gap = gridGap(projection);
    const origin = [(canvas.width / 2 - centre.x * scale) % gap, (canvas.height / 2 - centre.y * scale * down) % gap];
    const gain = hazy && Math.min(MOST_GAIN, (EVEN_HAZE * (span / side) ** 2) / hazy);
    return [...colors, ...origin, columns, rows, side, gain, hasGrid ? gap : 0, GRID_DOT_SIZE * density];
  }

  function bindingsOf(layer: Layer, frame: Frame, index: number): Bindings {
    const { count, pose, vx, vy, traits } = layer.buffers;
    const trait = layer.look.blendedBy?.trait;
    // With no blend, any column will do.
    const blends = trait !== undefined && Object.hasOwn(traits, trait) ? traits[trait] : vx;
    const look = store.uniform(`look ${index}`, lookValues(layer, frame));
    return [look, filled(pose, count, 2 * axes), ...[vx, vy, blends].map((column) => filled(column, count))];
  }

  /** Gives what draws the sprites that it lists. */
  function listSprites(
    encoder: GPUCommandEncoder,
    species: Bindings,
    count: number,
    index: number,
  ): (pass: GPURenderPassEncoder) => void {
    const room = count + Math.min(3 * count, MOST_COPIES);
    const sprites = store.take(`sprites ${index}`, room * WORD_BYTES, Usage.Storage);
    const draw = store.take(`draw ${index}`, 4 * WORD_BYTES, Usage.Storage | Usage.Indirect);
    encoder.clearBuffer(draw.buffer);
    cull(encoder, [...species.slice(0, -1), undefined, sprites, draw], count);
    return (pass) => {
      pass.setPipeline(drawSprites);
      pass.setBindGroup(0, bind(device, drawSprites, [...species, sprites]));
      pass.drawIndirect(draw.buffer, 0);
    };
  }

  const renderer: GpuRenderer = {
    draw(frame): void {
      if (owners.get(canvas) !== renderer) context.configure({ device, format, alphaMode: 'premultiplied' });
      owners.set(canvas, renderer);
      const { projection, layers } = frame;
      const inHaze = layers.filter(({ look, buffers }) => isHaze(look, buffers.count, projection));
      const hazy = inHaze.reduce((sum, { buffers }) => sum + buffers.count, 0);
      const [columns, rows] = hazy > 0 ? cellsOf(canvas) : [1, 1];
      const haze = store.take('haze', columns * rows * 4 * WORD_BYTES, Usage.Storage);
      const encoder = device.createCommandEncoder();
      encoder.clearBuffer(haze.buffer, 0, haze.size);
      const draws = layers.flatMap((layer, index) => {
        const species = bindingsOf(layer, frame, index);
        if (!inHaze.includes(layer)) return listSprites(encoder, species, layer.buffers.count, index);
        splat(encoder, [...species, haze], layer.buffers.count);
        return [];
      });

      const view = context.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
      const { x, y, width, height } = projection.area;
      pass.setScissorRect(x, y, Math.max(0, width), Math.max(0, height));
      pass.setPipeline(drawGround);
      pass.setBindGroup(0, bind(device, drawGround, [store.uniform('ground', groundValues(frame, hazy)), haze]));
      pass.draw(3);
      for (const draw of draws) draw(pass);
      pass.end();
      device.queue.submit([encoder.finish()]);
      store.endFrame();
    },
    dispose(): void {
      store.dispose();
      if (owners.get(canvas) !== renderer) return;
      owners.delete(canvas);
      context.unconfigure();
    },
  };
  return renderer;
}

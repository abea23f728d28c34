import type { World } from '../../../3d/index.ts';
import { dot, type Triple } from '../../../math/spatial/triple.ts';
import type { Projection } from '../../../view/projection.ts';
import { aim } from '../camera.ts';
import { captureFrame, type Frame, STRIDE } from '../frames.ts';
import { distinct, type Inks } from '../palette.ts';
import { pictureSize, type Stage } from '../stage.ts';
import { elementsOf } from '../svg.ts';
import { boxEdges, floor } from './backdrop.ts';
import { DepthOrder, spanOf } from './depth-order.ts';
import { drawContents, SPATIAL_COLUMNS, SPATIAL_STRIDE, vectorAt } from './draw.ts';
import { lensOf } from './lens.ts';
import { shapesOf } from './obstacles.ts';
import { type Viewpoint, viewFrom } from './view.ts';

/** The room on each side of the world's box, as a share of its longest side. */
const MARGIN = 0.03;

export function spatialStage(world: World, pixels: number, inks: Inks, viewpoint: Viewpoint): Stage {
  const { scene } = world;
  const size: Triple = [scene.width, scene.height, scene.depth];
  const isOpen = scene.edges === 'open';
  const view = viewFrom(viewpoint, [scene.up.x, scene.up.y, scene.up.z]);
  const box = { low: [0, 0, 0] as const, high: size, radius: MARGIN * Math.max(...size) };
  const [[left, right], [top, bottom]] = [spanOf(box, view.right), spanOf(box, view.down)];
  // The camera is aimed at the world's projection, as if that were a 2D world.
  const flat = { width: right - left, height: bottom - top, edges: isOpen ? 'open' : 'wall' } as const;
  const picture = pictureSize(flat, pixels);
  const shapes = shapesOf(world, size);
  const setting = { scene, size, picture, inks, order: new DepthOrder(shapes, view) };

  const flatten = (frame: Frame): Frame =>
    frame.map((data) => {
      const places = new Float32Array((data.length / SPATIAL_STRIDE) * STRIDE);
      for (let from = 0, to = 0; from < data.length; from += SPATIAL_STRIDE, to += STRIDE) {
        const point = vectorAt(data, from);
        places[to] = dot(point, view.right) - left;
        places[to + 1] = dot(point, view.down) - top;
      }
      return places;
    });

  function* draw(frames: readonly Frame[], camera: Projection): Generator<string> {
    const lens = lensOf(view, camera, left, top);
    yield* elementsOf(isOpen ? floor(lens) : boxEdges(size, lens, 'far'));
    yield* drawContents(setting, frames, lens);
    if (!isOpen) yield* elementsOf(boxEdges(size, lens, 'near'));
  }

  return {
    picture,
    colors: distinct(shapes.flatMap(({ tones }) => tones)),
    capture: () => captureFrame(world, SPATIAL_COLUMNS),
    aim: (frames, last) => aim(isOpen ? frames.map(flatten) : [], flat, picture, last),
    draw,
  };
}

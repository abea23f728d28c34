import type { Point } from 'turnwise';
import type { Stage } from '../stage.ts';

const MOST_ZOOM = 64;
/** Only an open world has more to show than zoom 1 does. */
const LEAST_OPEN_ZOOM = 0.1;

/** Moves the picture by CSS pixels. */
export function pan({ view: { camera } }: Stage, dx: number, dy: number): void {
  const { x, y, scale } = camera;
  Object.assign(camera, { x: x - dx / scale, y: y - dy / scale });
}

/** Zooms about a point in client coordinates, or about the middle, where a followed agent stays. */
export function zoom(stage: Stage, factor: number, about?: Point): void {
  const { camera } = stage.view;
  const { x, y, scale } = camera;
  const least = stage.world.scene.edges === 'open' ? LEAST_OPEN_ZOOM : 1;
  const wanted = Math.min(Math.max(camera.zoom * factor, least), MOST_ZOOM);
  if (wanted === camera.zoom) return;
  camera.zoom = wanted;
  if (!about || camera.follow) return;
  const box = stage.canvas.getBoundingClientRect();
  const shift = 1 / scale - 1 / camera.scale;
  Object.assign(camera, {
    x: x + (about.x - box.x - box.width / 2) * shift,
    y: y + (about.y - box.y - box.height / 2) * shift,
  });
}

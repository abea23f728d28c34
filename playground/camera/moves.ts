import type { Point } from 'turnwise';
import type { View } from 'turnwise/view';
import type { World } from 'turnwise/world';
import { type AnyView, isOrbiting } from './views.ts';

type Camera = View['camera'];
type Picture = { view: AnyView; world: World; canvas: HTMLCanvasElement; isSpatial: boolean };

const MOST_ZOOM = 64;
/** Enough to see one agent among millions. */
const MOST_GPU_ZOOM = 1024;
/** Only an open world has more to show than zoom 1 does. */
const LEAST_OPEN_ZOOM = 0.1;

/** The cameras that a person has placed. In an open world, the others follow the group. */
const placed = new WeakSet<Camera>();

function place(camera: Camera, { x, y }: Point): void {
  placed.add(Object.assign(camera, { x, y }));
}

/** Which way y runs on the page. The flat picture of a 3D world on the GPU has +y up. */
const downOf = ({ isSpatial }: Picture): number => (isSpatial ? -1 : 1);

/** Moves the picture by CSS pixels. An orbiting one turns instead. */
export function pan(picture: Picture, dx: number, dy: number): void {
  const { view } = picture;
  const { x, y, scale } = view.camera;
  if (isOrbiting(view)) view.orbit(dx, dy);
  else place(view.camera, { x: x - dx / scale, y: y - (downOf(picture) * dy) / scale });
}

/** Zooms about a point in client coordinates, or about the middle, where a followed agent stays, as does what a 3D camera circles. */
export function zoom(picture: Picture, factor: number, about?: Point): void {
  const { view, world, canvas } = picture;
  const { camera } = view;
  const { x, y, scale } = camera;
  const least = world.scene.edges === 'open' || isOrbiting(view) ? LEAST_OPEN_ZOOM : 1;
  const wanted = Math.min(
    Math.max(camera.zoom * factor, least),
    view.renderer === 'webgpu' ? MOST_GPU_ZOOM : MOST_ZOOM,
  );
  if (wanted === camera.zoom) return;
  camera.zoom = wanted;
  if (!about || camera.follow || isOrbiting(view)) return;
  const box = canvas.getBoundingClientRect();
  const shift = 1 / scale - 1 / camera.scale;
  place(camera, {
    x: x + (about.x - box.x - box.width / 2) * shift,
    y: y + downOf(picture) * (about.y - box.y - box.height / 2) * shift,
  });
}

export function resetView({ view: { camera } }: Picture): void {
  camera.reset();
  placed.delete(camera);
}

/**
 * Makes a new view of the same world show what the old one did. A camera that was never placed stays at home, which is
 * elsewhere if the world has been resized.
 */
export function carryCamera(from: AnyView, to: AnyView): void {
  if (placed.has(from.camera)) place(to.camera, from.camera);
  if (isOrbiting(from) && isOrbiting(to)) Object.assign(to.bearing, from.bearing);
  Object.assign(to.camera, { zoom: from.camera.zoom, follow: from.camera.follow });
}

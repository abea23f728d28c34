/**
 * Draws a world on a canvas.
 * @module turnwise/view
 */

export type { Camera } from './camera.ts';
export type { SpeciesStyle, ViewOptions } from './options.ts';
export type { Reasons } from './overlay/diagram.ts';
export { createOverlay, type Overlay } from './overlay/overlay.ts';
export { createView, type View } from './view.ts';

import type { Paint, Rgba } from './color.ts';
import type { Sprites } from './sprites.ts';

export type Shape = 'dart' | 'disc';
export type Rect = { x: number; y: number; width: number; height: number };

export type Fill = { path: Path2D; color: Rgba };
/** A part of an image, stretched over whole pixels of the canvas. `from` may reach a little past the image. */
export type Patch = { image: ImageData; from: Rect; to: Rect };

/** A dart that points along +x with its tip at 1: its wings are at (wingX, ±wingY) and its notch at (notchX, 0). */
export const DART = { wingX: -0.8, wingY: 0.6, notchX: -0.4 };

/** Works in the canvas's own pixels and knows nothing of worlds. */
export type Renderer = {
  readonly name: 'webgl2' | 'canvas2d';
  /** The canvas's event for a context that has come back from a loss, with nothing drawn on it. */
  readonly restoredEvent: string;
  /** The share of the canvas's width and height that the browser has given it a buffer for: 1 unless it is very large. */
  bufferShare(): number;
  /** Clears the canvas, fills `area` and confines the frame to it. */
  begin(area: Rect, background: Rgba): void;
  /** Once a frame. An image must not change once it has been given: a renderer keeps a copy while it is in use. */
  patch(patches: readonly Patch[]): void;
  /** A list must not change once it has been given: a renderer may keep its picture of it. */
  fill(fills: readonly Fill[]): void;
  draw(sprites: Sprites, shape: Shape, paint: Paint): void;
  dispose(): void;
};

import { toCss } from './color.ts';
import type { Fill } from './renderer.ts';

export function fillPaths(context: CanvasRenderingContext2D, fills: readonly Fill[]): void {
  for (const { path, color } of fills) {
    context.fillStyle = toCss(color);
    context.fill(path);
  }
}

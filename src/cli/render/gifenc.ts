import { createRequire } from 'node:module';
import type { Rgb } from './palette.ts';

/** The part of gifenc that the project uses. It ships no types. */
interface Gifenc {
  quantize(rgba: Uint8Array, colors: number): Rgb[];
  applyPalette(rgba: Uint8Array, palette: Rgb[]): Uint8Array;
  GIFEncoder(options?: object): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };
}

/** A function, so that a command that draws nothing does not load it. */
export function loadGifenc(): Gifenc {
  return createRequire(import.meta.url)('gifenc');
}

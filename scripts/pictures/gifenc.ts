import { createRequire } from 'node:module';

type Palette = number[][];

/** The part of gifenc that is used here. It ships no types. */
export const gifenc: {
  quantize(rgba: Uint8Array, colors: number): Palette;
  applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
  };
} = createRequire(import.meta.url)('gifenc');

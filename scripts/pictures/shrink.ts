import { encode } from 'fast-png';
import { PNG } from 'pngjs';
import { loadGifenc } from '../../src/cli/render/gifenc.ts';

const COLORS = 256;

/** A PNG with a palette, which is about a third of the size. A smooth gradient would show bands. */
export function shrink(file: Buffer): Uint8Array {
  const gifenc = loadGifenc();
  const { width, height, data } = PNG.sync.read(file);
  const rgba = new Uint8Array(data);
  const palette = gifenc.quantize(rgba, COLORS);
  return encode(
    { width, height, data: gifenc.applyPalette(rgba, palette), channels: 1, palette },
    { zlib: { level: 9 } },
  );
}

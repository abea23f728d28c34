import type { Size } from '../../view/projection.ts';
import type { Write } from '../output.ts';
import { loadGifenc } from './gifenc.ts';
import type { Rgb } from './palette.ts';

const FRAME_MS = 30;

/** Writes a GIF that loops, a frame of indices at a time. All frames share one palette, so that colours hold still. */
export async function writeGif(
  film: AsyncIterable<Uint8Array>,
  { width, height }: Size,
  palette: Rgb[],
  write: Write,
): Promise<void> {
  const encoder = loadGifenc().GIFEncoder({ auto: false });
  encoder.writeHeader();
  let first = true;
  for await (const indices of film) {
    const options = { first, palette: first ? palette : undefined, delay: FRAME_MS };
    encoder.writeFrame(indices, width, height, options);
    first = false;
    await write(encoder.bytes());
    encoder.reset();
  }
  encoder.finish();
  await write(encoder.bytes());
}

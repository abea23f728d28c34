import { createRequire } from 'node:module';
import type { Size } from '../../view/projection.ts';
import type { Write } from '../output.ts';
import type { Rgb } from './palette.ts';

/** The part of gifenc that is used here. It ships no types. */
interface Gifenc {
  GIFEncoder(options: object): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };
}

const FRAME_MS = 30;

/** Writes a GIF that loops, a frame of indices at a time. All frames share one palette, so that colours hold still. */
export async function writeGif(
  film: AsyncIterable<Uint8Array>,
  { width, height }: Size,
  palette: Rgb[],
  write: Write,
): Promise<void> {
  const { GIFEncoder }: Gifenc = createRequire(import.meta.url)('gifenc');
  const encoder = GIFEncoder({ auto: false });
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

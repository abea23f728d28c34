import { createRequire } from 'node:module';
import { DEFAULT_BACKGROUND } from '../../view/color.ts';
import type { Write } from '../output.ts';
import type { Size } from './camera.ts';
import { type Inks, OBSTACLE_COLOR, type Rgb, shadesOf } from './palette.ts';

/** The part of gifenc that is used here. It ships no types. */
interface Gifenc {
  applyPalette(rgba: Uint8Array, palette: Rgb[]): Uint8Array;
  GIFEncoder(options: object): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };
}

const FRAME_MS = 30;
/** gifenc takes near colours for one, so finer shades of the dim obstacles would make the background flicker. */
const OBSTACLE_SHADES = 3;

/** Writes a GIF that loops, a frame at a time. All frames share one palette, so that colours hold still. */
export async function writeGif(
  film: AsyncIterable<Uint8Array>,
  { width, height }: Size,
  inks: Inks,
  write: Write,
): Promise<void> {
  const { applyPalette, GIFEncoder }: Gifenc = createRequire(import.meta.url)('gifenc');
  const palette = [
    ...shadesOf(DEFAULT_BACKGROUND, 1),
    ...shadesOf(OBSTACLE_COLOR, OBSTACLE_SHADES),
    ...inks.colors.flatMap((color) => shadesOf(color)),
  ];
  const encoder = GIFEncoder({ auto: false });
  encoder.writeHeader();
  let first = true;
  for await (const pixels of film) {
    const options = { first, palette: first ? palette : undefined, delay: FRAME_MS };
    encoder.writeFrame(applyPalette(pixels, palette), width, height, options);
    first = false;
    await write(encoder.bytes());
    encoder.reset();
  }
  encoder.finish();
  await write(encoder.bytes());
}

// SVG elements, as a file of one of the three formats. The rasterizer is loaded only for those that need it.
import type { Size } from '../../view/projection.ts';
import type { Write } from '../output.ts';
import { writeGif } from './gif.ts';
import type { Rgb } from './palette.ts';
import { svgFile } from './svg.ts';

/** Bounds the memory that trails take: 64 MB, or 96 MB in 3D. Those of tracks take about three times that. */
export const MAX_TRAIL_POINTS = 4_000_000;
export const FILM_TRAIL_FRAMES = 24;

export interface Canvas {
  readonly picture: Size;
  readonly palette: Rgb[];
  readonly write: Write;
}

export async function writeFilm(
  { picture, palette, write }: Canvas,
  drawings: AsyncIterable<Iterable<string>>,
): Promise<void> {
  const { toIndices } = await import('./raster.ts');
  async function* film(): AsyncGenerator<Uint8Array> {
    for await (const elements of drawings) yield toIndices(picture, elements, palette);
  }
  return writeGif(film(), picture, palette, write);
}

/** `format` is ".png" or ".svg". */
export async function writeStill(
  { picture, palette, write }: Canvas,
  format: string,
  elements: Iterable<string>,
): Promise<void> {
  if (format === '.png') return write((await import('./raster.ts')).toPng(picture, elements, palette));
  for (const text of svgFile(picture, elements)) await write(text);
}

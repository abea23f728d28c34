import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { encode } from 'fast-png';
import type { Size } from '../../view/projection.ts';
import { loadGifenc } from './gifenc.ts';
import type { Rgb } from './palette.ts';
import { svgFile } from './svg.ts';

/** resvg holds a whole document in memory, so a larger drawing is done in layers, each over a PNG of those before. */
const LAYER_CHARACTERS = 8_000_000;
/** zlib's usual level. fast-png's own is 3, which makes larger files. */
const COMPRESSION_LEVEL = 6;

type Image = ReturnType<InstanceType<typeof Resvg>['render']>;

const { applyPalette } = loadGifenc();

await initWasm(readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));

function drawLayer(size: Size, elements: string, read: (image: Image) => Uint8Array): Uint8Array {
  const resvg = new Resvg(Buffer.from([...svgFile(size, [elements])].join('')));
  const image = resvg.render();
  resvg.free();
  const bytes = read(image);
  image.free();
  return bytes;
}

function topLayer(size: Size, elements: Iterable<string>): string {
  let layer = '';
  let room = LAYER_CHARACTERS;
  for (const element of elements) {
    if (room < 0) {
      const png = Buffer.from(drawLayer(size, layer, (image) => image.asPng())).toString('base64');
      layer = `<image image-rendering="optimizeSpeed" href="data:image/png;base64,${png}"/>`;
      room = LAYER_CHARACTERS;
    }
    layer += element;
    room -= element.length;
  }
  return layer;
}

/** For each pixel, the index of the nearest colour in `palette`. */
export function toIndices(size: Size, elements: Iterable<string>, palette: Rgb[]): Uint8Array {
  const pixels = drawLayer(size, topLayer(size, elements), (image) => image.pixels);
  return applyPalette(pixels, palette);
}

export function toPng(size: Size, elements: Iterable<string>, palette: Rgb[]): Uint8Array {
  const data = toIndices(size, elements, palette);
  return encode({ ...size, data, channels: 1, palette }, { zlib: { level: COMPRESSION_LEVEL } });
}

// Turns a tile layer's data into global tile IDs.
import { base64 } from '@scure/base';
// The build for Node would load its worker threads.
import { gunzipSync, unzlibSync } from 'fflate/browser';
import { refuse } from '../scene/errors.ts';
import { MAX_GID } from './format.ts';
import type { Chunk } from './layers.ts';

const GID_BYTES = 4;
const INFLATERS = new Map([
  ['zlib', unzlibSync],
  ['gzip', gunzipSync],
]);
const OTHER_FORMAT = 'in Tiled, set Map > Map Properties > Tile Layer Format to CSV, and export the map again';

function bytesOf(data: string, { compression, path, width, height }: Chunk): Uint8Array {
  const inflate = INFLATERS.get(compression);
  if (compression && !inflate) refuse(`${path}'s compression`, compression, `zlib, gzip or none (${OTHER_FORMAT})`);
  try {
    const bytes = base64.decode(data.trim());
    // With room for one tile too many, data that is too long shows as such and takes no more memory.
    return inflate ? inflate(bytes, { out: new Uint8Array((width * height + 1) * GID_BYTES) }) : bytes;
  } catch (cause) {
    throw new Error(`${path}.data is damaged: it is not base64${inflate ? ` of ${compression} data` : ''}.`, { cause });
  }
}

/** Row by row, with their flip bits. */
export function gidsOf(chunk: Chunk): ArrayLike<number> {
  const { data, width, height, path } = chunk;
  const checkCount = (count: number): void => {
    if (count !== width * height) refuse(`The number of tiles in ${path}.data`, count, `${width} × ${height}`);
  };
  if (Array.isArray(data)) {
    checkCount(data.length);
    const bad = data.findIndex((gid) => !Number.isInteger(gid) || gid < 0 || gid > MAX_GID);
    if (bad >= 0) refuse(`${path}.data[${bad}]`, data[bad], `a global tile ID, from 0 to ${MAX_GID}`);
    return data;
  }
  if (typeof data !== 'string') refuse(`${path}.data`, data, 'a list of global tile IDs, or base64 text');
  const bytes = bytesOf(data, chunk);
  checkCount(bytes.length / GID_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint32Array(width * height).map((_, index) => view.getUint32(index * GID_BYTES, true));
}

// Tells a file's format from its first bytes, whatever its name.
import { refuse } from '../../steer/check.ts';
import { NPY_MAGIC } from './npy.ts';

/** The bytes of a file, whole or in chunks that are not reused, or its text. */
export type TrackSource = string | Uint8Array | ArrayBuffer | Iterable<Uint8Array>;

/** Formats that trackers write and that are not read, by how they start. */
const FOREIGN = {
  'PK\x03\x04': 'a zip archive, as a .npz or .xlsx file is',
  '\x1f\x8b': 'compressed with gzip',
  '\x89HDF': 'an HDF5 file',
  'MATLAB ': 'a MATLAB file',
  PAR1: 'a Parquet file',
  'SQLite ': 'an SQLite database',
};
const TELLING_BYTES = 8;
const ALLOWED = 'text, a Uint8Array, an ArrayBuffer, or an iterable of Uint8Arrays';

function* chunksOf(source: Exclude<TrackSource, string>): Generator<Uint8Array> {
  if (source instanceof Uint8Array) yield source;
  else if (source instanceof ArrayBuffer) yield new Uint8Array(source);
  else if (typeof source?.[Symbol.iterator] !== 'function') refuse('source', source, ALLOWED);
  else for (const chunk of source) yield chunk instanceof Uint8Array ? chunk : refuse('source', source, ALLOWED);
}

/** Calls `read` with all the chunks. They are closed afterwards, even if it stops early. */
export function withChunks<Result>(
  source: Exclude<TrackSource, string>,
  name: string,
  read: (chunks: Generator<Uint8Array>, isNpy: boolean) => Result,
): Result {
  const rest = chunksOf(source);
  const start: number[] = [];
  let cut: Uint8Array = new Uint8Array(0);
  function* again(): Generator<Uint8Array> {
    yield* [Uint8Array.from(start), cut];
    yield* rest;
  }
  try {
    while (start.length < TELLING_BYTES) {
      const { done, value } = rest.next();
      if (done) break;
      start.push(...value.subarray(0, TELLING_BYTES));
      cut = value.subarray(TELLING_BYTES);
    }
    const text = String.fromCharCode(...start);
    const foreign = Object.entries(FOREIGN).find(([magic]) => text.startsWith(magic));
    if (foreign) throw new Error(`${name} is ${foreign[1]}. Save the tracks as plain CSV or as .npy.`);
    return read(again(), text.startsWith(NPY_MAGIC));
  } finally {
    rest.return(undefined);
  }
}

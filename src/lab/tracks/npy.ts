// NumPy's format: https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
import { show } from '../../scene/errors.ts';
import { meaningOf } from './names.ts';
import { askedSpecies, LARGEST, MOST, type ReadOptions, type Sample, type Samples, tooMany } from './samples.ts';

export const NPY_MAGIC = '\x93NUMPY';
/** The magic, the version, and the header's length in its longer form. */
const PREFIX_BYTES = 12;
/** As in NumPy's own reader. */
const LONGEST_HEADER = 10_000;

type Getter = (view: DataView, offset: number, isLittle: boolean) => number;

/** By NumPy's code, whose digit is the size in bytes. */
const GETTERS: Readonly<Record<string, Getter | undefined>> = {
  f4: (view, offset, isLittle) => view.getFloat32(offset, isLittle),
  f8: (view, offset, isLittle) => view.getFloat64(offset, isLittle),
  i2: (view, offset, isLittle) => view.getInt16(offset, isLittle),
  i4: (view, offset, isLittle) => view.getInt32(offset, isLittle),
  i8: (view, offset, isLittle) => Number(view.getBigInt64(offset, isLittle)),
};

/** Takes bytes in order from a file's chunks. It gives fewer than were asked for only at the end. */
function byteReader(chunks: Iterator<Uint8Array>): (count: number) => Uint8Array {
  let rest: Uint8Array = new Uint8Array(0);
  return (count) => {
    const bytes = new Uint8Array(count);
    for (let size = 0; size < count; ) {
      if (rest.length === 0) {
        const { done, value } = chunks.next();
        if (done) return bytes.subarray(0, size);
        rest = value;
      }
      const part = rest.subarray(0, count - size);
      bytes.set(part, size);
      size += part.length;
      rest = rest.subarray(part.length);
    }
    return bytes;
  };
}

function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

function readHeader(take: (count: number) => Uint8Array, name: string): { type: string; order: string; shape: string } {
  const damaged = new Error(`${name} starts as a .npy file does, but its header is damaged.`);
  const prefix = take(PREFIX_BYTES);
  if (prefix.length < PREFIX_BYTES) throw damaged;
  // In version 1 the length has two bytes, so the prefix holds the header's first two.
  const isFirstVersion = prefix[NPY_MAGIC.length] === 1;
  const length = isFirstVersion ? viewOf(prefix).getUint16(8, true) - 2 : viewOf(prefix).getUint32(8, true);
  if (length < 0 || length > LONGEST_HEADER) throw damaged;
  const text = String.fromCharCode(...prefix, ...take(length));
  const type = /'descr':\s*(?:'([^']*)'|\[)/.exec(text);
  const order = /'fortran_order':\s*(True|False)/.exec(text)?.[1];
  const shape = /'shape':\s*(\([\d\s,L]*\))/.exec(text)?.[1];
  if (!type || !order || !shape) throw damaged;
  return { type: type[1] ?? 'records', order, shape };
}

/** An array has no names, so all that `columns` can do is leave out z. */
function leavesOutZ(columns: readonly string[] = []): boolean {
  if (columns.some((entry) => entry.includes('='))) return columns.includes('z=');
  return columns.length > 0 && !columns.some((entry) => meaningOf(entry)?.role === 'z');
}

/** The indexes of the individuals to read. */
function chooseIndividuals(count: number, options: ReadOptions): number[] {
  const { name, speciesCounts, optionName } = options;
  const all = Array.from({ length: count }, (_, index) => index);
  if (!options.species) return all;
  if (!speciesCounts) throw new Error(`${name} is an array, which has no species. Leave out ${optionName('species')}.`);
  const species = askedSpecies(options, Object.keys(speciesCounts));
  let end = 0;
  const chosen = Object.entries(speciesCounts).flatMap(([each, size]) => {
    end += size;
    return species.includes(each) ? all.slice(end - size, end) : [];
  });
  if (end !== count) throw new Error(`${name} has ${count} individuals, but its metadata lists ${end}.`);
  return chosen;
}

/** An array of shape (frames, individuals, 2 or 3). */
export function readNpy(chunks: Iterator<Uint8Array>, options: ReadOptions): Samples {
  const { name } = options;
  const take = byteReader(chunks);
  const { type, order, shape } = readHeader(take, name);
  const get = /^[<>][fi]\d$/.test(type) ? GETTERS[type.slice(1)] : undefined;
  if (!get) throw new Error(`${name} holds values of type ${show(type)}. Save it as float32 or float64.`);
  const sizes = shape.match(/\d+/g)?.map(Number) ?? [];
  const [frames, individuals, axes] = sizes;
  if (sizes.length !== 3 || (axes !== 2 && axes !== 3)) {
    throw new Error(`${name} has the shape ${shape}. Tracks have the shape (frames, individuals, 2 or 3).`);
  }
  if (frames > MOST.frames) throw tooMany(name, 'frames');
  if (individuals > MOST.individuals) throw tooMany(name, 'individuals');
  if (frames * individuals > MOST.rows) throw tooMany(name, 'rows');
  const [isLittle, size] = [type[0] === '<', Number(type[2])];
  const wanted = frames * individuals * axes * size;
  const view = viewOf(take(wanted));
  if (view.byteLength < wanted) {
    throw new Error(`${name} is cut short: the shape ${shape} needs ${wanted} bytes, and it has ${view.byteLength}.`);
  }

  const strides = order === 'True' ? [1, frames, frames * individuals] : [individuals * axes, axes, 1];
  const valueAt = (frame: number, individual: number, axis: number): number =>
    get(view, size * (frame * strides[0] + individual * strides[1] + axis * strides[2]), isLittle);
  const dimensions = leavesOutZ(options.columns) ? 2 : axes;
  const chosen = chooseIndividuals(individuals, options);

  function at(frame: number): Sample {
    const id = new Uint32Array(individuals);
    const position = Array.from({ length: dimensions }, () => new Float64Array(individuals));
    let count = 0;
    for (const individual of chosen) {
      let isFound = true;
      for (let axis = 0; axis < dimensions; axis++) {
        position[axis][count] = valueAt(frame, individual, axis);
        // Some trackers mark the lost with an infinity, or with the largest float.
        isFound &&= Math.abs(position[axis][count]) <= LARGEST;
      }
      if (isFound) id[count++] = individual;
    }
    return { id: id.subarray(0, count), position: position.map((column) => column.subarray(0, count)) };
  }

  return {
    dimensions,
    ids: Array.from({ length: individuals }, (_, index) => String(index)),
    frames: Float64Array.from({ length: frames }, (_, index) => index),
    notes: [],
    at,
  };
}

import type { WorldFrame } from '../lab/frames.ts';
import { TRAIT_PREFIX } from '../lab/tracks/names.ts';
import type { AnyScene } from '../scene/index.ts';
import { csvCell } from './csv.ts';
import type { Write } from './output.ts';

const CHUNK_CHARACTERS = 1 << 16;
/** Nine significant digits bring back the same 32-bit float. */
const FLOAT_DIGITS = 9;
const TIME_DIGITS = 12;
const NPY_MAGIC = '\x93NUMPY\x01\x00';
const NPY_ALIGNMENT = 64;

/** The shape of a recording. `every` is the steps from one frame to the next. */
export type Layout = { scene: AnyScene; every: number; frames: number; agents: number };

/** Writes one frame, from the columns of each species in the scene's order. Agents go by species, then by id. */
export type Recorder = (frame: number, species: readonly WorldFrame[]) => Promise<void>;

export function rowsById(id: ArrayLike<number>): Uint32Array {
  return new Uint32Array(id.length).map((_, row) => row).sort((a, b) => id[a] - id[b]);
}

function rounded(value: number, digits = FLOAT_DIGITS): number {
  return Number(value.toPrecision(digits));
}

/** A species' positions and headings, for each row. */
function poseCells({ x, y, z, hx, hy, hz }: WorldFrame): (row: number) => string {
  if (z && hz) {
    const columns = [x, y, z, hx, hy, hz];
    return (row) => columns.map((column) => rounded(column[row])).join();
  }
  // Adding 0 turns -0 into 0, so that a half turn is positive.
  return (row) => `${rounded(x[row])},${rounded(y[row])},${rounded(Math.atan2(hy[row] + 0, hx[row]))}`;
}

/** Each cell has its comma in front. That of a trait which the species lacks is empty. */
function traitCells({ traits = {} }: WorldFrame, names: readonly string[]): (row: number) => string {
  const columns = names.map((name) => traits[name]);
  return (row) => columns.reduce<string>((text, column) => `${text},${column ? rounded(column[row]) : ''}`, '');
}

export async function recordCsv({ scene, every }: Layout, write: Write): Promise<Recorder> {
  const traits = [...new Set(Object.values(scene.species).flatMap((species) => Object.keys(species.traits ?? {})))];
  const pose = 'depth' in scene ? 'x,y,z,hx,hy,hz' : 'x,y,heading';
  await write(`${['frame,time,species,id', pose, ...traits.map((name) => TRAIT_PREFIX + name)].join()}\n`);
  return async (frame, species) => {
    const time = rounded(frame * every * scene.dt, TIME_DIGITS);
    let text = '';
    for (const [index, name] of Object.keys(scene.species).entries()) {
      const { id } = species[index];
      const [poseAt, traitsAt] = [poseCells(species[index]), traitCells(species[index], traits)];
      const start = `${frame},${time},${csvCell(name)}`;
      for (const row of rowsById(id)) {
        text += `${start},${id[row]},${poseAt(row)}${traitsAt(row)}\n`;
        if (text.length < CHUNK_CHARACTERS) continue;
        await write(text);
        text = '';
      }
    }
    await write(text);
  };
}

function npyHeader(frames: number, agents: number, dimensions: number): Uint8Array {
  const fields = `{'descr': '<f4', 'fortran_order': False, 'shape': (${frames}, ${agents}, ${dimensions}), }`;
  const start = NPY_MAGIC.length + Uint16Array.BYTES_PER_ELEMENT;
  const header = Buffer.alloc(Math.ceil((start + fields.length + 1) / NPY_ALIGNMENT) * NPY_ALIGNMENT, ' ');
  header.write(NPY_MAGIC, 'latin1');
  header.writeUInt16LE(header.length - start, NPY_MAGIC.length);
  header.write(fields, start);
  header.write('\n', header.length - 1);
  return header;
}

export async function recordNpy({ scene, frames, agents }: Layout, write: Write): Promise<Recorder> {
  const dimensions = 'depth' in scene ? 3 : 2;
  const bytes = Buffer.alloc(agents * dimensions * Float32Array.BYTES_PER_ELEMENT);
  await write(npyHeader(frames, agents, dimensions));
  return (_, species) => {
    let offset = 0;
    for (const { id, x, y, z } of species) {
      for (const row of rowsById(id)) {
        offset = bytes.writeFloatLE(y[row], bytes.writeFloatLE(x[row], offset));
        if (z) offset = bytes.writeFloatLE(z[row], offset);
      }
    }
    return write(bytes);
  };
}

// Writes tracks as other programs do, and reads them back as plain data.
import { readTracks } from 'turnwise/lab';

const SETTERS = { f4: 'setFloat32', f8: 'setFloat64', i2: 'setInt16', i4: 'setInt32' };

/** `points[frame][individual]` is a list of coordinates. */
export function npy(points, { type = '<f8', isFortran = false, version = 1, shape = undefined } = {}) {
  const [frames, individuals, axes] = [points.length, points[0].length, points[0][0].length];
  const fields = `'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': (${shape ?? [frames, individuals, axes]})`;
  const header = `{'descr': '${type}', ${fields}, }   \n`;
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUInt16LE(header.length);
  const size = Number(type[2]);
  const data = new DataView(new ArrayBuffer(frames * individuals * axes * size));
  for (const [frame, row] of points.entries()) {
    for (const [who, point] of row.entries()) {
      for (const [axis, value] of point.entries()) {
        const at = isFortran ? frame + frames * (who + individuals * axis) : axis + axes * (who + individuals * frame);
        data[SETTERS[type.slice(1)]]?.(at * size, value, type[0] === '<');
      }
    }
  }
  const magic = Buffer.from([0x93, ...Buffer.from('NUMPY'), version, 0]);
  return Buffer.concat([magic, length, Buffer.from(header), Buffer.from(data.buffer)]);
}

/** One object for each individual that counts in each frame. */
export function rowsOf(source, options = {}) {
  const tracks = readTracks(source, options);
  return [...tracks].flatMap((frame) =>
    Array.from(frame.id, (id, row) => {
      const vector = (prefix) => [...'xyz'].flatMap((axis) => frame[prefix + axis]?.[row] ?? []);
      const { frame: number, time } = frame;
      return { id: tracks.ids[id], frame: number, time, at: vector(''), heading: vector('h'), velocity: vector('v') };
    }),
  );
}

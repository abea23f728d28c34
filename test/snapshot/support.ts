import { crc32 } from 'node:zlib';

// A reader and a writer made from docs/compatibility.md alone, with Node's checksum: the check on the library's own.

/** A snapshot as its header, and each species' columns by name, as bits. */
export function unpack(snapshot) {
  const bytes = Buffer.from(snapshot);
  let end = 20 + bytes.readUInt32LE(16);
  const header = JSON.parse(bytes.toString('ascii', 20, end));
  const take = (count) => {
    end += 4 * count;
    return new Uint32Array(Uint8Array.from(bytes.subarray(end - 4 * count, end)).buffer);
  };
  const columns = header.species.map(({ count, columns }) =>
    Object.fromEntries(columns.map((name) => [name, take(count)])),
  );
  return { version: bytes.readUInt32LE(8), header, columns };
}

export const floats = (bits) => new Float32Array(bits.buffer);

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

export function seal(body, version = 1) {
  const start = Buffer.concat([Buffer.from('TURNWISE'), word(version), word(body.length + 20), body]);
  return Buffer.concat([start, word(crc32(start))]);
}

/** Writes the columns in the order that they have in `columns`, whatever the header lists. */
export function pack({ version, header, columns }) {
  const json = JSON.stringify(header).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const values = columns.flatMap((species) => Object.values(species).map((bits) => Buffer.from(bits.buffer)));
  return seal(Buffer.concat([word(text.length), text, ...values]), version);
}

/** All that the public API shows of a world's present. */
export function viewOf(world) {
  const agents = Object.keys(world.scene.species).flatMap((name) => world.agents(name));
  return {
    steps: world.steps,
    obstacles: world.obstacles,
    agents: agents.map((agent) => {
      const { id, species, x, y, heading, vx, vy, intensity, speed, turnRate, target, journey } = agent;
      return {
        id,
        species,
        x,
        y,
        heading,
        vx,
        vy,
        intensity,
        speed,
        turnRate,
        target,
        journey,
        pose: world.pose(agent),
      };
    }),
  };
}

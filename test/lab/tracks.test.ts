import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import fc from 'fast-check';
import { readTracks, summarizer } from 'turnwise/lab';
import { describe, expect, test } from 'vitest';
import { sourceAliases } from '../../scripts/aliases.ts';
import { MEASURES } from '../../src/lab/measures.ts';
import { MOST } from '../../src/lab/tracks/samples.ts';
import { times } from './brute.ts';
import { npy, rowsOf } from './tracks-support.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 9));
const csv = (header, rows) => [header, ...rows.map((row) => row.join())].join('\n');
/** Two who walk along x, at 2 and 3 units a frame. */
const WALK = times(3, (frame) => [1, 2].map((id) => [id, frame, (id + 1) * frame, 5 * id])).flat();
const WALKED = rowsOf(csv('id,frame,x,y', WALK));
const withColumns = (header, cells) =>
  csv(
    `id,frame,x,y,${header}`,
    WALK.map((row) => [...row, ...cells(row)]),
  );

/** By frame and individual, a point of whole numbers or nothing. */
const crowds = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(2, 3)).chain(([count, axes]) => {
  const point = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: axes, maxLength: axes });
  const frame = fc.array(fc.option(point, { nil: undefined, freq: 6 }), { minLength: count, maxLength: count });
  return fc.record({ axes: fc.constant(axes), points: fc.array(frame, { minLength: 3, maxLength: 7 }) });
});

/** The definition, for each individual in each frame. */
function expectedRows(points, { step = 1, fps, side = undefined }) {
  const short = (move) => (side ? move - side * Math.round(move / side) : move);
  return points.flatMap((row, index) =>
    row.flatMap((at, id) => {
      const [before, after] = [points[index - 1]?.[id], points[index + 1]?.[id]];
      if (!before || !at || !after) return [];
      const moves = at.map((here, axis) => short(after[axis] - here) + short(here - before[axis]));
      const velocity = near(moves.map((move) => (move * fps) / (2 * step)));
      return { id: String(id), frame: index * step, time: (index * step) / fps, at, heading: velocity, velocity };
    }),
  );
}

describe('who counts, and which way they head', () => {
  test('is as defined, for rows in any order and any spelling of the lost', () => {
    const lost = fc.constantFrom('', 'NaN', 'NA', 'inf', '3.4028235e38');
    const holds = ({ axes, points }, step, side, mark, order) => {
      const rows = points.flatMap((row, index) =>
        row.flatMap((at, id) => (at || id === 0 ? [[id, index * step, ...(at ?? times(axes, () => mark))]] : [])),
      );
      const shuffled = rows.map((row) => [order.next().value, row]).sort(([a], [b]) => a - b);
      const columns = ['id', 'frame', 'x', 'y', 'z'].slice(0, 2 + axes);
      const wrap = side && { width: side, height: side, depth: side };
      const text = csv(
        columns.join(),
        shuffled.map(([, row]) => row),
      );
      expect(rowsOf(text, { fps: 25, columns, wrap })).toEqual(expectedRows(points, { step, fps: 25, side }));
    };
    const [steps, sides] = [fc.constantFrom(1, 10), fc.constantFrom(undefined, 101)];
    fc.assert(fc.property(crowds, steps, sides, lost, fc.infiniteStream(fc.nat()), holds), { seed: 1, numRuns: 200 });
  });

  test('is the same in an array of any type, order and version, in chunks of any size', () => {
    const forms = fc.record({
      type: fc.constantFrom('<f4', '>f4', '<f8', '>f8'),
      isFortran: fc.boolean(),
      version: fc.constantFrom(1, 2, 3),
    });
    const holds = ({ axes, points }, form, size) => {
      const bytes = npy(
        points.map((row) => row.map((at) => at ?? times(axes, () => Number.NaN))),
        form,
      );
      const chunks = times(Math.ceil(bytes.length / size), (at) => bytes.subarray(at * size, (at + 1) * size));
      expect(rowsOf(chunks, { fps: 4 })).toEqual(expectedRows(points, { fps: 4 }));
    };
    fc.assert(fc.property(crowds, forms, fc.integer({ min: 1, max: 300 }), holds), { seed: 1, numRuns: 100 });
    const line = times(3, (frame) => [[-frame, 7, 2 * frame]]);
    expect(rowsOf(npy(line, { type: '>i2' }))).toEqual(expectedRows(line, { fps: 1 }));
    expect(rowsOf(npy(line), { columns: ['z='] })[0].at).toEqual([-1, 7]);
  });

  test('a gap in the frames is not bridged, and an empty frame stands in it', () => {
    const tracks = readTracks(
      csv(
        'id,frame,x,y',
        [0, 1, 2, 4, 5, 6].map((frame) => [1, frame, frame, 0]),
      ),
    );
    expect([...tracks].map(({ count }) => count)).toEqual([0, 1, 0, 0, 0, 1, 0]);
  });

  test('times that are rounded still follow each other, and win over fps', () => {
    const rows = [0, 1, 2, 3, 4, 6, 7, 8].map((frame) => [1, Math.round(frame / 0.03), frame, 0]);
    const text = csv('id,time (ms),x,y', rows);
    expect(rowsOf(text, { fps: 5 }).map(({ frame }) => frame)).toEqual([1, 2, 3, 7]);
    expect(readTracks(text, { fps: 5 }).dt).toBeCloseTo(1 / 30, 3);
    expect(readTracks(text, { fps: 5 }).notes).toEqual([expect.stringContaining('fps option is not used')]);
    expect(readTracks(text, { fps: 5, columns: ['frame=2'] }).dt).toBeCloseTo(100 / 3 / 5, 1);
  });

  test('a comment may give the rate, and fps wins over that', () => {
    const text = `# framerate: 12,5 fps\n${csv('id,frame,x,y', WALK)}`;
    expect([readTracks(text).dt, readTracks(text, { fps: 2 }).dt]).toEqual([1 / 12.5, 1 / 2]);
  });

  test('velocities in the file win and need no other frame, and the positions stand in for a lost one', () => {
    const rows = rowsOf(
      withColumns('v_x,v_y', ([id]) => (id === 1 ? [0, 7] : ['', ''])),
      { scale: 10 },
    );
    expect(rows.map(({ id, at, heading, velocity }) => [id, at[0], heading, velocity])).toEqual([
      ['1', 0, [0, 70], [0, 70]],
      ['1', 20, [0, 70], [0, 70]],
      ['2', 30, [30, 0], [30, 0]],
      ['1', 40, [0, 70], [0, 70]],
    ]);
  });

  test('beside a heading in the file, the velocity is that of the last step', () => {
    const rows = rowsOf(
      csv(
        'id,frame,x,y,Heading (deg)',
        times(3, (frame) => [1, frame, frame ** 2, 0, 90]),
      ),
    );
    expect(rows.map(({ heading }) => heading)).toEqual(times(3, () => near([0, 1])));
    expect(rows.map(({ velocity }) => velocity[0])).toEqual([1, 1, 3]);
  });

  test('a species that never moves is left out unless it is named, and ids may repeat between species', () => {
    const rows = WALK.flatMap(([id, frame, x, y]) => [
      ['fish', id, frame, x, y],
      ['food', id, frame, 9, 9],
    ]);
    const text = csv('species,id,frame,x,y', rows);
    expect(rowsOf(text)).toEqual(WALKED);
    expect(readTracks(text).notes.join()).toContain('"food"');
    expect(rowsOf(text, { species: 'food' }).map(({ at }) => at)).toEqual(times(2, () => [9, 9]));
  });
});

describe('columns', () => {
  test('of traits keep to the rows of those who count', () => {
    const text = `${withColumns('traits.age', ([id, frame]) => [10 * id + frame])}\n0,1,7,7,99`;
    expect([...[...readTracks(text)][1].traits.age]).toEqual([11, 21]);
  });

  test.each([0, 3, 6])('an id that reads as a comment, in row %i, gets a note, and is read in a later column', (at) => {
    const rows = WALK.toSpliced(at, 0, ['#7', 1, 0, 0]);
    const notes = (text) => readTracks(text, { fps: 1 }).notes;
    expect(notes(csv('id,frame,x,y', rows))).toEqual([expect.stringMatching(/"#7" is passed over.*another column/)]);
    expect(notes(csv('id,frame,x,y', WALK.toSpliced(at, 0, ['# lost 2 of 3, then', 'found', 'all', 'again'])))).toEqual(
      [],
    );
    expect(
      readTracks(
        csv(
          'y,x,frame,id',
          rows.map((row) => row.toReversed()),
        ),
      ).ids,
    ).toContain('#7');
  });

  test.each([
    ['PersID,FRAME,X,Y'],
    ['# id,frame,x/cm,y/cm'],
    ['Track ID,Frame No.,pos_x_mm,Position Y [mm]'],
    ['x and y of two walkers\nparticle,t,x (µm),y in µm\n,s,µm,µm'],
    ['', 'id,frame,x,y'],
    ['a,b,c,d', 'id,frame,x,y'],
    ['who,when,left,top', 'who,when,left,top'],
    ['who,frame,x,b', 'id=who,y=4'],
  ])('are found under the header %j, with the option %s', (header, columns = undefined) => {
    expect(rowsOf(csv(header, WALK), { columns: columns?.split(',') })).toEqual(WALKED);
  });

  test('are found in any order, by name or by place', () => {
    const rows = WALK.map(([id, frame, x, y]) => [y, 8, x, frame, id]);
    expect(rowsOf(csv('y,id,x,frame,track_id', rows))).toEqual(WALKED);
    expect(rowsOf(csv('y,z,x,frame,id', rows), { columns: ['id', 'frame', 'x', 'y'] })).toEqual(WALKED);
    expect(rowsOf(csv('', rows), { columns: ['y', '-', 'x', 'frame', 'id'] })).toEqual(WALKED);
  });

  test('z is a coordinate if it changes, and a height if it does not, unless the option says', () => {
    const [height, depth] = [withColumns('z', ([id]) => [160 + id]), withColumns('z', ([, frame]) => [frame])];
    const dimensions = (text, columns) => readTracks(text, { columns }).dimensions;
    expect([dimensions(height), dimensions(height, ['z=z'])]).toEqual([2, 3]);
    expect([dimensions(depth), dimensions(depth, ['z='])]).toEqual([3, 2]);
    expect(readTracks(height).notes[0]).toMatch(/2D.*z=5/);
    expect(dimensions(withColumns('z,vx,vy', ([, frame]) => [frame, 1, 0]))).toBe(2);
  });
});

describe('bad input', () => {
  const table = csv('id,frame,x,y', WALK);
  const point = [[[1, 2]]];

  test.each([
    [`${table}\n\n2,1,0,0\n1,0,0,0`, {}, /^f, line 9: id "2" is given twice in frame 1, here and on line 5/],
    [`${table}\n3,1,1o,0`, {}, /line 8: x must be a number.*"1o"/],
    [`${table}\n3,,1,0`, {}, /line 8: frame must be a number/],
    [`${table}\n,1,1,0`, {}, /line 8: id is empty/],
    [csv('', WALK), {}, /line 2: there is no header.*columns option/],
    [csv('id,frame,x1,y1', WALK), {}, /line 1: .* has no column for x, y.* x=NAME,y=NAME\.$/],
    [csv('time,x1,y1,x2', WALK), {}, /id=NAME.* a row for each individual/],
    ['data/fish.csv', {}, /contents, not its name/],
    [withColumns('x (m)', () => [1]), {}, /column 3, "x", and column 5, "x \(m\)", could each be x/],
    [withColumns('vx', () => [1]), {}, /a column for vx, but none for vy/],
    [withColumns('z,vz', () => [1, 1]), {}, /^f, line 1: there is a column for vz, but none for vx/],
    [withColumns('heading', () => [270]), {}, /line 2: heading is 270.*heading_deg=5/],
    [withColumns('time', () => [4]), {}, /time must rise, but frame 0 is at 4 s and frame 1 is at 4 s/],
    [withColumns('time (ticks)', () => [4]), {}, /"time \(ticks\)" has an unknown unit/],
    [withColumns('z,heading', () => [4, 0]), { columns: ['z=z'] }, /headings or velocities are 2D/],
    [csv('frame,a,x,y', WALK), { columns: ['id', 'frame', 'x', 'y'] }, /frame in column 2, but the header has it in 1/],
    [table, { columns: ['id=fish'] }, /Unknown column "fish"/],
    [table, { columns: ['id', 'x=3'] }, /all names.*or all pairs/],
    [table, { species: 'cod' }, /Unknown species "cod"/],
    [table, { fps: 0 }, /fps must be/],
    [table, { rate: 25 }, /an option must be one of/],
    ['id,frame,x,y\n', {}, /has no rows/],
    [7, {}, /source must be text/],
    [Buffer.from('PK\x03\x04....'), {}, /zip archive.*\.npz/],
    [npy([[[1, 2, 3]]]), { wrap: { width: 1, height: 1 } }, /needs a depth/],
    [npy(point, { shape: [1, 2] }), {}, /has the shape \(1,2\)/],
    [npy(point, { shape: [2, 1, 2] }), {}, /cut short/],
    [npy(point, { type: '<c8' }), {}, /type "<c8"/],
    [npy(point, { shape: [MOST.frames + 1, 1, 2] }), {}, /over 2,000,000 frames/],
    [npy(point, { shape: [1, MOST.individuals + 1, 2] }), {}, /over 2,000,000 individuals/],
    [npy(point, { shape: [1000, MOST.rows / 1000 + 1, 2] }), {}, /over 20,000,000 rows/],
  ])('%# is refused with its cause', (source, options, message) => {
    expect(() => readTracks(source, { name: 'f', ...options })).toThrow(message);
  });

  test('a doubled row is named by its two lines, whatever lies between the rows', () => {
    const between = fc.array(fc.constantFrom('', '\n', '# a\n\n'), { minLength: 7, maxLength: 7 });
    const holds = (rows, twice, gaps) => {
      const parts = [...rows, rows[twice]].map((row, at) => `\n${gaps[at]}${row.join()}`);
      const [first, again] = [twice, 6].map(
        (at) =>
          parts
            .slice(0, at + 1)
            .join('')
            .split('\n').length,
      );
      expect(() => readTracks(`id,frame,x,y${parts.join('')}`)).toThrow(
        RegExp(`line ${again}: .* on line ${first}\\.`),
      );
    };
    fc.assert(fc.property(fc.shuffledSubarray(WALK, { minLength: 6 }), fc.nat(5), between, holds), { seed: 1 });
  });

  test('chunks are closed after a refusal', () => {
    let isClosed = false;
    function* endless() {
      try {
        for (;;) yield Buffer.from(`${table}\nx,x,x,x\n`);
      } finally {
        isClosed = true;
      }
    }
    expect(() => readTracks(endless())).toThrow(/line 8/);
    expect(isClosed).toBe(true);
  });

  test('a damaged file gives an error that names it, or frames that every measure takes', () => {
    const files = [
      Buffer.from(`# fps: 25\n${table}`),
      Buffer.from(withColumns('z,vx,vy,vz,time,species', ([id, frame]) => [id, 1, 2, 3, frame / 8, '"a b"'])),
      Buffer.from(
        withColumns('heading', ([id]) => [id / 4])
          .replaceAll(',', ' ')
          .replaceAll('.', ','),
      ),
      npy(
        times(4, (frame) => [
          [frame, 1, 2],
          [3, frame, 5],
        ]),
      ),
    ];
    const words = fc.constantFrom('', '"', ',', ';', '\t', ' ', '\n', '\r', '#', '-', '9', 'e-320', 'e29', 'NaN', '\0');
    const insert = fc.oneof(
      words.map((word) => Buffer.from(word)),
      fc.uint8Array({ maxLength: 2 }),
    );
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(3), insert), { minLength: 1, maxLength: 3 });
    const outcomes = new Set();
    const holds = (file, changes) => {
      const bytes = changes.reduce((old, [place, cut, added]) => {
        const at = Math.floor((place * old.length) / 1000);
        return Buffer.concat([old.subarray(0, at), added, old.subarray(at + cut)]);
      }, file);
      let tracks: ReturnType<typeof readTracks>;
      try {
        tracks = readTracks(bytes, { name: 'f.dat' });
      } catch (error) {
        outcomes.add('refused');
        return void expect(String(error)).toMatch(/^Error: f\.dat[ ,:](?!.*undefined)/);
      }
      outcomes.add('read');
      const all = summarizer({ measures: Object.keys(MEASURES), dt: tracks.dt, bins: 2 });
      for (const frame of tracks) all.update(frame);
      const numbers = Object.values(all.read()).filter((value) => typeof value === 'number');
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    };
    const numRuns = 800 * Number(process.env.ROUNDS ?? 1);
    fc.assert(fc.property(fc.constantFrom(...files), edits, holds), { seed: 1, numRuns });
    expect(outcomes.size).toBe(2);
  });
});

describe('in a bundle for browsers', () => {
  async function bundle(name) {
    const entry = sourceAliases.find(({ find }) => find.test('turnwise/lab')).replacement;
    const stdin = { contents: `export { ${name} } from ${JSON.stringify(entry)};`, resolveDir: '.' };
    const { outputFiles } = await build({ stdin, bundle: true, write: false, globalName: 'lab', platform: 'browser' });
    return outputFiles[0].text;
  }

  test('readTracks needs nothing of Node', async () => {
    const script = `${await bundle('readTracks')} [...lab.readTracks(Uint8Array.from(bytes))][1].vx.join()`;
    const bytes = [...Buffer.from(csv('id,frame,x,y', WALK))];
    expect(runInNewContext(script, { bytes, TextDecoder })).toBe('2,3');
  });

  test('a measure alone brings no reader', async () => {
    expect(await bundle('polarization')).not.toMatch(/papaparse|tracks|text\/table/);
  });
});

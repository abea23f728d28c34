import { linkSync, readFileSync, rmSync } from 'node:fs';
import { DOMParser } from '@xmldom/xmldom';
import { PNG } from 'pngjs';
import * as spatial from 'turnwise/3d';
import { watch } from 'turnwise/lab';
import { createWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { readCsv } from '../../src/cli/csv.ts';
import { times } from '../lab/brute.ts';
import { fish, workspace } from './workspace.ts';

const FRAMES = 12;
const TURN = 0.1;

/** `count` evenly spaced on a circle, which turn by `TURN` a frame. */
function mill(count, radius, header = 'id,frame,x,y') {
  const row = (id, frame) => {
    const angle = (2 * Math.PI * id) / count + TURN * frame;
    return [id, frame, radius * Math.cos(angle), radius * Math.sin(angle)].join();
  };
  return [header, ...times(FRAMES, (frame) => times(count, (id) => row(id, frame))).flat()].join('\n');
}

const near = (values, digits) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, digits)]));

function millMeasures(count, radius, fps) {
  const nearestDistance = 2 * radius * Math.sin(Math.PI / count);
  return near({ count, polarization: 0, milling: 1, nearestDistance, speed: radius * fps * Math.sin(TURN) }, 9);
}

function recordsOf(text) {
  const [names, ...rows] = readCsv(text);
  return rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, Number(cells[at] || Number.NaN)])));
}

const parseSvg = (text) => new DOMParser({ onError: expect.fail }).parseFromString(text, 'image/svg+xml');
const all = (node, tag) => [...node.getElementsByTagName(tag)];

describe('measure', () => {
  test('gives the closed forms of a mill, as a summary and frame by frame', async () => {
    const { write, read, run } = workspace();
    write('mill.csv', mill(6, 2));
    const { stdout, stderr } = await run(
      ...'measure mill.csv --fps 25 --json --series s.csv --from 0.1 --to 0.3'.split(' '),
    );
    expect(JSON.parse(stdout)).toMatchObject({ ...millMeasures(6, 2, 25), groupCount: 1, flips: 0 });
    expect(recordsOf(read('s.csv'))).toMatchObject(
      [3, 4, 5, 6, 7].map((frame) => ({ frame, time: frame / 25, ...millMeasures(6, 2, 25) })),
    );
    expect(stderr).toBe('');
  });

  test('compares files, each with its own flags, and keeps their names and those of a plugin as text', async () => {
    const { write, read, run } = workspace();
    const [odd, own] = ["=1+1 & 'x',.txt", '@<script>'];
    write(odd, mill(6, 200, ''));
    write('b.csv', mill(8, 3));
    write('mine.mjs', `export const measures = { '${own}': ({ count }) => -count };`);
    const flags = '--columns id,frame,x,y --scale 0.01 --scale - --fps 16 --fps 25 --plugin mine.mjs --json';
    const { stdout } = await run(
      'measure',
      odd,
      'b.csv',
      ...`${flags} --measure pairDistribution --series s.csv --plot p.svg`.split(' '),
    );
    const [first, second] = JSON.parse(stdout);
    expect(first).toMatchObject({ file: odd, [own]: -6, ...millMeasures(6, 2, 16) });
    expect(second).toMatchObject({ file: 'b.csv', [own]: -8, ...millMeasures(8, 3, 25) });
    expect(second.pairDistribution.distance).toEqual(first.pairDistribution.distance);
    expect(first).not.toHaveProperty('neighbourMap');

    const [names, row] = readCsv(read('s.csv'));
    expect([names.at(-1), row[0], row.at(-1)]).toEqual([`'${own}`, `'${odd}`, '-6']);
    const svg = parseSvg(read('p.svg'));
    expect(all(svg, 'script')).toEqual([]);
    expect(all(svg, 'text').map(({ textContent }) => textContent)).toEqual(
      expect.arrayContaining([odd, 'b.csv', own, 'Pair distribution', 'Velocity correlation', 'Neighbours: b.csv']),
    );
    // Speeds are drawn from 0, so the two lines lie above the axis in the ratio of the speeds.
    const panel = all(svg, 'g').find((group) => group.getAttribute('aria-label') === 'Speed');
    const marks = (label) => all(panel, 'g').filter((group) => group.getAttribute('aria-label') === label);
    const zero = Number(all(marks('rule')[0], 'line')[0].getAttribute('y1'));
    const [a, b] = marks('line').map((group) => zero - Number(/,([\d.]+)/.exec(group.firstChild.getAttribute('d'))[1]));
    expect(a / b).toBeCloseTo((2 * 16) / (3 * 25), 3);
  });

  test("says when the first file's range cannot suit another, either way", async () => {
    const { write, run } = workspace();
    for (const radius of [0.01, 1, 2, 100]) write(`${radius}.csv`, mill(6, radius));
    const { stderr } = await run(...'measure 1.csv 2.csv 100.csv 0.01.csv --fps 1 --measure all'.split(' '));
    expect(stderr.match(/\S+(?=: Its lengths are far.*--scale)/g)).toEqual(['100.csv', '0.01.csv']);
  });

  test('draws one individual in one frame', async () => {
    const { write, read, run } = workspace();
    write('one.csv', 'id,frame,x,y,vx,vy\n1,1,0,0,0,0');
    await run(...'measure one.csv --plot p.svg'.split(' '));
    await run(...'render one.csv --out r.svg'.split(' '));
    expect(read('p.svg') + read('r.svg')).not.toMatch(/NaN|Infinity/);
    expect(all(parseSvg(read('r.svg')), 'circle')).toHaveLength(1);
  });

  test('names the flag that mends a file, and writes over no input', async () => {
    const { path, write, refused } = workspace();
    write('a.csv', mill(3, 1));
    write('bare.txt', mill(3, 1, ''));
    linkSync(path('a.csv'), path('link.csv'));
    const refuses = (line, ...rest) => refused(line.split(' '), ...rest);
    await refuses('measure a.csv bare.txt --series s.csv', /bare\.txt, line 2: there is no header.* --columns/);
    write('text.csv', 'id,frame,x,y\n1,1,the fps option,1\n1,2,3,4');
    await refuses('measure text.csv', /got "the fps option"/);
    await refuses('measure a.csv --series link.csv', /would overwrite the input a\.csv/, 2);
    await refuses('measure a.csv a.csv a.csv --fps 1 --fps 2', /--fps is given 2 times/, 2);
    await refuses('measure a.csv --from 99', /nobody between --from and --to\. Its times are 1 to 10/);
    await refuses('measure none.csv --plot no/p.svg', /Cannot write no.p\.svg/);
    await refuses('measure none.csv', /Cannot read none\.csv: there is no such file/);
    await refuses('render a.csv --seed 1 --out a.svg', /--seed is for a scene/, 2);
    await refuses('render scene.json --fps 1 --out a.svg', /--fps is for tracks/, 2);
  });
});

describe.each([
  ['2D', createWorld, {}, '100x80'],
  ['3D', spatial.createWorld, { depth: 60 }, '100x80x60'],
])('a %s recording of three species', (_, create, depth, sides) => {
  const STEPS = 40;
  const species = { food: { count: 5 }, fish, 'eel, old': { ...fish, count: 7, speed: 90 } };
  const scene = { width: 100, height: 80, ...depth, edges: 'wrap', species };
  const world = create(scene);
  const watcher = watch(world, {
    measures: ['count', 'polarization', 'milling', 'nearestDistance', 'groupCount', 'speed', 'flips'],
    groupDistance: 12,
  });
  const readings = times(STEPS + 1, (step) => {
    if (step > 0) world.step();
    watcher.update();
    return watcher.read();
  });

  async function record(out) {
    const space = workspace();
    space.write('scene.json', JSON.stringify(scene));
    await space.run('run', 'scene.json', '--steps', String(STEPS), '--out', out, '--metadata');
    const measure = async (...flags) => {
      const outcome = await space.run(
        'measure',
        out,
        '--json',
        '--series',
        's.csv',
        '--group-distance',
        '12',
        ...flags,
      );
      return { ...outcome, summary: JSON.parse(outcome.stdout), series: recordsOf(space.read('s.csv')) };
    };
    return { ...space, measure };
  }

  test('as CSV agrees with a watcher in every frame, to 1e-6 and in speed to 1e-3', async () => {
    const { path, measure } = await record('r.csv');
    rmSync(path('r.csv.json'));
    const { summary, series, stderr } = await measure('--wrap', sides, '--fps', '1');
    // Before the first step, a world has no actual speed.
    const expected = readings.map(({ flips: _, speed, ...rest }, step) => ({
      ...near(rest, 6),
      ...(step > 0 && near({ speed }, 3)),
    }));
    expect(series).toMatchObject(expected);
    const mean = readings.reduce((sum, { milling }) => sum + milling, 0) / readings.length;
    expect(summary).toMatchObject(near({ milling: mean, flips: readings.at(-1).flips }, 6));
    expect(stderr).not.toContain('--wrap');
    expect((await measure()).stderr).toMatch(/jumps across.*--wrap/);
  });

  test('as an array takes its box, rate and species from its metadata', async () => {
    const { series } = await (await record('r.npy')).measure();
    // A heading from the frames on either side lies between those of two steps.
    const expected = readings.slice(1, -1).map(({ count, nearestDistance, polarization, speed }, at) => ({
      ...near({ count, nearestDistance, time: (at + 1) * world.scene.dt }, 6),
      ...near({ polarization: (polarization + readings[at + 2].polarization) / 2 }, 2),
      ...near({ speed }, 0),
    }));
    expect(series).toMatchObject(expected);
  });
});

describe('render', () => {
  const segmentsOf = (svg) =>
    all(svg, 'path').flatMap((path) =>
      path
        .getAttribute('d')
        .split('M')
        .slice(1)
        .map((piece) => piece.split(' ').map(Number)),
    );

  test('draws each move of a track, but none across a gap or a wrapped edge', async () => {
    const { write, read, run } = workspace();
    const xs = [70, 80, 95, 5, '', 30, 40];
    write('t.csv', ['id,frame,x,y,heading', ...xs.map((x, frame) => `a,${frame},${x},10,0`)].join('\n'));
    await run(...'render t.csv --wrap 100x50 --size 200 --out t.svg'.split(' '));
    const svg = parseSvg(read('t.svg'));
    const moves = [
      [70, 80],
      [80, 95],
      [95, 105],
      [-5, 5],
      [30, 40],
    ];
    expect(segmentsOf(svg)).toEqual(moves.map(([from, to]) => [2 * from, 20, 2 * to, 20]));
    expect(all(svg, 'polygon')).toHaveLength(1);
  });

  test('draws 3D tracks from the side that is asked for, and a film has a picture for each frame', async () => {
    const { path, write, run } = workspace();
    write('t.csv', ['id,frame,x,y,z', ...times(7, (frame) => `1,${frame},0,${frame},${4 * frame}`)].join('\n'));
    await run(...'render t.csv --view x --size 106 --out t.png'.split(' '));
    // Frames 1 to 5 count. They span 16 by 4, with 3% of 16 on each side.
    expect(PNG.sync.read(readFileSync(path('t.png')))).toMatchObject({ width: 106, height: 31 });
    await run(...'render t.csv --every 2 --size 32 --out t.gif'.split(' '));
    expect(readFileSync(path('t.gif'), 'latin1').split('\x21\xf9\x04')).toHaveLength(1 + 3);
  });

  test('still takes a scene whose file is named like tracks', async () => {
    const { write, read, run } = workspace();
    write('scene.txt', `// Fish\n${read('scene.json')}`);
    await run(...'render scene.txt --steps 1 --out s.svg'.split(' '));
    expect(all(parseSvg(read('s.svg')), 'polygon')).toHaveLength(fish.count);
  });
});

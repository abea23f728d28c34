import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watch } from '../../src/lab/index.ts';
import { createWorld } from '../../src/world/index.ts';
import { commandPath, scratch, start, turnwise } from './support.ts';

const PYTHON = '/usr/bin/python3';
const hasNumPy = spawnSync(PYTHON, ['-c', 'import numpy']).status === 0;
const isWindows = process.platform === 'win32';
const scene = {
  width: 200,
  height: 100,
  species: { bird: { count: 30, speed: 60, steer: [{ rule: 'flock' }] }, '=1+1': { count: 2, speed: 20 } },
};
const RECORD = ['run', 'scene.json', '--steps', '7', '--every', '3', '--out'];

function folderWith(files = {}) {
  const folder = scratch();
  for (const [name, text] of Object.entries({ 'scene.json': JSON.stringify(scene), ...files })) {
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** The agents at steps 0, 3 and 6, read through their handles. */
function expectedFrames() {
  const world = createWorld(scene);
  return [0, 3, 6].map((step) => {
    while (world.steps < step) world.step();
    const agents = Object.keys(scene.species).flatMap((name) => world.agents(name));
    return agents.map(({ id, x, y, heading }) => ({ id, x, y, heading }));
  });
}

test('the measures are those of the library, with --seed and --set applied', async () => {
  const world = createWorld({ ...scene, seed: 5, width: 150 });
  const watcher = watch(world);
  while (world.steps < 20) {
    world.step();
    watcher.update();
  }
  const args = ['run', 'scene.json', '--steps', '20', '--seed', '5', '--set', 'width=150', '--json'];
  const { status, stdout, stderr } = await turnwise(args, folderWith());
  expect([status, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout)).toEqual(watcher.read());
});

test('a CSV holds the exact positions from frame 0, and a formula stays text', async () => {
  const folder = folderWith();
  await turnwise([...RECORD, 'out.csv'], folder);
  const [header, ...lines] = readFileSync(join(folder, 'out.csv'), 'utf8').trimEnd().split('\n');
  expect(header).toBe('frame,time,species,id,x,y,heading');
  const rows = lines.map((line) => {
    const [frame, time, species, id, x, y, heading] = line.split(',');
    return [+frame, +time, species, +id, Math.fround(+x), Math.fround(+y), +heading];
  });
  const expected = expectedFrames().flatMap((agents, frame) =>
    agents.map(({ id, x, y, heading }, index) => {
      return [
        frame,
        expect.closeTo(frame / 20, 9),
        index < 30 ? 'bird' : "'=1+1",
        id,
        x,
        y,
        expect.closeTo(heading, 5),
      ];
    }),
  );
  expect(rows).toEqual(expected);
});

test.runIf(hasNumPy || process.env.CI)('NumPy finds the exact positions in a .npy', async () => {
  const folder = folderWith();
  await turnwise([...RECORD, 'out.npy'], folder);
  const script = 'import json, numpy; print(json.dumps(numpy.load("out.npy").tolist()))';
  const loaded = JSON.parse(execFileSync(PYTHON, ['-c', script], { cwd: folder, encoding: 'utf8' }));
  expect(loaded).toEqual(expectedFrames().map((agents) => agents.map(({ x, y }) => [x, y])));
});

test.skipIf(isWindows).each([
  ['run', 'out.csv'],
  ['render', 'out.gif'],
])('an interrupted %s leaves the old file and no litter', async (command, out) => {
  const folder = folderWith({ [out]: 'old' });
  const { child, done } = start([command, 'scene.json', '--steps', '1e8', '--out', out], folder);
  try {
    const isWriting = () =>
      readdirSync(folder).some((name) => name.endsWith('.tmp') && statSync(join(folder, name)).size);
    await vi.waitUntil(isWriting, { timeout: 20_000 });
  } finally {
    child.kill('SIGINT');
  }
  expect((await done).signal).toBe('SIGINT');
  expect(readdirSync(folder).sort()).toEqual([out, 'scene.json']);
  expect(readFileSync(join(folder, out), 'utf8')).toBe('old');
});

test("the next run deletes what a killed one left, and not a live one's file however old", async () => {
  const folder = folderWith();
  const temporaries = () => readdirSync(folder).filter((name) => name.endsWith('.tmp'));
  const startWriting = async (out) => {
    const before = temporaries();
    const writer = start(['run', 'scene.json', '--steps', '1e8', '--every', '1e8', '--out', out], folder);
    onTestFinished(() => void writer.child.kill());
    const isBegun = (name) => !before.includes(name) && statSync(join(folder, name)).size > 0;
    return { ...writer, file: await vi.waitUntil(() => temporaries().find(isBegun), { timeout: 60_000 }) };
  };
  const live = await startWriting('live.csv');
  const killed = await startWriting('killed.csv');
  killed.child.kill('SIGKILL');
  await killed.done;
  utimesSync(join(folder, live.file), 0, 0);
  expect(temporaries()).toHaveLength(2);
  expect(await turnwise([...RECORD, 'out.csv'], folder)).toMatchObject({ status: 0, stderr: '' });
  expect(temporaries()).toEqual([live.file]);
});

test("another host's temporary file is deleted only after a week untouched, and a user's own never", async () => {
  const daysOld = {
    '.turnwise-000000000000-99999999-aaaaaaaaaaaa.tmp': 6,
    '.turnwise-000000000000-99999999-bbbbbbbbbbbb.tmp': 8,
    '.turnwise-cccccccccccc.tmp': 6,
    '.turnwise-dddddddddddd.tmp': 8,
    '.turnwise-notes.tmp': 800,
  };
  const folder = folderWith();
  for (const [name, days] of Object.entries(daysOld)) {
    const seconds = Date.now() / 1000 - days * 86_400;
    writeFileSync(join(folder, name), '');
    utimesSync(join(folder, name), seconds, seconds);
  }
  await turnwise(['render', 'scene.json', '--steps', '0', '--out', 'out.svg'], folder);
  const left = readdirSync(folder).filter((name) => name.endsWith('.tmp'));
  expect(left.sort()).toEqual(Object.keys(daysOld).filter((name) => daysOld[name] !== 8));
});

test.skipIf(isWindows)('a write that fails part of the way leaves the old file', () => {
  const cwd = folderWith({ 'out.csv': 'old' });
  const command = [process.execPath, commandPath, 'run', 'scene.json', '--out', 'out.csv'];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 16; exec "$@"', 'sh', ...command], { cwd });
  expect([status, String(stderr)]).toEqual([1, 'error: Cannot write out.csv: the file is too large.\n']);
  expect(readdirSync(cwd).sort()).toEqual(['out.csv', 'scene.json']);
  expect(readFileSync(join(cwd, 'out.csv'), 'utf8')).toBe('old');
});

test('a closed pipe ends the command quietly', async () => {
  const { child, done } = start(['run', 'seeker', '--steps', '1']);
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  [['run', 'bad.json'], 1, /bad\.json:2:10: width must be .*-1/],
  [['run', 'nowhere'], 1, /no file or scene called "nowhere".*flock/],
  [['run', 'scene.json', '--set', 'species.brid.speed=1'], 1, /brid.*bird/],
  [['run', 'scene.json', '--steps', '1.5'], 2, /--steps.*whole number/],
  [['render', 'scene.json', '--out', 'a.jpg'], 2, /\.gif, \.png or \.svg/],
  [['play', 'bad.json'], 1, /bad\.json:2:10/],
])('%j exits with %i and one line', async (args, status, message) => {
  const outcome = await turnwise(args, folderWith({ 'bad.json': '{\n"width": -1}' }));
  expect(outcome).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(outcome.stderr).toMatch(/^error: .*\n$/);
});

test('memory does not grow with the recording', () => {
  const cwd = folderWith({ 'peak.cjs': "process.on('exit', () => console.error(process.resourceUsage().maxRSS));" });
  const peakBytes = (steps) => {
    const args = ['run', 'scene.json', '--set', 'species={"a":{"count":5000}}', '--steps', steps, '--out', 'out.npy'];
    const node = ['--max-semi-space-size=1', '-r', './peak.cjs', commandPath];
    const { stderr } = spawnSync(process.execPath, [...node, ...args], { cwd, encoding: 'utf8' });
    // A slow run writes its progress first.
    return 1024 * Number(stderr.trimEnd().split('\n').at(-1));
  };
  const short = peakBytes('300');
  const growth = peakBytes('1800') - short;
  const written = statSync(join(cwd, 'out.npy')).size;
  expect(written).toBeGreaterThan(1800 * 5000 * 8);
  expect(growth).toBeLessThan(written / 2);
});

import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { openJournal } from '../../src/cli/sweep/journal.ts';
import { createWorld } from '../../src/world/index.ts';
import { scratch, start, turnwise } from './support.ts';

const fish = { count: 40, speed: 50, turnRate: '270deg', steer: [{ rule: 'flock' }] };
const scene = { width: 200, height: 200, species: { fish } };
const GRID = ['--vary', 'species.fish.fov=90deg..270deg:180deg', '--vary', 'edges=wrap,wall', '--seeds', '3'];
const SWEEP = ['sweep', 'scene.json', ...GRID, '--steps', '30', '--average', '20'];

function workspace() {
  const folder = scratch();
  const path = (name) => join(folder, name);
  const write = (name, text) => writeFileSync(path(name), text);
  const read = (name) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : '');
  const files = () => Object.fromEntries(readdirSync(folder).map((name) => [name, read(name)]));
  const run = async (...args) => {
    const outcome = await turnwise(args, folder);
    expect(outcome.status, outcome.stderr).toBe(0);
    return outcome;
  };
  const refused = async (args, message, code = 1) => {
    const before = files();
    const { status, stderr } = await turnwise(args, folder);
    expect(stderr).toMatch(message);
    expect(status).toBe(code);
    expect(files()).toEqual(before);
  };
  write('scene.json', JSON.stringify(scene));
  return { folder, path, write, read, files, run, refused };
}

let whole: string;
beforeAll(async () => {
  whole = (await workspace().run(...SWEEP, '--jobs', '1')).stdout;
});

describe('sweep', () => {
  it('writes a row a run, with the mean over the last stretch', () => {
    const [header, ...rows] = whole.trimEnd().split('\n');
    expect(header).toBe(
      'run,species.fish.fov_deg,edges,seed,count,polarization,milling,nearestDistance,groupCount,flips,sweep',
    );
    expect(rows).toHaveLength(12);
    const cells = rows[10].split(',');
    expect(cells.slice(0, 5)).toEqual(['11', '270', 'wall', '2', '40']);
    const world = createWorld({ ...scene, edges: 'wall', seed: 2, species: { fish: { ...fish, fov: '270deg' } } });
    const order = [20, 10].map((steps) => {
      for (let step = 0; step < steps; step++) world.step();
      const sum = (part) => world.agents('fish').reduce((total, { heading }) => total + part(heading), 0);
      return Math.hypot(sum(Math.cos), sum(Math.sin)) / 40;
    });
    expect(Number(cells[5])).toBeCloseTo((order[0] + order[1]) / 2, 6);
  });

  it('gives the same bytes on two cores, and leaves only its results', async () => {
    const { run, files, read } = workspace();
    await run(...SWEEP, '--jobs', '2', '--out', 'a.csv', '--plot', 'a.svg');
    expect(read('a.csv')).toBe(whole);
    expect(read('a.svg')).toContain('edges = wall');
    expect(Object.keys(files()).sort()).toEqual(['a.csv', 'a.svg', 'scene.json']);
  });

  it('gives the same bytes on two cores from source, as in a clone', () => {
    const args = [
      '--import',
      'tsx',
      'src/cli/main.ts',
      ...SWEEP.with(1, workspace().path('scene.json')),
      '--jobs',
      '2',
    ];
    expect(execFileSync(process.execPath, args, { cwd: new URL('../..', import.meta.url), encoding: 'utf8' })).toBe(
      whole,
    );
  });

  it('leaves a measure empty where it has no meaning', async () => {
    const { stdout } = await workspace().run('sweep', 'scene.json', '--set', 'species.fish.count=1', '--steps', '2');
    const [header, row] = stdout.split('\n').map((line) => line.split(','));
    expect(['polarization', 'nearestDistance'].map((name) => row[header.indexOf(name)])).toEqual(['1', '']);
  });

  it('gives the same bytes after kills and torn writes, and does no run twice', async () => {
    const { run, read, path, folder, refused } = workspace();
    const long = [...SWEEP, '--seeds', '12', '--steps', '500'];
    const recorded = () => read('a.csv.journal').match(/^\d+(?=,.* [\da-f]{12}$)/gm) ?? [];
    for (const jobs of ['1', '2']) {
      const before = recorded().length;
      const { child, done } = start([...long, '--jobs', jobs, '--out', 'a.csv'], folder);
      await vi.waitUntil(() => recorded().length > before + 1, { timeout: 60_000, interval: 2 });
      child.kill('SIGKILL');
      expect((await done).signal).toBe('SIGKILL');
      appendFileSync(path('a.csv.journal'), '\n48,270,wall,12,40,0.1');
    }
    expect(new Set(recorded()).size).toBe(recorded().length);
    await refused([...SWEEP, '--out', 'a.csv'], /a\.csv\.journal holds work from a different grid/);
    await refused(['merge', 'a.csv'], /a\.csv is unfinished/);
    const kept = recorded().length;
    expect((await run(...long, '--out', 'a.csv')).stderr).toContain(`Resuming: ${kept} of 48`);
    expect(read('a.csv')).toBe((await run(...long)).stdout);
  });

  it('keeps exactly the whole rows of a journal cut at any byte', () => {
    const { path, read, write } = workspace();
    const identity = { sweep: '1.0.0/aa/bb/3' };
    const append = (...rows) => {
      const journal = openJournal(path('a.csv'), identity);
      for (const row of rows) journal.append(row);
      journal.close();
      return journal.rows;
    };
    append('1,é', '2,b');
    const text = read('a.csv.journal');
    const bytes = Buffer.from(text);
    for (let length = 0; length <= bytes.length; length++) {
      const cut = bytes.subarray(0, length);
      write('a.csv.journal', cut);
      append('3,c');
      const survivors = text.match(/^\d.*$/gm).filter((line) => cut.includes(line));
      expect(append()).toEqual([...survivors.map((line) => line.split(' ')[0]), '3,c']);
    }
  });

  it('mends a CSV that was cut short', async () => {
    const { run, read, write } = workspace();
    write('a.csv', whole.slice(0, -2));
    expect((await run(...SWEEP, '--out', 'a.csv')).stderr).toContain('11 of 12');
    expect(read('a.csv')).toBe(whole);
  });

  it('lets two processes share an output', async () => {
    const { run, files } = workspace();
    await Promise.all([1, 2].map(() => run(...SWEEP, '--jobs', '1', '--out', 'a.csv')));
    expect(files()).toEqual({ 'a.csv': whole, 'scene.json': JSON.stringify(scene) });
  });

  it('lets only one of two different sweeps have an output', async () => {
    const { folder, read } = workspace();
    const race = (seeds) => turnwise([...SWEEP, '--seeds', seeds, '--jobs', '1', '--out', 'a.csv'], folder);
    const [three, one] = await Promise.all([race('3'), race('1')]);
    expect([three.status, one.status].sort()).toEqual([0, 1]);
    expect(read('a.csv').match(/^\d/gm)).toHaveLength(three.status === 0 ? 12 : 4);
  });

  it('refuses other work and unrelated files', async () => {
    const { write, refused } = workspace();
    write('a.csv', whole);
    write('old.csv', whole.replace(/,[^,/]+\/(?=[\da-f]{10}\/[\da-f]{10}\/)/g, ',0.0.1/'));
    for (const name of ['mine.csv', 'b.csv.journal', 'logo.svg']) write(name, 'mine');
    await refused([...SWEEP, '--set', 'width=201', '--out', 'a.csv'], /different scene/);
    await refused([...SWEEP, '--every', '5', '--out', 'a.csv'], /different grid/);
    await refused([...SWEEP, '--out', 'old.csv'], /different release \(0\.0\.1/);
    await refused([...SWEEP, '--shard', '1/2', '--out', 'a.csv'], /the whole sweep/);
    await refused([...SWEEP, '--out', 'mine.csv'], /not this sweep's CSV/);
    await refused([...SWEEP, '--out', 'b.csv'], /not a sweep's journal/);
    await refused([...SWEEP, '--plot', 'logo.svg'], /not a sweep's plot/);
  });

  it.each([
    [['--vary', 'species.fish.speed=5,-1'], /At .*species\.fish\.speed=-1: .*speed must be/],
    [['--vary', 'edges=open'], /sets edges twice/, 2],
    [['--species', 'fsh'], /fsh/],
    [['--shard', '13/13'], /number of runs, which is 12/, 2],
    [['--out', 'a.npy'], /--out must be a name that ends in \.csv/, 2],
    [['--set', 'width'], /Write it as path=value/, 2],
    [['--plot', 'none/a.svg'], /Cannot write none\/a\.svg/],
  ])('refuses %j before any run', (args, message, code) =>
    workspace().refused([...SWEEP, '--out', 'a.csv', ...args], message, code),
  );
});

describe('merge', () => {
  let space: ReturnType<typeof workspace>;
  beforeAll(async () => {
    space = workspace();
    for (const index of [1, 2, 3])
      await space.run(...SWEEP, '--jobs', '1', '--shard', `${index}/3`, '--out', `${index}.csv`);
  });

  it('gives the bytes of the whole sweep, from shards in any order', async () => {
    await space.run(
      'merge',
      '3.csv',
      '1.csv',
      '2.csv',
      '--out',
      'all.csv',
      '--plot',
      'all.svg',
      '--measure',
      'groupCount',
    );
    expect(space.read('all.csv')).toBe(whole);
    expect(space.read('all.svg')).toContain('groupCount: mean');
  });

  it('names what is missing, doubled, cut short or foreign', async () => {
    const { write, read, run, refused } = space;
    write('copy.csv', read('1.csv'));
    write('cut.csv', read('3.csv').slice(0, -5));
    await run(...SWEEP, '--jobs', '1', '--steps', '31', '--shard', '3/3', '--out', 'other.csv');
    await refused(
      ['merge', '1.csv', 'copy.csv'],
      /Missing: shard 2,3 of 3\. Shard 1 of 3 is doubled: 1\.csv, copy\.csv/,
    );
    await refused(['merge', '1.csv', '2.csv', 'cut.csv'], /cut\.csv \(shard 3 of 3\) lacks run 12/);
    await refused(['merge', '1.csv', '2.csv', 'other.csv'], /other\.csv cannot be merged .* different grid/);
    await refused(['merge', '1.csv', '2.csv', '3.csv', '--out', '1.csv'], /1\.csv holds work from shard 1 of 3/);
  });
});

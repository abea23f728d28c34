// The job script, with the variables that Slurm would set. slurm/check.sh runs it under Slurm itself.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { openJournal } from '../../src/cli/sweep/journal.ts';
import { commandPath } from './support.ts';
import { SWEEP as PLAIN_SWEEP, workspace } from './workspace.ts';

const SCRIPT = fileURLToPath(new URL('../../slurm/sweep.sbatch', import.meta.url));
const SWEEP = [...PLAIN_SWEEP, '--plugin', 'my plugin.mjs'];
const FOLDER = 'my shards';

describe.skipIf(process.platform === 'win32')('a task of a job array, when shards 2 to 4 exist', () => {
  const { folder, path, read, write, run } = workspace();
  const shards = () => Object.fromEntries(readdirSync(path(FOLDER)).map((name) => [name, read(`${FOLDER}/${name}`)]));
  const remove = (...indexes) => indexes.map((index) => rmSync(path(`${FOLDER}/shard-${index}.csv`)));

  /** Task `index` of --array=1-`last`. */
  function task(index, last, more = {}) {
    const array = { ID: index, MIN: 1, MAX: last, COUNT: last };
    const variables = Object.entries(array).map(([name, value]) => [`SLURM_ARRAY_TASK_${name}`, value]);
    const env = { PATH: process.env.PATH, TURNWISE: path('turnwise'), ...Object.fromEntries(variables), ...more };
    return spawnSync('sh', [SCRIPT, FOLDER, ...SWEEP.slice(1), '--jobs', '1'], { cwd: folder, env, encoding: 'utf8' });
  }

  function expectRefused(message, ...args) {
    const before = shards();
    const { status, stderr } = task(...args);
    expect(stderr).toMatch(message);
    expect(stderr).toContain('set SHARDS');
    expect(status).toBe(2);
    expect(shards()).toEqual(before);
  }

  beforeAll(() => {
    write('my plugin.mjs', 'export const measures = { left: ({ x }) => Math.min(...x) };');
    write('turnwise', `#!/bin/sh\nexec "${process.execPath}" "${commandPath}" "$@"\n`);
    chmodSync(path('turnwise'), 0o755);
    for (const index of [2, 3, 4]) expect(task(index, 4).status).toBe(0);
    cpSync(path(FOLDER), path('saved'), { recursive: true });
  });
  beforeEach(() => {
    rmSync(path(FOLDER), { recursive: true });
    cpSync(path('saved'), path(FOLDER), { recursive: true });
  });

  it.each([
    ['--array=1', 1, 1, {}],
    ['--array=1-2', 1, 2, {}],
    ['--array=1-6', 5, 6, {}],
    ['the wrong SHARDS', 1, 1, { SHARDS: 5 }],
  ])('is refused with %s', (_, ...args) => {
    expectRefused(/^my shards\/shard-2\.csv holds shard 2 of 4, but this task is shard \d of \d/, ...args);
  });

  it('is refused when only a journal tells the split', () => {
    remove(2, 3, 4);
    openJournal(path(`${FOLDER}/shard-2.csv`), { sweep: '1.0.0/aa/bb/12', shard: '2 of 4' }).close();
    expectRefused(/shard-2\.csv\.journal holds shard 2 of 4/, 1, 2);
  });

  it('is refused when another shard has only just begun', () => {
    remove(2, 3, 4);
    write(`${FOLDER}/shard-3.csv.journal`, '');
    expectRefused(/shard-3\.csv\.journal exists/, 1, 1);
  });

  it('completes the sweep with SHARDS', async () => {
    expect(task(1, 1, { SHARDS: 4 }).status).toBe(0);
    const merged = await run('merge', ...Object.keys(shards()).map((name) => `${FOLDER}/${name}`));
    expect(merged.stdout).toBe((await run(...SWEEP, '--jobs', '1')).stdout);
  });

  it('runs as the only shard of an empty folder', () => {
    remove(2, 3, 4);
    expect(task(1, 1).status).toBe(0);
    expect(shards()['shard-1.csv'].match(/,1 of 1$/gm)).toHaveLength(12);
  });
});

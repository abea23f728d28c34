import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeOnGpu } from '../gpu/support.ts';
import { packageFolder, scratch, start } from './support.ts';

const turnwise = (line, folder) => start(line.split(' '), folder).done;

test('--gpu refuses a scene by name, with its place in the file', async () => {
  const { status, stderr } = await turnwise('run seeker --gpu');
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: seeker:\d+:\d+: The GPU does not run the rule "chase"/),
  ]);
});

test('--gpu says what to install, and nothing else needs it', () => {
  const folder = scratch();
  for (const name of ['dist', 'package.json', 'scenes'])
    cpSync(join(packageFolder, name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync('node_modules').filter((each) => each !== 'webgpu'))
    symlinkSync(join(packageFolder, 'node_modules', name), join(folder, 'node_modules', name));
  const run = (...flags) =>
    spawnSync(process.execPath, ['dist/cli/main.js', 'run', 'vicsek', '--steps', '1', ...flags], {
      cwd: folder,
      encoding: 'utf8',
    });
  expect(run()).toMatchObject({ status: 0 });
  expect(run('--gpu')).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install webgpu') });
});

describeOnGpu('the command on the GPU', () => {
  test('run gives the measures and the recording of the CPU, but for flips', async () => {
    const folder = scratch();
    const [gpu, cpu] = await Promise.all(
      ['gpu.csv --gpu', 'cpu.csv'].map((end) =>
        turnwise(`run vicsek --steps 4 --every 2 --json --measure speed --out ${end}`, folder),
      ),
    );
    const near = Object.entries(JSON.parse(cpu.stdout)).map(([name, value]) => [name, expect.closeTo(value, 4)]);
    expect(JSON.parse(gpu.stdout)).toEqual({ ...Object.fromEntries(near), flips: null });
    const [actual, expected] = ['gpu.csv', 'cpu.csv'].map((name) =>
      readFileSync(join(folder, name), 'utf8').split(/[,\n]/),
    );
    expect(expected.length).toBeGreaterThan(3 * 400);
    expect(
      actual.filter((cell, index) => cell !== expected[index] && !(Math.abs(cell - expected[index]) < 1e-4)),
    ).toEqual([]);
  });

  test('a sweep gives the rows of the CPU, under a fingerprint of its own', async () => {
    const line = 'sweep vicsek --steps 4 --jobs 1 --vary species.particle.noise.uniform=1,5';
    const outcomes = await Promise.all([turnwise(`${line} --gpu`), turnwise(line)]);
    const [gpu, cpu] = outcomes.map(({ stdout }) =>
      stdout
        .trim()
        .split('\n')
        .map((row) => row.split(',')),
    );
    const polarization = cpu[0].indexOf('polarization');
    expect(gpu.length).toBe(3);
    for (const row of [1, 2]) expect(Number(gpu[row][polarization])).toBeCloseTo(cpu[row][polarization], 4);
    expect(gpu[1].at(-1)).not.toBe(cpu[1].at(-1));
  });
});

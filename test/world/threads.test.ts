import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { attract, avoid, chase, createWorld, flock, goTo, repel, wander } from 'turnwise/world';
import { afterAll, describe, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'turnwise-threads-'));
const bundle = join(folder, 'world.mjs');
buildSync({ entryPoints: ['src/world/index.ts'], bundle: true, format: 'esm', outfile: bundle });
afterAll(() => rmSync(folder, { recursive: true }));

const obstacles = [{ shape: 'circle', x: 700, y: 500, radius: 90 }];
const SCENES = {
  flock: {
    width: 2000,
    height: 1500,
    species: { a: { count: 6000, speed: 90, noise: { normal: 0.1 }, steer: [flock()] } },
  },
  crush: {
    edges: 'open',
    species: { a: { count: 4000, start: { x: 0, y: 0, radius: 0 }, speed: 90, steer: [flock()] } },
  },
  reef: {
    width: 2000,
    height: 1500,
    obstacles,
    species: {
      a: {
        count: 3000,
        speed: 90,
        range: 50,
        memory: 1,
        occlusion: true,
        fov: 4,
        steer: [attract('b', { pick: 'nearest' }), repel(), avoid()],
      },
      b: { count: 1500, speed: 70, turnRate: 3, steer: [chase('a'), wander()] },
    },
  },
  crowd: {
    width: 1400,
    height: 1000,
    edges: 'wall',
    obstacles,
    species: { a: { count: 3000, speed: 90, radius: 6, solid: true, steer: [goTo({ x: 900, y: 500 })] } },
  },
  'crossing crowds': {
    width: 1800,
    height: 1400,
    species: {
      a: { count: 2500, speed: 90, radius: 6, solid: true, steer: [goTo({ x: 200, y: 500, within: 80 })] },
      b: { count: 1500, speed: 60, radius: 8, solid: true, steer: [goTo({ x: 1000, y: 900 })] },
      c: { count: 1500, speed: 60, radius: 4, solid: true, steer: [goTo()] },
    },
  },
};

/** Runs a module in a Node of its own, where it can watch the workers start. */
function runAlone(body) {
  const script = `
    import threads from 'node:worker_threads';
    import { createWorld } from '${pathToFileURL(bundle)}';
    const workers = [];
    let rewrite = (source) => source;
    threads.Worker = class extends threads.Worker {
      constructor(source, options) { super(rewrite(source), options); workers.push(this); this.board = options.workerData.board; }
    };
    const scene = ${JSON.stringify(SCENES.flock)};
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    /** Steps until a step throws, and compares the world with one that never had workers. */
    async function stepUntilError(world) {
      let message;
      while (!message && world.steps < 2000) {
        try { world.step(); } catch (error) { message = error.message; }
        await pause(1);
      }
      world.step();
      const alone = createWorld(scene);
      while (alone.steps < world.steps) alone.step();
      console.log(JSON.stringify({ message, same: alone.hash() === world.hash(), threads: world.threads }));
    }
    ${body}`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 100_000,
  });
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

describe('threads', () => {
  test.each(Object.keys(SCENES))('give the same bits for 1, 2 and 3, as the memory grows too: %s', async (name) => {
    const worlds = [1, 2, 3].map((threads) => createWorld(SCENES[name], { threads }));
    expect(worlds.map(({ threads }) => threads)).toEqual([1, 2, 3]);
    // Workers that have not started yet would leave all the work to this thread.
    await new Promise((resolve) => setTimeout(resolve, 500));
    const hashes = worlds.map((world) => {
      for (let step = 0; step < 12; step++) {
        if (step === 6) for (let x = 0; x < 900; x++) world.add('a', { x, y: 40, intensity: 2 });
        world.step();
      }
      const hash = world.hash();
      world.dispose();
      return hash;
    });
    expect(new Set(hashes).size).toBe(1);
  });

  test('that are idle do not keep Node alive', () => {
    expect(
      runAlone('const world = createWorld(scene, { threads: 3 }); world.step(); console.log(workers.length);'),
    ).toBe(2);
  });

  test('end when the world is disposed of', () => {
    const body = `createWorld(scene, { threads: 2 }).dispose(); workers[0].ref(); workers[0].on('exit', () => console.log(true));`;
    expect(runAlone(body)).toBe(true);
  });

  const SURVIVED = { message: expect.stringMatching(/worker thread died/), same: true, threads: 1 };

  test('a worker killed between steps gives an error, and nothing is lost', () => {
    const body =
      'const world = createWorld(scene, { threads: 2 }); await workers[0].terminate(); await stepUntilError(world);';
    expect(runAlone(body)).toEqual(SURVIVED);
  });

  test.each(['process.exit(1)', 'null.fails'])('so does one that dies in the middle of its part, by %s', (death) => {
    const body = `
      rewrite = (source) => source.replace('idle = 0;\\n      //', '${death};\\n      //');
      await stepUntilError(createWorld(scene, { threads: 2 }));`;
    expect(runAlone(body)).toEqual(SURVIVED);
  });

  test.each([0, 1.5, -1, '2', 1000, NaN])('%s is refused', (threads) => {
    expect(() => createWorld({}, { threads })).toThrow(/options\.threads must be a whole number from 1 to 256/);
  });
});

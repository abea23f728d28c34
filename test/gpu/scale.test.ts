import { expect, test, vi } from 'vitest';
import { benchmarkScene } from '../../bench/flock/turnwise.ts';
import { budgetOf, LEAST_CANDIDATES } from '../../src/gpu/budget.ts';
import { onCpu } from './compare.ts';
import { describeOnGpu, device, onGpu, watched } from './support.ts';

const MILLION = 1_000_000;

/** The bytes of all the buffers that a world makes. */
async function withBytes(scene) {
  const sizes = [];
  const world = await onGpu(scene, { device: watched(device, 'createBuffer', ({ size }) => void sizes.push(size)) });
  return { world, bytes: sizes.reduce((sum, size) => sum + size) };
}

test('few agents may see many, and a long formula or a large crowd fewer', () => {
  const mostOf = (count, work) =>
    budgetOf(count, [{ sight: { of: ['a'], sample: 0 }, work }], () => MILLION).mostCandidates;
  expect(mostOf(32_768, 1)).toBe(32_768);
  expect(mostOf(1, 1)).toBe(2 ** 19);
  expect(mostOf(1, 64)).toBe(2 ** 13);
  expect(mostOf(16 * MILLION, 1)).toBe(LEAST_CANDIDATES);
});

describeOnGpu('large crowds on the GPU', () => {
  test('a million step as on the CPU, in at most 100 bytes each', async () => {
    const scene = benchmarkScene(MILLION);
    // Its long sight must not coarsen the cells that the flock searches.
    scene.species.hawk = { count: 1, steer: [{ rule: 'attract', of: 'bird', range: 12_000, sample: 100 }] };
    const [{ world, bytes }, cpu] = [await withBytes(scene), onCpu(scene)];
    world.step();
    cpu.step();
    const [actual, expected] = [await world.read('bird'), cpu.columns('bird')];
    const rows = new Int32Array(MILLION).fill(-1);
    for (let row = 0; row < MILLION; row++) rows[actual.id[row]] = row;
    const isNear = (id, row) =>
      Math.hypot(actual.hx[rows[id]] - expected.hx[row], actual.hy[rows[id]] - expected.hy[row]) < 1e-4;
    expect(rows.includes(-1)).toBe(false);
    // Some of the 20 million pairs lie on the very edge of sight.
    expect(expected.id.filter(isNear).length).toBeGreaterThan(MILLION - 20);
    expect(bytes / MILLION).toBeLessThanOrEqual(100);
    cpu.dispose();
  });

  test('a million take at most 100 bytes each in 3D too', async () => {
    expect((await withBytes({ ...benchmarkScene(MILLION), depth: 1000 })).bytes / MILLION).toBeLessThanOrEqual(100);
  });

  test('a run repeats bit for bit, however its steps are queued, even from one crowded cell', async () => {
    const bird = {
      count: 1500,
      speed: 80,
      start: { x: 405, y: 305, radius: 2 },
      noise: { normal: 0.1 },
      steer: [{ rule: 'flock' }],
    };
    const runs = [];
    for (const batches of [[12], [1, 4, 7]]) {
      const world = await onGpu({ species: { bird } });
      for (const steps of batches) {
        world.step(steps);
        await world.read('bird');
      }
      runs.push(await world.read('bird'));
    }
    expect(runs[1]).toEqual(runs[0]);
    expect(new Set(runs[0].id).size).toBe(1500);
  });

  test('a crush is sampled, and says so', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const start = { x: 0, y: 0, radius: 0 };
    const watcher = {
      count: 4,
      start,
      traits: { seen: 0 },
      steer: [{ rule: 'formula', of: 'dot', set: { seen: 'count' } }],
    };
    const world = await onGpu({ edges: 'open', species: { dot: { count: 600_000, start }, watcher } });
    world.step();
    expect([...(await world.read('watcher')).traits.seen]).toEqual(Array(4).fill(600_000));
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('took an even sample'));
  });

  test('rows that could all meet are dispatched in slices, and their steps submitted apart', async () => {
    const [slices, encoders] = [[], []];
    const listening = watched(device, 'createCommandEncoder', (encoder) => {
      encoders.push(encoder);
      return watched(encoder, 'beginComputePass', (pass, { label }) =>
        watched(
          pass,
          'dispatchWorkgroups',
          (_, workgroups) => void (label === 'steer' && slices.push(workgroups * 128)),
        ),
      );
    });
    const dot = { count: 40_000, range: 0.01, steer: [{ rule: 'align' }, { rule: 'attract' }] };
    const world = await onGpu({ species: { dot } }, { device: listening });
    encoders.length = 0;
    world.step(4);
    // Each could look at 26,843 others three times: in the pair loop, and for each rule on its own spot.
    expect(Math.max(...slices) * 26_843 * 3).toBeLessThanOrEqual(2 ** 30);
    expect(slices.reduce((sum, rows) => sum + rows)).toBe(4 * 40_064);
    expect(encoders.length).toBe(2);
  });
});

import { readFileSync } from 'node:fs';
import { createGpuWorld } from 'turnwise/gpu';
import { afterEach, expect, test, vi } from 'vitest';
import * as limits from '../../src/gpu/limits.ts';
import { rowsOf } from './rows.ts';
import { describeOnGpu, device, newDevice, onGpu, watched } from './support.ts';

const one = (fields) => ({ species: { a: { radius: 1, ...fields } } });
const keeps = (count) => Array(count).fill({ rule: 'keep' });

afterEach(() => vi.unstubAllGlobals());

test.each([
  [{ obstacles: [{ shape: 'circle', x: 0, y: 0, radius: 1 }] }, 'The GPU does not run obstacles.', ['obstacles']],
  [{ tiles: { size: 1, rows: ['.'] } }, 'The GPU does not run tiles.', ['tiles']],
  [one({ solid: true }), 'solid agents, as at species.a.solid', ['species', 'a', 'solid']],
  ...['chase', 'evade', 'avoid', 'goTo', 'my:own'].map((rule) => [
    one({ steer: [{ rule: 'keep' }, { rule: 'sum', rules: [{ rule }] }] }),
    `the rule "${rule}", as at species.a.steer[1].rules[0]`,
    ['species', 'a', 'steer', 1, 'rules', 0],
  ]),
  [one({ steer: [{ rule: 'when', mode: 'x', rules: [] }] }), 'the rule "when"', ['species', 'a', 'steer', 0]],
  [one({ memory: 1, steer: [{ rule: 'flock' }] }), 'a rule with a memory', ['species', 'a', 'steer', 0]],
  [one({ agents: [{ x: 0, y: 0, mode: 'x' }] }), 'modes', ['species', 'a', 'agents', 0, 'mode']],
  [
    one({ steer: [{ rule: 'flock', nearest: 65 }] }),
    'at most 64 on the GPU; got 65',
    ['species', 'a', 'steer', 0, 'nearest'],
  ],
  [one({ steer: keeps(65) }), 'rules in species.a must be at most 64 on the GPU', ['species', 'a', 'steer']],
  [
    one({
      steer: Array(20).fill({
        rule: 'formula',
        pull: `self.direction * max(${Array.from({ length: 250 }, (_, at) => at)})`,
      }),
    }),
    'that the rules read in species.a must be at most 4096',
    ['species', 'a', 'steer'],
  ],
  [one({ count: 50_000_001 }), 'from 0 to 50000000', ['species', 'a', 'count']],
  [{ species: { a: { count: 3e7 }, b: { count: 3e7 } } }, 'holds 50000000 agents in all', ['species', 'b', 'count']],
])('a scene is refused by name before any device is asked for: %j', async (scene, message, path) => {
  await expect(createGpuWorld(scene)).rejects.toMatchObject({ message: expect.stringContaining(message), path });
});

test('no WebGPU, no adapter and a wrong device each get their own error', async () => {
  vi.stubGlobal('navigator', undefined);
  await expect(createGpuWorld({})).rejects.toThrow('navigator.gpu is missing');
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => null } });
  await expect(createGpuWorld({})).rejects.toThrow('WebGPU found no adapter');
  await expect(createGpuWorld({}, { device: Promise.resolve() })).rejects.toThrow('options.device must be a GPUDevice');
  await expect(createGpuWorld({}, { createComputePipeline() {} })).rejects.toThrow('holds the device: { device }');
  await expect(createGpuWorld({}, { threads: 2 })).rejects.toThrow('Unknown field "threads"');
});

test('the manual states each limit', () => {
  const rows = readFileSync('docs/gpu.md', 'utf8').match(/^\| .* \| [\d,]+ \|$/gm);
  expect(rows.map((row) => Number(row.split('|')[2].replaceAll(',', ''))).sort()).toEqual(Object.values(limits).sort());
});

describeOnGpu('faults on the GPU', () => {
  test('a call that is refused names its cause and changes nothing', async () => {
    const scene = { species: { a: { count: 3, speed: 1, traits: { mood: 1 } }, b: { count: 1, motion: 'force' } } };
    const world = await onGpu(scene);
    world.remove('a', [2]);
    const before = await rowsOf(world);
    const good = { x: 1, y: 1 };
    for (const [call, message] of [
      [() => world.add('a', good), 'agents must be a list of new agents'],
      [() => world.add('a', [good, { x: Number.NaN, y: 0 }]), 'agents[1]: x must be a number'],
      [() => world.add('a', [good, { x: 0 }]), 'agents[1]: y must be a number'],
      [() => world.add('a', [{ ...good, mode: 'x' }]), 'Unknown field "mode"'],
      [() => world.add('a', [{ ...good, traits: { moo: 1 } }]), 'Did you mean "mood"?'],
      [() => world.add('b', [{ ...good, turnRate: 1 }]), 'unlimited when motion is "force"'],
      [() => world.add('c', [good]), 'Unknown species "c"'],
      [
        () =>
          world.write('a', [
            { id: 0, x: 5 },
            { id: 1, heading: Infinity },
          ]),
        'changes[1]: heading must be a finite',
      ],
      [() => world.write('a', [{ id: 0, x: 5 }, { id: 2 }]), 'Cannot write to agent 2: it has been removed'],
      [() => world.write('a', [good]), 'changes[0]: id must be an id from add or read; got undefined'],
      [() => world.remove('a', [0, 3]), 'Agent 3 is of the species "b", not "a"'],
      [() => world.remove('a', Uint32Array.of(0, 4)), 'ids[1]: id must be'],
      [() => world.remove('a', 0), 'ids must be a list'],
      [() => world.step(1 / 60), 'for seconds, call advance'],
      [() => world.step(100_001), 'from 0 to 100000'],
      [() => world.advance(-1), 'seconds must be'],
      [() => world.setScene({ ...scene, depth: 5 }), '3D only'],
      [() => world.setScene({ species: { a: { steer: [{ rule: 'chase' }] } } }), 'the rule "chase"'],
      [() => world.setScene({ species: { a: { count: 16e6 } } }), 'this device allows 128 MiB'],
    ])
      expect(call).toThrow(message);
    await expect(world.read('c')).rejects.toThrow('Unknown species "c"');
    expect(await rowsOf(world)).toEqual(before);
    expect([world.steps, world.scene.species.a.count, world.add('a', [good])[0]]).toEqual([0, 3, 4]);
  });

  test("a scene past the device's limits says how many would fit", async () => {
    await expect(onGpu(one({ count: 16_000_000 }))).rejects.toThrow(
      '16000000 agents need a buffer of 245 MiB, and this device allows 128 MiB, which holds about 8388608.',
    );
  });

  test('a scene at the limits runs, and so does one with nobody', async () => {
    for (const scene of [{}, one({}), one({ count: 70, steer: [...keeps(63), { rule: 'align', nearest: 64 }] })]) {
      const world = await onGpu(scene);
      world.step(2);
      expect((await rowsOf(world)).length).toBe(scene.species?.a.count ?? 0);
    }
  });

  test('a lost device fails a read that is waiting, and every later call', async () => {
    const doomed = await newDevice();
    const world = await onGpu(one({ count: 1000 }), { device: doomed });
    world.step(5);
    const reading = world.read('a');
    doomed.destroy();
    await expect(reading).rejects.toThrow('The GPU device was lost');
    for (const call of [() => world.step(), () => world.advance(1), () => world.buffers('a')])
      expect(call).toThrow('was lost');
    await expect(createGpuWorld({}, { device: doomed })).rejects.toThrow('was lost');
  });

  test('an error that the device reports late is thrown by the next read, and by the calls after it', async () => {
    let fails = false;
    const failing = watched(
      device,
      'createBuffer',
      (_, options) => fails && device.createBuffer({ ...options, size: 2 ** 40 }),
    );
    const world = await onGpu(one({ count: 1 }), { device: failing });
    fails = true;
    world.setScene(one({ count: 1000 }));
    fails = false;
    await expect(world.read('a')).rejects.toThrow('The GPU refused this world.');
    expect(() => world.step()).toThrow('The GPU refused this world.');
  });

  test('dispose frees every buffer, and a device only if it is its own', async () => {
    const alive = new Set();
    const counting = watched(device, 'createBuffer', (buffer) => {
      const destroy = buffer.destroy.bind(buffer);
      alive.add(Object.assign(buffer, { destroy: () => alive.delete(buffer) && destroy() }));
    });
    const world = await onGpu(one({ count: 10 }), { device: counting });
    const held = alive.size;
    for (let round = 0; round < 5; round++) {
      world.remove('a', world.add('a', Array(400).fill({ x: 1, y: 1, speed: round })));
      world.setScene(one({ count: 10, speed: round }));
      await world.read('a');
    }
    expect(alive.size).toBe(held);
    world.dispose();
    expect(alive.size).toBe(0);
    expect(() => world.step()).toThrow('This world has been disposed.');

    const own = await newDevice();
    vi.stubGlobal('navigator', {
      gpu: { requestAdapter: async () => ({ limits: {}, requestDevice: async () => own }) },
    });
    (await createGpuWorld({})).dispose();
    expect((await own.lost).reason).toBe('destroyed');
    expect((await rowsOf(await onGpu(one({ count: 2 })))).length).toBe(2);
  });

  test.each([2, 3])('no NaN comes of the most extreme numbers, in %dD', async (dimensions) => {
    const strong = { rule: 'formula', pull: 'self.position * 1e29 + sum(offset / distance ** 9)', weight: 1e9 };
    const steer = [strong, { rule: 'wander', rate: 1e9, period: 1e-6 }];
    const motions = [
      { motion: 'force', drag: 1e9, noise: { normal: 6 }, onWall: 'bounce' },
      { speed: 1e9, drift: 1e6, acceleration: 1e-6, turnAcceleration: 1e-6, onWall: 'bounce', radius: 1e9 },
      { speed: 1e9, drift: 1e-9, turnAcceleration: 1e9, onWall: 'stop', ...(dimensions === 3 && { maxPitch: 0 }) },
      { motion: 'force', minSpeed: 1e-30, speed: 1e-30 },
    ];
    for (const edges of ['wrap', 'wall', 'open']) {
      for (const [size, dt, range] of [
        [1e-6, 1e6, 1e9],
        [1e9, 1e-6, 1e-6],
        [1e9, 1e6, 'unlimited'],
        [1, 1, 1e-6],
      ]) {
        const species = Object.fromEntries(
          motions.map((motion, index) => [`s${index}`, { count: 20, range, steer, ...motion }]),
        );
        const world = await onGpu({
          edges,
          width: size,
          height: 1e9 / 7,
          dt,
          ...(dimensions === 3 && { depth: size }),
          species,
        });
        world.step(6);
        for (const row of await rowsOf(world)) {
          const isSound =
            [row.x, row.y, row.z, row.vx, row.vy, row.vz].every(Number.isFinite) &&
            Math.abs(Math.hypot(row.hx, row.hy, row.hz) - 1) < 1e-5 &&
            (edges === 'open' ? Math.abs(row.x) <= 1e9 : row.x >= 0 && row.x < Math.fround(size));
          if (!isSound) expect.fail(JSON.stringify({ edges, size, dt, row }));
        }
      }
    }
  });
});

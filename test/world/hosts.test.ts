// Hosts that give less than a world asks for, and what a world gives back. Each case has a Node of its own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, describe, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'turnwise-hosts-'));
const bundle = join(folder, 'world.mjs');
buildSync({ entryPoints: ['src/world/index.ts'], bundle: true, format: 'esm', outfile: bundle });
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives what `body` returns, or the message that it throws, with the console's warnings. */
function runAlone(body, { flags = [], kilobytes = undefined } = {}) {
  const script = `
    const { createWorld, flock } = await import('${pathToFileURL(bundle)}');
    const scene = { width: 2000, species: { a: { count: 2100, speed: 90, steer: [flock()] } } };
    const warnings = [];
    console.warn = (text) => warnings.push(text);
    const result = await (async () => { ${body} })().catch(({ name, message }) => name + ': ' + message);
    console.log(JSON.stringify({ result, warnings }));`;
  const node = [process.execPath, ...flags, '--input-type=module', '-e', script];
  const [program, ...args] = kilobytes ? ['sh', '-c', `ulimit -v ${kilobytes} && exec "$@"`, 'sh', ...node] : node;
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', timeout: 100_000 });
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

/** Stands in for Safari on iOS, which sets a shared memory's whole maximum aside, and refuses a large one. */
const sharingAtMost = (pages) => `
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(limits) {
      if (limits.shared && limits.maximum > ${pages}) throw new RangeError('Out of memory');
      super(limits);
    }
  };`;

/** Its threads, and whether it gives the bits of a world with one, through a change of scene. */
const ON_TWO_THREADS = `
  const worlds = [1, 2, 2].map((threads) => createWorld(scene, { threads }));
  for (const world of worlds) world.setScene({ ...scene, seed: 5 });
  await new Promise((resolve) => setTimeout(resolve, 200));
  for (const world of worlds) for (let step = 0; step < 5; step++) world.step();
  return [worlds[1].threads, worlds[1].hash() === worlds[0].hash()];`;

describe('two threads', () => {
  test('run with less memory where 4 GiB cannot be shared, and say so once', () => {
    expect(runAlone(sharingAtMost(20_000) + ON_TWO_THREADS)).toEqual({
      result: [2, true],
      warnings: [expect.stringMatching(/runs on 2 threads with less memory.*at most 1073 MB/)],
    });
  });

  test('become one where too little can be shared, and say so once', () => {
    expect(runAlone(sharingAtMost(100) + ON_TWO_THREADS)).toEqual({
      result: [1, true],
      warnings: [expect.stringMatching(/one thread, not 2.*memory that threads can share/)],
    });
  });

  test('say what to do for a scene that outgrows what can be shared', () => {
    const body = `${sharingAtMost(4096)} createWorld({ species: { a: { count: 5e6 } } }, { threads: 2 });`;
    expect(runAlone(body).result).toMatch(/needs \d+ MB.*Threads can share 268 MB: try threads: 1/);
  });

  test('become one in a Node that cannot load its workers, with advice for Node', () => {
    const { result, warnings } = runAlone(`delete process.getBuiltinModule; ${ON_TWO_THREADS}`);
    expect([result, warnings]).toEqual([[1, true], [expect.stringMatching(/one thread, not 2.*Node 20\.16/)]]);
    expect(warnings[0]).not.toMatch(/origin|page|header/i);
  });
});

describe.runIf(process.platform === 'linux')('under ulimit -v 4000000', () => {
  const kilobytes = 4_000_000;

  test.each([1, 2])('a world of %i threads says that it needs addresses, and what to do', (threads) => {
    expect(runAlone(`createWorld(scene, { threads: ${threads} });`, { kilobytes })).toEqual({
      result: expect.stringMatching(/^Error: .*10 GB of address space.*dispose\(\).*--disable-wasm-trap-handler/),
      warnings: [],
    });
  });

  test('the flag that it names is enough', () => {
    const body = 'const world = createWorld(scene); world.step(); return world.steps;';
    expect(runAlone(body, { kilobytes, flags: ['--disable-wasm-trap-handler'] }).result).toBe(1);
  });
});

test('a disposed world holds no memory, handler, rule or sprite, whatever of it is kept', () => {
  const body = `
    const watched = {};
    const watch = (name, value) => { watched[name] = new WeakRef(value); return value; };
    WebAssembly.Memory = class extends WebAssembly.Memory { constructor(limits) { super(limits); watch('memory', this); } };
    function play() {
      const rules = { 'my:rule': watch('rule', () => {}) };
      const world = createWorld({ species: { a: { count: 9, radius: 200, steer: [{ rule: 'my:rule' }] } } }, { rules });
      const agents = world.agents('a');
      const endings = [
        world.on('touch', 'a', 'a', watch('handler', () => {})),
        world.attach(agents[0], watch('sprite', { x: 0, y: 0, rotation: 0 })),
        world.drive(agents[1], watch('driver', { x: 0, y: 0 })),
      ];
      world.step();
      return { world, agents, endings };
    }
    async function held() {
      await new Promise((resolve) => setTimeout(resolve));
      gc();
      return Object.keys(watched).filter((name) => watched[name].deref());
    }
    globalThis.kept = play();
    const before = await held();
    kept.world.dispose();
    const after = await held();
    for (const end of kept.endings) end();
    return { before, after };`;
  expect(runAlone(body, { flags: ['--expose-gc'] }).result).toEqual({
    before: ['rule', 'memory', 'handler', 'sprite', 'driver'],
    after: [],
  });
});

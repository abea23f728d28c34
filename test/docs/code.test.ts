import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';
import * as spatial from 'turnwise/3d';
import { readTracks } from 'turnwise/lab';
import * as planar from 'turnwise/world';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { scratch } from '../cli/support.ts';
import { describeOnGpu } from '../gpu/support.ts';
import { expectClaims, withClaims } from './claims.ts';
import { blocks, blocksIn, LANGUAGES, root } from './manual.ts';
import { bundle, needsGpu, needsPage, type Program, programs, typeErrors, writeFiles } from './programs.ts';

const STEPS = 10;
const made = (stem, text, output = []) => ({ name: stem, page: 'none', language: 'ts', stem, text, output });
const FAULTS: [Program, RegExp][] = [
  [made('wrong-claim', 'Math.PI; // 3.15: near it'), /NumberCloseTo/],
  [made('nested-claim', '{\nMath.PI; // 3.15\n}'), /top-level/],
  [made('wrong-output', `console.log('yes');`, ['no']), /to contain 'no'/],
  [made('refused', `import { createWorld } from 'turnwise/world'; createWorld({ dt: -1 });`), /dt must be/],
];

const named = (list) => list.map((item) => [item.name, item]);

it('gives every block a language that is checked', () => {
  const known = Object.values(LANGUAGES).flat();
  expect(blocks.filter(({ language }) => !known.includes(language)).map(({ name }) => name)).toEqual([]);
});

it('has code that passes the strict type check', () => {
  const errors = typeErrors(scratch(), [...programs, made('planted', 'function id(value) {}')]);
  expect(errors).toEqual([expect.stringMatching(/^planted.*implicitly has an 'any' type/s)]);
});

it.each(named(blocksIn('scene')))('%s is a scene that runs', (name, { text }) => {
  const { createWorld, parseScene } = text.includes('"depth"') ? spatial : planar;
  const world = createWorld(parseScene(text, name));
  for (let step = 0; step < STEPS; step++) world.step();
  expect(world.steps).toBe(STEPS);
});

it.each(named(blocksIn('tracks')))('%s is tracks in which someone counts', (name, { text }) => {
  expect([...readTracks(text, { name })].some(({ count }) => count > 0)).toBe(true);
});

describe('in Node', () => {
  const folder = scratch();
  const chosen = programs.filter((program) => !needsPage(program));

  beforeAll(() => bundle(folder, [...chosen, ...FAULTS.map(([program]) => program)], 'node'));
  afterEach(() => {
    process.chdir(root);
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  });

  async function run({ page, stem, text, output }: Program) {
    const [printed, claims, worlds] = [[], [], []];
    process.chdir(scratch());
    writeFiles(page, '.');
    vi.spyOn(console, 'log').mockImplementation((...values) => printed.push(format(...values)));
    vi.stubGlobal('claim', (...pair) => claims.push(structuredClone(pair)));
    vi.stubGlobal('worldsMade', worlds);
    await import(pathToFileURL(join(folder, 'out', `${stem}.js`)).href).catch((error) => {
      if (!output.includes(error.message)) throw error;
      printed.push(error.message);
    });
    for (const line of output) expect(printed.join('\n')).toContain(line);
    expectClaims(claims, withClaims(text).count);
    if (text.includes('.dispose()')) return;
    // A rule or a handler that is only set up has not run yet.
    for (const world of worlds) for (let step = 0; step < STEPS; step++) world.step();
  }

  const runEach = (list) => it.each(named(list))('%s runs, and gives what it says', (_name, program) => run(program));
  runEach(chosen.filter((program) => !needsGpu(program)));
  describeOnGpu('with WebGPU', () => runEach(chosen.filter(needsGpu)));

  it.each(FAULTS)('notices a planted fault: $0.name', (program, message) =>
    expect(run(program)).rejects.toThrow(message),
  );
});

import { createWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { BUILT_IN_RULES } from '../../src/scene/rules/index.ts';
import { SPATIAL_FORMAT } from '../../src/scene/spatial/index.ts';
import { sample } from './arbitraries.ts';
import { runCase } from './cases.ts';
import { churn, growthOf } from './churn.ts';
import { Player } from './player.ts';
import { ORDINARY_SCENE, ORDINARY_SPATIAL_SCENE } from './scenes.ts';
import { supervise } from './supervise.ts';

const NEVER_REFUSED = ['moveObject', 'letGo'];
const PLANAR_ONLY = ['tile', 'setTile', 'route'];

test('random calls, and damaged files, links and snapshots end in a clear error or a valid world', async () => {
  const { outcomes, failures } = await supervise(0, 1100);
  expect(failures, 'To repeat one: npm run soak -- --seed <seed> --only cases --cases 1').toEqual([]);

  const { changes, steps, reads } = new Player(createWorld({}));
  const calls = Object.keys({ ...changes, ...steps, ...reads });
  const expected = [
    ...[...calls, 'restore', 'same scene'].map((name) => `calls: ${name} done`),
    ...calls.filter((name) => !NEVER_REFUSED.includes(name)).map((name) => `calls: ${name} refused`),
    ...['file: ran', 'file: refused', 'link: ran', 'link: refused', 'link: link refused'],
    ...[...calls, 'restore', 'same scene'].map(
      (name) => `3D calls: ${name} ${PLANAR_ONLY.includes(name) ? 'refused' : 'done'}`,
    ),
    ...['3D file: ran', '3D file: refused', '3D snapshot: ran', '3D snapshot: refused'],
    ...['snapshot: ran', 'snapshot: refused'],
  ];
  expect(expected.filter((outcome) => !outcomes[outcome])).toEqual([]);
});

test.each([
  ['2D', ORDINARY_SCENE, BUILT_IN_RULES],
  ['3D', ORDINARY_SPATIAL_SCENE, SPATIAL_FORMAT.rules],
])('the random %s scenes use every rule', (_, scenes, rules) => {
  const text = JSON.stringify(Array.from({ length: 50 }, (_, seed) => sample(scenes, seed)));
  expect(Object.keys(rules).filter((rule) => !text.includes(`"rule":"${rule}"`))).toEqual([]);
});

test('a case depends on its seed alone, and not on those before it', async () => {
  const seeds = Array.from({ length: 40 }, (_, seed) => seed);
  const outcomes = new Map();
  for (const seed of seeds) outcomes.set(seed, await runCase(seed));
  for (const seed of seeds.toReversed()) expect(await runCase(seed)).toEqual(outcomes.get(seed));
});

test('a case that hangs or crashes is blamed by its seed, and the rest still run', async () => {
  const worker = new URL('./faulty-worker.ts', import.meta.url);
  const { outcomes, failures } = await supervise(10, 4, { worker, hangSeconds: 2 });
  expect(failures).toEqual([
    { seed: 11, failure: expect.stringContaining('crashed') },
    { seed: 13, failure: expect.stringContaining('hung') },
  ]);
  expect(outcomes).toEqual({ ran: 2 });
});

test.each([2, 3])('coming and going keeps memory flat, in %dD', (dimensions) => {
  expect(growthOf(churn(1, 3000, { dimensions }))).toMatchObject({ isFlat: true });
});

test('a leak would show', () => {
  const kept = [];
  const onAdd = () => kept.push(Array(5000).fill(0));
  expect(growthOf(churn(1, 300, { dimensions: 3, onAdd }))).toMatchObject({ isFlat: false });
});

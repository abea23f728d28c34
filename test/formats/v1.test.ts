// What the first release saved. Every later one must open it whole, so neither v1/ nor what is expected of it may change.
// Later releases may add fields, which is why objects are matched and not equated.
import { readFileSync } from 'node:fs';
import { createWorld, parseScene, restoreWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { unpackLink } from '../../playground/share/link.ts';
import { expectValid } from '../fuzz/valid.ts';
import { unpack, viewOf } from '../snapshot/support.ts';
import { townRules as rules } from '../snapshot/town.ts';
import { run } from '../world/support.ts';

const read = (name) => readFileSync(new URL(`v1/${name}`, import.meta.url));
const expected = JSON.parse(String(read('expected.json')));
const sceneOf = (world) => JSON.parse(JSON.stringify(world.scene));
const townFacts = (world) =>
  JSON.parse(JSON.stringify(viewOf(world), (_, value) => (value === Infinity ? 'unlimited' : value)));

test('the scene file opens with the same values and defaults, and runs', () => {
  const world = createWorld(parseScene(read('town.json')), { rules });
  expect(sceneOf(world)).toMatchObject(expected.scene);
  expectValid(run(world, 50));
});

test('so does the share link', async () => {
  const world = createWorld(parseScene(await unpackLink(String(read('town.link.txt')))));
  expect(sceneOf(world)).toMatchObject(expected.linked);
  expectValid(run(world, 50));
});

test('the snapshot opens with the same scene, obstacles, agents and poses', () => {
  const world = restoreWorld(read('town.snapshot'), { rules });
  expect(sceneOf(world)).toMatchObject(expected.scene);
  expect(townFacts(world)).toMatchObject(expected.world);
});

test('nothing in the snapshot is lost, down to what only rules can see', () => {
  const { header, columns } = unpack(read('town.snapshot'));
  const again = unpack(restoreWorld(read('town.snapshot'), { rules }).snapshot());
  const species = header.species.map(({ columns: _, ...rest }) => rest);
  expect(again).toMatchObject({ header: { ...header, species }, columns });
});

test("the snapshot's journeys are finished, and each is told of once", () => {
  const world = restoreWorld(read('town.snapshot'), { rules });
  const underWay = world.agents('walker').filter(({ journey }) => journey !== 'arrived');
  const arrived = [];
  world.on('arrived', 'walker', ({ id }) => arrived.push(id));
  expectValid(run(world, 1000));
  expect(underWay).toHaveLength(10);
  expect(arrived.sort((a, b) => a - b)).toEqual(underWay.map(({ id }) => id));
});

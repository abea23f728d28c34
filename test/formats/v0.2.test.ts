// What release 0.2 saved. Every later one must open it whole, so neither v0.2/ nor what is expected of it may change.
// Later releases may add fields, and may step differently, so objects are matched and no hash is compared.
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { unpackLink } from '../../playground/share/link.ts';
import { turnwise } from '../cli/support.ts';
import { expectValid } from '../fuzz/valid.ts';
import { unpack } from '../snapshot/support.ts';
import { run } from '../world/support.ts';
import { asJson, factsOf, libraryOf, read, rules } from './saved.ts';

const file = (name) => read(`v0.2/${name}`);
const folder = fileURLToPath(new URL('v0.2', import.meta.url));
const restore = (name) => libraryOf(`v0.2/${name}`).restoreWorld(file(`${name}.snapshot`), { rules });
const idsOf = (agents) => agents.map(({ id }) => id).sort((a, b) => a - b);

describe.each(['map', 'maze', 'sky'])('the %s', (name) => {
  const { createWorld, parseScene } = libraryOf(`v0.2/${name}`);
  const expected = JSON.parse(String(file(`${name}.expected.json`)));

  test('opens from its scene file with the same values and defaults, and runs', () => {
    const world = createWorld(parseScene(file(`${name}.json`)), { rules });
    expect(asJson(world.scene)).toMatchObject(expected.scene);
    expectValid(run(world, 20));
  });

  test('opens from its link, which lacks only the species with a custom rule', async () => {
    const { moth: _, ...species } = expected.scene.species;
    const world = createWorld(parseScene(await unpackLink(String(file(`${name}.link.txt`)))));
    expect(asJson(world.scene)).toMatchObject({ ...expected.scene, species });
  });

  test('opens from its snapshot with the same ground, agents and poses', () => {
    expect(factsOf(restore(name))).toMatchObject(expected.world);
  });

  test('loses nothing of its snapshot, down to what only rules can see', () => {
    const { header, columns } = unpack(file(`${name}.snapshot`));
    const species = header.species.map(({ columns: _, ...rest }) => rest);
    expect(unpack(restore(name).snapshot())).toMatchObject({ header: { ...header, species }, columns });
  });

  test('finishes the journeys of its units, and tells of each once', () => {
    const world = restore(name);
    const underWay = world.agents('unit').filter(({ journey }) => journey === 'moving');
    const arrived = [];
    world.on('arrived', 'unit', (unit) => arrived.push(unit));
    expectValid(run(world, 1000));
    expect(underWay.length).toBeGreaterThan(3);
    expect(idsOf(arrived)).toEqual(idsOf(underWay));
  });
});

describe.each(['map', 'sky'])('the snapshot of the %s', (name) => {
  test('finishes its push', () => {
    const [{ x, y, z = 70 }] = run(restore(name), 50).agents('crate');
    // It began at (420, 440, 100), and was pushed by (60, 10, -30) over a second.
    expect([x, y, z]).toEqual([480, 450, 70].map((value) => expect.closeTo(value, 2)));
  });

  test('keeps modes and traits, and goes on with the formula that sets one', () => {
    const world = restore(name);
    const [mote] = world.agents('mote');
    const { age } = mote.traits;
    run(world, 100);
    expect(mote.traits.age).toBeCloseTo(age + 2, 3);
    expect(world.agents('guard').map(({ mode, traits }) => `${mode} ${traits.rank}`)).toEqual([
      'patrol 3',
      'patrol 1',
      'patrol 1',
      'hunt 1',
      'asleep 💤 1',
    ]);
  });

  test('goes on along a path, and does not tell again of an end that was reached', () => {
    const world = restore(name);
    const [walking, resting, , hunting] = world.agents('guard');
    const [hero] = world.agents('hero');
    const passed = new Map(world.agents('guard').map((guard) => [guard, []]));
    world.on('waypoint', 'guard', (guard, index) => passed.get(guard).push(index));
    run(world, 600);
    expect([passed.get(walking), passed.get(resting)]).toEqual([[1, 2], []]);
    expect([hunting.journey, hunting.targetAgent]).toEqual(['arrived', hero]);
  });
});

test('the shards of its sweep merge to the same bytes, with every measure', async () => {
  const { stdout } = await turnwise(['merge', 'shard-2.csv', 'shard-1.csv'], folder);
  expect(stdout).toBe(String(file('sweep.csv')));
});

// Only the metadata gives these their box, their rate of frames and the species to leave out.
test.each(['run.csv', 'run-3d.csv', 'run-3d.npy'])('its recording %s measures the same', async (name) => {
  const { stdout, stderr } = await turnwise(['measure', name, '--json'], folder);
  const measured = Object.entries(JSON.parse(String(file('measured.json')))[name]);
  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout)).toMatchObject(
    Object.fromEntries(measured.map(([measure, value]) => [measure, expect.closeTo(value, 4)])),
  );
});

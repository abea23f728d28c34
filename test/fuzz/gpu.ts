// Random calls on a world on the GPU, with good arguments or bad. Its twin gets only those that were not refused.

import assert from 'node:assert';
import fc from 'fast-check';
import { createGpuWorld } from 'turnwise/gpu';
import { rowsOf } from '../gpu/rows.ts';
import { between, chance, type Draw, drawFrom, itemOf, list, pick, record, SEED, some, spoilt } from './arbitraries.ts';
import { refusalOf } from './refusal.ts';
import { facingIn, pointIn } from './scenes.ts';

const CALLS = 40;
const SETTLING_ROUNDS = 4;
const MOOD = { rule: 'formula', pull: 'k * mean(toward)', set: { mood: 'self.mood + k * count' }, range: 30 };

/** They differ only in their numbers, since a software adapter takes long to compile other rules. */
function scenesIn(size) {
  const steer = between(-2, 2).map((k) => [{ ...MOOD, params: { k } }]);
  const a = record({ count: pick(0, 5, 70, 300), speed: between(10, 90), traits: { mood: 1 }, steer });
  return record(size, { edges: 'wrap', species: record({ a, b: record({ count: pick(0, 2) }) }) });
}

function callsOn(size, ids: number[]) {
  const values = some({ ...facingIn(size), intensity: -1, speed: 5, turnRate: 2, traits: { mood: 3 } });
  return {
    add: fc.tuple(fc.constant('a'), list(record(pointIn(size), values), 0, 80)),
    write: fc.tuple(fc.constant('a'), list(record({ id: itemOf(ids) }, pointIn(size), values), 1, 3)),
    remove: fc.tuple(fc.constant('a'), list(itemOf(ids), 1, 60)),
    setScene: fc.tuple(scenesIn(size)),
    step: fc.tuple(pick(1, 3)),
  };
}

/** Returns the refusal, if there is one. The arguments are drawn afresh for each world, since a call may keep them. */
function play(world, name: string, calls, seed: number): Error | undefined {
  const draw: Draw = drawFrom(seed);
  const given = draw(calls[name]) as unknown[];
  const last = draw(chance(0.5)) ? draw(spoilt(given.at(-1))) : given.at(-1);
  return refusalOf(() => world[name](...given.slice(0, -1), last));
}

/** A device whose buffers are counted. */
function countBuffers(device: GPUDevice) {
  const living = new Set<GPUBuffer>();
  const create = device.createBuffer.bind(device);
  device.createBuffer = (descriptor) => {
    const buffer = create(descriptor);
    const destroy = buffer.destroy.bind(buffer);
    buffer.destroy = () => {
      living.delete(buffer);
      return destroy();
    };
    living.add(buffer);
    return buffer;
  };
  return { living, stop: () => Reflect.deleteProperty(device, 'createBuffer') };
}

const sizeFor = (seed: number) => ({ width: 200, height: 200, ...(seed % 2 === 1 && { depth: 100 }) });

/** An odd seed is a 3D case. */
export async function gpuCase(seed: number, note: (outcome: string) => void, device: GPUDevice): Promise<void> {
  const draw = drawFrom(seed);
  const size = sizeFor(seed);
  const scene = draw(scenesIn(size));
  const [world, twin] = [await createGpuWorld(scene, { device }), await createGpuWorld(scene, { device })];
  for (let call = 0, rows = await rowsOf(world); call < CALLS; call++) {
    const calls = callsOn(
      size,
      rows.filter(({ species }) => species === 'a').map(({ id }) => id),
    );
    const [name, callSeed] = [draw(itemOf(Object.keys(calls))), draw(SEED)];
    const refusal = play(world, name, calls, callSeed);
    if (!refusal) assert.equal(play(twin, name, calls, callSeed), undefined);
    note(`${name} ${refusal ? 'refused' : 'done'}`);
    rows = await rowsOf(world);
    assert.deepStrictEqual(rows, await rowsOf(twin), `The twins have parted at ${name}. ${refusal?.message ?? ''}`);
    assert.deepStrictEqual([world.steps, JSON.stringify(world.scene)], [twin.steps, JSON.stringify(twin.scene)]);
    for (const { species, traits, ...numbers } of rows)
      assert(Object.values({ ...numbers, ...traits }).every(Number.isFinite), `A value of ${species} is not finite.`);
  }
  for (const each of [world, twin]) each.dispose();
}

/** Replaces agents and params round after round. Returns by how many bytes its buffers outgrew those of the first. */
export async function gpuChurn(seed: number, rounds: number, device: GPUDevice): Promise<number> {
  const draw = drawFrom(seed);
  const size = sizeFor(seed);
  const scene = draw(scenesIn(size));
  const { living, stop } = countBuffers(device);
  const world = await createGpuWorld(scene, { device });
  const newcomers = draw(list(record(pointIn(size), { speed: 5 }), 50));
  const bytes = [];
  for (let round = 0; round < rounds; round++) {
    const ids = world.add('a', newcomers);
    world.write('a', [{ id: ids[0], traits: { mood: round } }]);
    // A trait that comes and goes moves every agent to new buffers.
    const traits = { mood: 1, ...(round % 2 === 0 && { [`spare${round}`]: 0 }) };
    const steer = [{ ...MOOD, params: { k: round } }];
    world.setScene({ ...scene, species: { ...scene.species, a: { ...scene.species.a, traits, steer } } });
    world.step();
    world.remove('a', ids);
    await world.read('a');
    bytes.push([...living].reduce((sum, buffer) => sum + buffer.size, 0));
  }
  world.dispose();
  stop();
  assert.equal(living.size, 0, 'A buffer outlived its world.');
  return Math.max(...bytes) - Math.max(...bytes.slice(0, SETTLING_ROUNDS));
}

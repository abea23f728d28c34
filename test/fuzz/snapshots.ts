// Mutated snapshots. A checksum stops accidents, so most cases mend it, to reach the checks behind it.

import assert from 'node:assert';
import { createWorld, restoreWorld, type World } from 'turnwise/world';
import { floats, pack, seal, unpack } from '../snapshot/support.ts';
import { Dice } from './dice.ts';
import { refusalOf } from './refusal.ts';
import { RULES, randomScene } from './scenes.ts';
import { expectValid } from './valid.ts';

const STEPS = 5;
const EDGE_VALUES = [
  0,
  -0,
  1,
  -1,
  2,
  3,
  4,
  7,
  0.5,
  1e-45,
  1e-20,
  6.28,
  1e9,
  -1e9,
  1e18,
  -1e18,
  3e38,
  Infinity,
  Number.NaN,
];

function snapshotOf(dice: Dice): Uint8Array {
  for (;;) {
    let world: World | undefined;
    const refusal = refusalOf(() => {
      world = createWorld(randomScene(dice), { rules: RULES });
      for (let steps = dice.below(8); steps > 0; steps--) world.step();
    });
    const bytes = refusal ? undefined : world.snapshot();
    world?.dispose();
    if (bytes) return bytes;
  }
}

function damage(dice: Dice, bytes: Uint8Array): Uint8Array {
  const at = dice.below(bytes.length);
  const other = bytes[at] ^ (1 + dice.below(255));
  return dice.pick(
    () => bytes.subarray(0, at),
    () => bytes.with(at, other),
    () => bytes.with(at, other).fill(dice.below(256), at + 1, at + dice.below(600)),
    () => Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + 1 + dice.below(8))]),
    () => Buffer.concat([bytes.subarray(0, at), Buffer.of(other), bytes.subarray(at)]),
  )();
}

function forgeValues(dice: Dice, { columns }): void {
  const species = dice.from<object>(columns);
  for (let left = species ? dice.pick(1, 1, 2, 4) : 0; left > 0; left--) {
    const values = floats(dice.from(Object.values(species)));
    const value = dice.chance(0.8) ? dice.from(EDGE_VALUES) : dice.between(-500, 500);
    if (dice.chance(0.5)) values.fill(value);
    else values[dice.below(values.length)] = value;
  }
}

function forgeHeader(dice: Dice, parts): void {
  const { header, columns } = parts;
  const index = dice.below(columns.length);
  const names = header.species[index]?.columns ?? [];
  dice.pick(
    () => Object.assign(parts, { header: dice.spoil(header) }),
    () => Object.assign(header, dice.some({ steps: 2 ** dice.below(53), nextId: 2 ** 32 - 1, lag: 1, leftover: 1 })),
    () => Object.assign(header.scene, dice.some({ width: 10, edges: dice.pick('wrap', 'wall', 'open'), dt: 1 }, 0.5)),
    () => header.obstacles.push({ shape: 'circle', x: 0, y: 0, radius: dice.between(0, header.scene.width) }),
    () => header.driven.push({ id: dice.below(9), seconds: dice.pick(0, 1e-300, 0.01, 1e300) }),
    () => header.asked.push({ id: dice.below(9), x: 1e9, y: 0 }),
    () => names.reverse(),
    () => names.length > 0 && delete columns[index][names.splice(dice.below(names.length), 1)[0]],
  )();
}

function forge(dice: Dice, bytes: Uint8Array): Uint8Array {
  if (dice.chance(0.15)) return seal(Buffer.from(damage(dice, bytes.subarray(16, -4))));
  const parts = unpack(bytes);
  (dice.chance(0.7) ? forgeValues : forgeHeader)(dice, parts);
  try {
    return pack(parts);
  } catch {
    // Some junk has no JSON.
    return forge(dice, bytes);
  }
}

export function snapshotCase(seed: number, note: (outcome: string) => void): void {
  const dice = new Dice(seed);
  const whole = snapshotOf(dice);
  const isDamaged = dice.chance(0.15);
  const bytes = isDamaged ? damage(dice, whole) : forge(dice, whole);
  let world: World | undefined;
  const refusal = refusalOf(() => {
    world = restoreWorld(bytes, { rules: RULES });
  });
  if (isDamaged) assert.match(refusal?.message ?? 'It opened.', /^This snapshot is damaged: /);
  note(refusal ? 'refused' : 'ran');
  if (!world) return;
  expectValid(world);
  for (let step = 0; step < STEPS; step++) refusalOf(() => world.step());
  expectValid(world);
  // The checks on a snapshot cover the state that handles do not show.
  restoreWorld(world.snapshot(), { rules: RULES }).dispose();
  world.dispose();
}

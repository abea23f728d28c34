// ROUNDS=20 plays twenty times as many. The soak plays them from any seed.

import { describe, expect, test } from 'vitest';
import { ROUNDS } from '../formula/support.ts';
import { diceOf } from './dice.ts';
import { BATTLE, gameCase, SKIRMISH, SPATIAL_BATTLE, SPATIAL_SKIRMISH } from './game/case.ts';
import { BLUNDERS, MOVES } from './game/moves.ts';
import { Replica } from './game/replica.ts';
import { ASIDES, REDESIGNS, sceneFor } from './game/scene.ts';
import { modesCase } from './modes.ts';

/** Runs some cases, and fails unless each of the `least` outcomes came that often. */
function expectCases(run, given, count: number, least: Record<string, number>): void {
  const outcomes = {};
  const note = (outcome: string) => Object.assign(outcomes, { [outcome]: (outcomes[outcome] ?? 0) + 1 });
  for (let seed = 0; seed < count * ROUNDS; seed++) {
    try {
      run(seed, note, given);
    } catch (cause) {
      throw new Error(`Seed ${seed} failed.`, { cause });
    }
  }
  const scarce = Object.keys(least).filter((outcome) => !(outcomes[outcome] >= least[outcome]));
  expect(scarce.map((outcome) => `${outcome}: ${outcomes[outcome] ?? 0}`)).toEqual([]);
}

const each = (names: string[], say: (name: string) => string, least = 1) =>
  Object.fromEntries(names.map((name) => [say(name), least]));
const restoredDuring = (least: number, ...situations: string[]) =>
  each(situations, (name) => `restored during ${name}`, least);

const REPLANS = ['a wait for a route', 'a spent budget', 'pending edits'];
const IN_BOTH = {
  ...each(Object.keys(BLUNDERS), (name) => `refused ${name}`, 2),
  ...each(Object.keys(ASIDES), (name) => `changed ${name} and back`),
  ...each(['touch', 'hit', 'waypoint', 'arrived'], (event) => `a step with ${event}`),
  ...restoredDuring(2, 'a push', 'a drift', 'a change of mode', 'a change of scene'),
  'setScene moved an agent': 1,
};
const SHARED = { 'a step shared by 2 threads': 1, 'a step shared by 3 threads': 1 };

describe('restores, refusals and changes of scene that are undone make no difference to a game', {
  timeout: 120_000 * ROUNDS,
}, () => {
  test('on a map, where every unit that can then gets to its goal', () => {
    expectCases(gameCase, SKIRMISH, 4, {
      ...{
        ...IN_BOTH,
        ...restoredDuring(2, ...REPLANS),
        ...each(Object.keys(REDESIGNS), (name) => `setScene: ${name}`),
      },
      ...{ 'a reachable goal reached': 80, 'an unreachable goal given up': 1 },
    });
  });

  test('in 3D', () => {
    const redesigns = Object.keys(REDESIGNS).filter((name) => !name.startsWith('tiles'));
    expectCases(gameCase, SPATIAL_SKIRMISH, 4, { ...IN_BOTH, ...each(redesigns, (name) => `setScene: ${name}`) });
  });

  test('nor do threads, on a map', () => {
    expectCases(gameCase, BATTLE, 1, { ...SHARED, ...restoredDuring(1, 'a push', ...REPLANS), 'a step with hit': 3 });
  });

  test('or in 3D', () => expectCases(gameCase, SPATIAL_BATTLE, 1, { ...SHARED, ...restoredDuring(1, 'a drift') }));
});

test.each([2, 3])(
  'an agent steers and sets its traits by the formulas of its mode alone, in %dD',
  { timeout: 120_000 * ROUNDS },
  (dimensions) => {
    const steps = each(
      ['after a change of mode', 'with memory', 'with nearest', 'with random()'],
      (name) => `a step ${name}`,
      50,
    );
    expectCases(modesCase, dimensions, 8, { ...steps, 'a trait set': 100, 'a trait spared': 100 });
  },
);

test.each([
  ['2D', SKIRMISH],
  ['3D', SPATIAL_SKIRMISH],
])('a game goes the same way with its defaults written out, in %s', (_, game) => {
  const defaults = { onWall: 'slide', level: 'ground', passes: [], motion: 'steer', traits: {} };
  for (let seed = 0; seed < 2 * ROUNDS; seed++) {
    const scene = sceneFor(diceOf(seed), game);
    const species = Object.entries(scene.species).map(([name, own]) => {
      const inertia = own.motion === 'force' ? {} : { drift: 0 };
      return [name, { ...defaults, ...inertia, ...own }];
    });
    const obstacles = scene.obstacles.map((obstacle) => ({ layer: 'wall', opaque: true, ...obstacle }));
    const [unsaid, said] = [scene, { ...scene, obstacles, species: Object.fromEntries(species) }].map((given) => {
      const replica = new Replica(given, 1);
      for (const move of Object.values(MOVES)) move(replica.world, diceOf(seed));
      while (replica.world.steps < 150) replica.step();
      const hash = replica.world.hash();
      replica.world.dispose();
      return hash;
    });
    expect(said, `seed ${seed}`).toBe(unsaid);
  }
});

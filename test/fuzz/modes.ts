// Random formulas under `when`, in a crowd whose modes keep changing. Before each step the world is copied once for
// each mode, and the copy is given a scene with that mode's rules alone. Its agents in that mode must do the same.

import assert from 'node:assert';
import type { World } from 'turnwise/world';
import { randomFormula } from '../formula/generator.ts';
import { type Dice, diceOf } from './dice.ts';
import { entryFor } from './scenes.ts';

const MODES = ['', 'calm', 'angry', 'idle'];
const TRAITS = ['alarm', 'age'];
const STEPS = 6;
/** Rules that see alike share a loop over the neighbours, which may add them up in another order. */
const ROUNDING = 1e-4;
/** It holds the place of a formula that does not count, since a formula's random numbers go by its place. */
const BLANK = { rule: 'formula', pull: '0 * self.direction' };

function formulaFor({ below, pick, some, chance }: Dice, dimensions: number) {
  const rule = randomFormula(below(2 ** 31), { own: TRAITS, shared: TRAITS, dimensions });
  if (chance(0.3)) rule.set.age = `self.age + ${pick('random()', 'sum(normal())', 'count')}`;
  const sight = some({ nearest: pick(1, 3), memory: pick(0.05, 1), fov: 3, fade: 0.5, occlusion: true });
  return { rule: 'formula', ...rule, of: pick('a', 'b', ['a', 'b']), ...sight };
}

/** A list of rules and groups, in which `when`s may name several modes and lie inside each other. */
function rulesFor(dice: Dice, dimensions: number, depth = 0) {
  const { pick, chance } = dice;
  return Array.from({ length: depth === 0 ? 3 : pick(1, 2) }, () => {
    if (chance([0.15, 0.75, 1][depth])) return formulaFor(dice, dimensions);
    const mode = pick('', 'calm', 'angry', ['', 'calm'], ['calm', 'angry']);
    return { rule: 'when', mode, weight: pick(1, 1, -2), rules: rulesFor(dice, dimensions, depth + 1) };
  });
}

/** The same rules with no `when`, as they are for one mode. */
function onlyFor(mode: string, rules, counts = true) {
  return rules.map((rule) => {
    if (rule.rule !== 'when') return counts ? rule : BLANK;
    return {
      rule: 'sum',
      weight: rule.weight,
      rules: onlyFor(mode, rule.rules, counts && [rule.mode].flat().includes(mode)),
    };
  });
}

const formulasIn = (rules) =>
  rules.flatMap((rule) => (rule.rules ? formulasIn(rule.rules) : rule === BLANK ? [] : rule));

function stateOf(world: World, id: number): number[] {
  const { x, y, z = 0, heading, direction, traits } = world.get(id);
  const facing = direction ? Object.values(direction) : [Math.cos(heading), Math.sin(heading)];
  return [x, y, z, ...facing, ...Object.values(traits)];
}

export function modesCase(seed: number, note: (outcome: string) => void, dimensions: number): void {
  const dice = diceOf(seed);
  const { pick, chance, between } = dice;
  const steer = rulesFor(dice, dimensions);
  const rock = dimensions === 3 ? { shape: 'sphere', z: 50 } : { shape: 'circle' };
  const body = { speed: 300, range: 40, traits: { alarm: 0.5, age: 1 } };
  const motion = pick({}, { turnRate: 20 }, { motion: 'force', drag: 1, startSpeed: 200 });
  const frame = { width: 100, height: 100, ...(dimensions === 3 && { depth: 100 }), edges: pick('wrap', 'wall'), seed };
  // A rule that always senses keeps the grid, and so the order of every sum, the same in each scene.
  const sceneWith = (rules) => ({
    ...{ ...frame, obstacles: [{ ...rock, x: 50, y: 50, radius: 15 }] },
    species: {
      a: { ...body, ...motion, count: 23, steer: [{ rule: 'align', of: ['a', 'b'], weight: 0.1 }, ...rules] },
      b: { ...body, count: 9 },
    },
  });
  const { createWorld, restoreWorld } = entryFor(frame);
  const world = createWorld(sceneWith(steer));
  const agents = world.agents('a');
  for (const agent of agents) agent.traits = { alarm: between(-1, 1), age: between(0, 9) };

  for (let step = 0; step < STEPS; step++) {
    const changed = agents.filter(() => step === 0 || chance(0.25));
    for (const agent of changed) agent.mode = pick(...MODES);
    const [bytes, before] = [world.snapshot(), new Map(agents.map((agent) => [agent, { ...agent.traits }]))];
    world.step();
    // The first steps give the rules something to remember.
    if (step < STEPS / 2) continue;
    for (const mode of MODES) {
      const rules = onlyFor(mode, steer);
      const alone = restoreWorld(bytes);
      alone.setScene(sceneWith(rules));
      alone.step();
      const formulas = formulasIn(rules);
      for (const agent of agents.filter((each) => each.mode === mode)) {
        const [mixed, expected] = [world, alone].map((each) => stateOf(each, agent.id));
        const isClose = (value, index) => Math.abs(value - expected[index]) <= ROUNDING * (1 + Math.abs(value));
        assert(
          mixed.every(isClose),
          `Agent ${agent.id} in "${mode}" has ${mixed}, and ${expected} with its rules alone.`,
        );
        for (const trait of TRAITS) {
          const isSame = agent.traits[trait] === before.get(agent)[trait];
          if (!isSame) note('a trait set');
          if (formulas.some(({ set }) => trait in set)) continue;
          assert(isSame, `Agent ${agent.id}'s ${trait} was set out of its mode.`);
          if (formulasIn(steer).some(({ set }) => trait in set)) note('a trait spared');
        }
        if (changed.includes(agent)) note('a step after a change of mode');
        for (const word of ['memory', 'nearest', 'random()'])
          if (JSON.stringify(formulas).includes(word)) note(`a step with ${word}`);
      }
      alone.dispose();
    }
  }
  world.dispose();
}

import { attract, goTo } from 'turnwise/world';
import { expect, test, vi } from 'vitest';
import { sortSpecies } from '../../src/world/store/sort.ts';
import { worldOf } from './support.ts';

vi.mock('../../src/world/store/sort.ts', { spy: true });

const WRITES = {
  speed: (step) => 40 + step,
  turnRate: (step) => 1 + step / 10,
  heading: (step) => step,
  intensity: (step) => 2 + step,
  target: (step) => ({ x: 20 * step, y: 100 }),
};

function crowd() {
  const world = worldOf({ species: { unit: { count: 50, range: 200, steer: [goTo(), attract('unit')] } } });
  return { world, agents: world.within('unit', { x: 0, y: 0 }) };
}

test.each(Object.entries(WRITES))('a write to %s between queries sorts nothing, and the step sees it', (field, of) => {
  const [asked, left] = [crowd(), crowd()];
  // The first value of its own gives the species a column, which moves its memory.
  for (const { agents } of [asked, left]) for (const agent of agents) Object.assign(agent, { target: { x: 9, y: 9 } });
  for (const { agents } of [asked, left]) agents[0][field] = of(0);
  for (let step = 1; step < 10; step++) {
    asked.world.nearest('unit', { x: 0, y: 0 });
    sortSpecies.mockClear();
    for (const [index, agent] of asked.agents.entries()) {
      agent[field] = of(step + index);
      asked.world.nearest('unit', agent);
    }
    expect(sortSpecies).not.toHaveBeenCalled();
    for (const [index, agent] of left.agents.entries()) agent[field] = of(step + index);
    for (const { world } of [asked, left]) world.step();
    expect(asked.world.hash()).toBe(left.world.hash());
  }
});

test('a write to a position is sorted in before the next query', () => {
  const { world, agents } = crowd();
  const farthest = agents.at(-1);
  sortSpecies.mockClear();
  Object.assign(farthest, { x: 0, y: 0 });
  expect(world.nearest('unit', { x: 0, y: 0 })).toBe(farthest);
  expect(sortSpecies).toHaveBeenCalledOnce();
});

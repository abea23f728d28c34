// What `setScene` must leave as it is, by the manual.

import assert from 'node:assert';
import type { World } from 'turnwise/world';
import { unpack } from '../snapshot/support.ts';
import { hasRoom } from './valid.ts';

/** What is left of each agent's push, which only a snapshot shows. */
function pushesOf(world: World): Map<number, number[]> {
  const pushes = unpack(world.snapshot()).columns.flatMap(({ id, pushX, pushY, pushZ }) =>
    Array.from(id, (each, row) => [each, [pushX, pushY, pushZ].map((part) => part?.[row] ?? 0)] as const),
  );
  return new Map(pushes);
}

/** Call it before `setScene`, and what it returns after. That gives how many agents had to move. */
export function expectKept(world: World): () => number {
  const { scene: before, steps } = world;
  const pushes = pushesOf(world);
  const agents = Object.keys(before.species).flatMap((name) => world.agents(name));
  const ownOf = ({ heading, direction, mode, intensity }) => ({ heading, direction, mode, intensity });
  const placeOf = ({ x, y, z }) => ({ x, y, ...(z !== undefined && { z }) });
  const states = agents.map((agent) => ({
    ...{ agent, own: ownOf(agent), place: placeOf(agent), traits: { ...agent.traits } },
    ...{ hasTarget: agent.target !== undefined },
  }));

  return () => {
    const after = world.scene;
    const pushesAfter = pushesOf(world);
    let moved = 0;
    assert.equal(world.steps, steps);
    for (const { agent, own, place, traits, hasTarget } of states) {
      const [was, is] = [before, after].map(
        ({ species }) => Object.hasOwn(species, agent.species) && species[agent.species],
      );
      const says = `setScene changed agent ${agent.id}`;
      if (!agent.alive) {
        assert(
          !is || is.count < was.count || JSON.stringify(is.agents) !== JSON.stringify(was.agents),
          `${says}: it is gone.`,
        );
        continue;
      }
      assert.equal(world.get(agent.id), agent);
      assert.deepStrictEqual(ownOf(agent), own, says);
      assert.equal(agent.target !== undefined, hasTarget, `${says}'s target`);
      assert.deepEqual(pushesAfter.get(agent.id), pushes.get(agent.id), `${says}'s push`);
      for (const [name, start] of Object.entries(is.traits ?? {}))
        assert.equal(
          agent.traits[name],
          Object.hasOwn(traits, name) ? traits[name] : Math.fround(start),
          `${says}'s ${name}`,
        );
      if (hasRoom(world, agent.species, place)) assert.deepEqual(placeOf(agent), place, `${says}'s place`);
      else moved++;
    }
    return moved;
  };
}

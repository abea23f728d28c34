// The coming step's steering for one agent, worked out by the step's own code and then undone.

import { wrapAngle } from '../../math/trig.ts';
import type { PlannedRule } from '../../plan/index.ts';
import type { Point } from '../../steer/index.ts';
import type { Population } from '../store/population.ts';
import type { Agent } from '../types.ts';
import type { Engine } from './engine.ts';
import { aimRows, pullRows, sense } from './step.ts';

/** It holds until the world next changes, or the next preview. */
export interface Preview {
  /** The heading that the pulls add up to, before noise. */
  readonly goal: number;
  /** The most that the agent can turn in one step, in radians. */
  readonly limit: number;
  /** With the rule's own weight applied. */
  pullOf(rule: PlannedRule): Point;
  /** Leaves all that a rule sees or remembers in the kernel's list of neighbours, and returns how many. */
  listNeighbours(rule: PlannedRule): number;
}

export function preview(engine: Engine, population: Population, agent: Agent, slot: number): Preview {
  const { heap, populations, dt } = engine.store;
  const { kernel } = heap;
  const { record, records, table } = population;
  sense(engine);
  const row = kernel.sortedRow(record, table.rowOf(slot));
  const restoreRow = table.keepSorted(row);
  try {
    const species = populations.indexOf(population);
    pullRows(engine, species, row, row + 1);
    engine.navigator.preview(population, slot, () => aimRows(engine, species, row, row + 1));
    const angle = kernel.explainRow(record, row);
    return {
      // The f32 nearest π is a little above it, and would wrap to the negative side.
      goal: wrapAngle(agent.heading + Math.min(angle, Math.PI)),
      limit: agent.turnRate * dt,
      // Adding 0 turns -0 into 0.
      pullOf: ({ index }) => ({ x: kernel.pullX(records[index], row) + 0, y: kernel.pullY(records[index], row) + 0 }),
      listNeighbours: ({ index }) => kernel.queryRuleNeighbours(records[index], record, row),
    };
  } finally {
    restoreRow();
  }
}

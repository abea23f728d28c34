// The coming step's steering for one agent, worked out by the step's own code and then undone.

import { angleOf, wrapAngle } from '../../math/trig.ts';
import { isActive, type PlannedRule } from '../../plan/index.ts';
import { type Position, positionOf } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';
import type { Engine } from './engine.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { aimRows, pullRows, sense } from './step.ts';

/** It holds until the world next changes, or the next preview. */
export interface Preview {
  /** The heading, or in 3D the direction, that it turns toward, before noise. */
  readonly goal: number | Position;
  /** The most that the agent can turn in one step, in radians. */
  readonly limit: number;
  /** The ids of the solid agents that it changes its course for. */
  readonly avoided: readonly number[];
  /** Whether a rule counts in the agent's mode. One that does not has no pull and sees nobody. */
  counts(rule: PlannedRule): boolean;
  /** With the rule's own weight applied. */
  pullOf(rule: PlannedRule): Position;
  /** Empty unless the rule is a formula that counts. */
  outcomeOf(rule: PlannedRule): Outcome;
  /** Leaves all that a rule sees or remembers in the kernel's list of neighbours, and returns how many. */
  listNeighbours(rule: PlannedRule): number;
}

export function preview(engine: Engine, population: Population, slot: number): Preview {
  const { heap, populations, dt, space } = engine.store;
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
    const avoided = Array.from({ length: kernel.avoidedCount() }, (_, index) => kernel.avoidedId(index) >>> 0);
    const mode = table.getSorted(Field.Mode, row);
    const counts = (rule: PlannedRule): boolean => isActive(rule, mode);
    // Adding 0 turns -0 into 0.
    const pullAt = (rule: number): Position =>
      positionOf(space, kernel.pullX(rule, row) + 0, kernel.pullY(rule, row) + 0, kernel.pullZ(rule, row) + 0);
    const goalPart = (axis: number): number => kernel.goalPart(axis, row) + 0;
    const heading = angleOf(table.getSorted(Field.Hx, row), table.getSorted(Field.Hy, row));
    return {
      // The f32 nearest π is a little above it, and would wrap to the negative side.
      goal: space.isSpatial
        ? { x: goalPart(0), y: goalPart(1), z: goalPart(2) }
        : wrapAngle(heading + Math.min(angle, Math.PI)),
      limit: table.getSorted(Field.TurnRate, row) * dt,
      avoided,
      counts,
      pullOf: (rule) => (counts(rule) ? pullAt(records[rule.index]) : positionOf(space, 0, 0, 0)),
      outcomeOf: (rule) => (counts(rule) ? outcomeOf(engine.store, population, rule, row) : {}),
      listNeighbours: (rule) => (counts(rule) ? kernel.queryRuleNeighbours(records[rule.index], record, row) : 0),
    };
  } finally {
    restoreRow();
  }
}

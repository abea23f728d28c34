// Reads what a formula has just worked out for one agent.

import type { PlannedRule } from '../../plan/index.ts';
import { LANES } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import type { Pull } from '../types.ts';

export type Outcome = Pick<Pull, 'set' | 'notFinite'>;

/** The kernel must have explained this sorted row last. */
export function outcomeOf(
  { heap, workspace }: Store,
  { plan, results }: Population,
  rule: PlannedRule,
  row: number,
): Outcome {
  const { formula } = rule.needs;
  if (!formula) return {};
  const first = (workspace.results.address + (results.offsets.get(rule) as number)) >>> 2;
  const resultAt = (index: number): number => heap.floats[first + index * LANES + (row % LANES)];
  const pull = Array.from({ length: formula.pull ? plan.dimensions : 0 }, (_, axis) => resultAt(axis));
  const traits = Array.from(formula.set.keys(), (name, index) => [name, resultAt(pull.length + index)] as const);
  const notFinite = [
    ...(pull.every(Number.isFinite) ? [] : ['pull']),
    ...traits.flatMap(([name, value]) => (Number.isFinite(value) ? [] : [`set.${name}`])),
  ];
  return {
    ...(traits.length > 0 && { set: Object.fromEntries(traits.filter(([, value]) => Number.isFinite(value))) }),
    ...(notFinite.length > 0 && { notFinite }),
  };
}

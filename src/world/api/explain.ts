import type { PlannedRule } from '../../plan/index.ts';
import { type Preview, preview } from '../step/preview.ts';
import type { Explanation, Pull } from '../types.ts';
import { type Handle, slotOf } from './agent.ts';
import type { Home } from './place.ts';
import type { AgentRegistry } from './registry.ts';

/** An Explanation of either dimension. */
export type Explained = Record<'seen' | 'avoids', Handle[]> &
  Pick<Explanation, 'pulls'> &
  Pick<Preview, 'goal' | 'limit'>;

const byId = (a: Handle, b: Handle): number => a.id - b.id;

export function explain(registry: AgentRegistry, { engine, population }: Home, agent: Handle): Explained {
  const { goal, limit, avoided, pullOf, outcomeOf, listNeighbours } = preview(engine, population, slotOf(agent));
  const seen = new Set<Handle>();
  const describe = (rule: PlannedRule): Pull => {
    const { source, parts } = rule;
    for (let index = 0, count = listNeighbours(rule); index < count; index++) {
      // One that is remembered may have been removed since.
      const other = registry.get(engine.store.heap.kernel.neighbourId(index) >>> 0);
      if (other) seen.add(other);
    }
    return {
      rule: source.rule,
      ...('of' in source && source.of && { of: [...source.of] }),
      ...(source.rule === 'when' && { mode: typeof source.mode === 'string' ? source.mode : [...source.mode] }),
      ...pullOf(rule),
      ...outcomeOf(rule),
      ...(parts.length > 0 && { parts: parts.map(describe) }),
    };
  };
  const pulls = population.plan.steer.parts.map(describe);
  const avoids = avoided.flatMap((id) => registry.get(id) ?? []);
  return { seen: [...seen].sort(byId), pulls, avoids: avoids.sort(byId), goal, limit };
}

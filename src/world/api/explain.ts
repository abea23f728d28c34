import { wrapAngle } from '../../math/trig.ts';
import type { PlannedRule } from '../store/records.ts';
import type { Explanation, Pull } from '../types.ts';
import { type Handle, type Home, slotOf } from './agent.ts';
import type { AgentRegistry } from './registry.ts';

export function explain(registry: AgentRegistry, home: Home, agent: Handle): Explanation {
  const { engine, population } = home;
  const { kernel } = engine.heap;
  engine.sort();
  const row = kernel.sortedRow(population.record, population.table.rowOf(slotOf(agent)));
  const angle = engine.preview(population, row, () => kernel.explainRow(population.record, row));

  const seen = new Set<Handle>();
  const describe = ({ source, record, parts }: PlannedRule): Pull => {
    const count = kernel.queryRuleNeighbours(record, population.record, row);
    for (let index = 0; index < count; index++) {
      // One that is remembered may have been removed since.
      const other = registry.get(kernel.neighbourId(index) >>> 0);
      if (other) seen.add(other);
    }
    return {
      rule: source.rule,
      ...('of' in source && source.of && { of: [...source.of] }),
      // Adding 0 turns -0 into 0.
      x: kernel.pullX(record, row) + 0,
      y: kernel.pullY(record, row) + 0,
      ...(parts.length > 0 && { parts: parts.map(describe) }),
    };
  };
  const pulls = population.plan.steer.parts.map(describe);

  return {
    seen: [...seen].sort((a, b) => a.id - b.id),
    pulls,
    // The f32 nearest π is a little above it, and would wrap to the negative side.
    goal: wrapAngle(agent.heading + Math.min(angle, Math.PI)),
    limit: agent.turnRate * engine.scene.dt,
  };
}

// What `world.explain` gives, and what it leaves out.

import { EVERY_MODE, isActive, type PlannedRule, type PlannedSight } from '../../plan/index.ts';
import type { Point } from '../../steer/index.ts';
import { type Handle, slotOf } from '../api/agent.ts';
import type { Home } from '../api/place.ts';
import { runnerOf } from '../api/runner-of.ts';
import { OPAQUE } from '../kernel/generated.ts';
import type { Outcome } from '../step/outcome.ts';
import { preview } from '../step/preview.ts';
import type { Agent, World } from '../types.ts';
import { type Neighbours, neighboursOf } from './neighbours.ts';
import { leafPulls } from './pulls.ts';

/** What a rule that holds no others adds to the goal, with every weight above it applied. */
interface RuleReport extends Point, Outcome {
  readonly label: string;
  readonly sight: Pick<PlannedSight, 'minRange' | 'range' | 'fov' | 'occlusion'> | undefined;
}

/** Why an agent will turn as it does in the coming step. */
export interface AgentReport extends Neighbours {
  /** They add up to the pull that gives the goal, unless it avoids someone. */
  readonly rules: readonly RuleReport[];
  /** The ids of the solid agents that it changes its course for. */
  readonly avoided: readonly number[];
  /** The heading that it wants, before noise. */
  readonly goal: number;
  /** The most that it can turn in one step, in radians. */
  readonly limit: number;
  /** The share of a line from the agent that lies before the first thing that blocks sight. */
  cast(dx: number, dy: number): number;
}

/** Such as "flee: evade hero" for a rule in a `when`. `modes` are its species'. */
function labelOf(rule: PlannedRule, modes: readonly string[]): string {
  if (rule.modes === EVERY_MODE) return rule.label;
  const names = modes.filter((_, code) => isActive(rule, code)).map((name) => name || 'no mode');
  return `${names.join(', ') || 'never'}: ${rule.label}`;
}

/** For a 2D world. `agent` must be alive. At most `mostNeighbours` are listed. */
export function inspectAgent(world: World, agent: Agent, mostNeighbours: number): AgentReport {
  const { engine, registry } = runnerOf(world);
  engine.checkIdle('draw an overlay');
  const { population } = registry.homeOf(agent) as Home;
  const coming = preview(engine, population, slotOf(agent as Handle & Agent));
  const { avoided, goal, limit, counts, pullOf, outcomeOf, listNeighbours } = coming;
  const leaves = population.plan.steer.parts.flatMap((rule) => leafPulls(rule, pullOf));
  const leafRules = leaves.map(({ rule }) => rule).filter(counts);
  const { x, y } = agent;
  return {
    ...neighboursOf(engine.store, agent, leafRules, listNeighbours, mostNeighbours),
    rules: leaves.map(({ rule, ...pull }) => ({
      label: labelOf(rule, population.plan.modes),
      sight: counts(rule) ? rule.sight : undefined,
      ...pull,
      ...outcomeOf(rule),
    })),
    avoided,
    goal: goal as number,
    limit,
    cast: (dx, dy) => engine.store.heap.kernel.castBody(x, y, 0, dx, dy, 0, 0, OPAQUE),
  };
}

import type { Engine } from '../step/engine.ts';
import type { Clock } from './clock.ts';
import type { AgentRegistry } from './registry.ts';
import { Runner } from './runner.ts';

/** All that a world holds until it is disposed of. */
export interface Parts {
  readonly engine: Engine;
  readonly registry: AgentRegistry;
  readonly runner: Runner;
  readonly clock: Clock;
}

export function assemble(engine: Engine, registry: AgentRegistry): Parts {
  const runner = new Runner(engine, registry);
  return { engine, registry, runner, clock: runner.clock };
}

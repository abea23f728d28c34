import type { Clock } from './clock.ts';
import type { Engine } from './engine.ts';
import type { Roster } from './roster.ts';
import { Runner } from './runner.ts';

/** All that a world holds until it is disposed of. */
export interface Parts {
  readonly engine: Engine;
  readonly roster: Roster;
  readonly runner: Runner;
  readonly clock: Clock;
}

export function assemble(engine: Engine, roster: Roster): Parts {
  const runner = new Runner(engine, roster);
  return { engine, roster, runner, clock: runner.clock };
}

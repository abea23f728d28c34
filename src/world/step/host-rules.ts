// Rules that are worked out in TypeScript before a step, and handed to the kernel in columns.
//
// Such a rule runs when every species is sorted. It reads any sorted row, and writes only the sorted rows that it is
// given, in its own state columns. The step carries those over to the live rows. So if it throws, nothing has changed,
// and `explain` can run it on one row and put that row back.

import { HostField } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';
import type { Encoded, Plan } from '../store/records.ts';
import type { Holds } from '../store/state.ts';
import type { Table } from '../store/table.ts';
import type { Engine } from './engine.ts';

/** Works on the sorted rows from `first` up to `end`. */
export type HostRule = (engine: Engine, population: Population, first: number, end: number) => void;

/** The columns of one such rule. */
export class GivenPull {
  /** The first of the columns that the rule keeps for itself. They start as 0. */
  readonly state: number;
  readonly #first: number;

  constructor(plan: Plan, state: Readonly<Record<string, Holds>> = {}) {
    this.#first = plan.scratch(HostField.Columns);
    this.state = plan.state(state);
  }

  /** The fields of the rule's record. */
  get encoded(): Encoded {
    return { kind: 'host', state: this.#first };
  }

  /**
   * Gives a row its pull, before the weight. `pace` is the most speed that the rule allows: any finite one also slows
   * the agent while it faces the wrong way, and 0 brings it to rest.
   */
  set(table: Table, row: number, x: number, y: number, sensed: boolean, pace: number): void {
    table.setSorted(this.#first + HostField.X, row, x);
    table.setSorted(this.#first + HostField.Y, row, y);
    table.setSorted(this.#first + HostField.Sensed, row, sensed ? 1 : 0);
    table.setSorted(this.#first + HostField.Pace, row, pace);
  }
}

// Values for the columns that an earlier release did not save, where their usual one would mislead.

import { Field } from '../../kernel/generated.ts';
import type { Population } from '../population.ts';

/** `saved` names the columns that the snapshot has. */
export function fillMissingColumns({ plan, table }: Population, saved: readonly string[]): void {
  for (const { state } of plan.rules) {
    if (!('preyX' in state) || saved.includes(state.preyX.name)) continue;
    // A chaser would set out round the walls to the origin. From its own spot there is no detour, until it next looks.
    table.floats(state.preyX.field).set(table.floats(Field.X));
    table.floats(state.preyY.field).set(table.floats(Field.Y));
  }
}

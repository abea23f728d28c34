// Copies the agents of one engine into another that was laid out for a changed scene.

import type { ResolvedSpecies } from '../../scene/index.ts';
import { confine } from '../geometry/space.ts';
import { Field, JourneyField, SpeciesRecord } from '../kernel/generated.ts';
import type { Engine } from '../step/engine.ts';
import { OWN_FIELDS, type Population } from './population.ts';

/** Equal for two species whose rules keep the same kinds of state in the same columns. */
function stateLayoutOf({ steer, range, fov, occlusion, memory, fade }: ResolvedSpecies): string {
  const exact = JSON.stringify({ steer, range, fov, occlusion, memory, fade });
  // Rules that see exactly alike share a memory, so there any number can move the columns.
  if (/"memory":(?!0[,}])/.test(exact)) return exact;
  return JSON.stringify(steer, (_, value: unknown) => (typeof value === 'number' ? 0 : value));
}

/** Agents that had their species' value get its new one. Those with a value of their own keep it. */
function followSpecies({ table }: Population, field: number, before: number, after: number): void {
  if (!table.has(field)) return;
  const values = table.floats(field);
  for (let row = 0; row < table.count; row++) if (values[row] === Math.fround(before)) values[row] = after;
}

function confineTargets({ space }: Engine, { table }: Population): void {
  for (let row = 0; row < table.count && table.has(Field.HasTarget); row++) {
    if (!table.get(Field.HasTarget, row)) continue;
    table.set(Field.TargetX, row, confine(space.x, table.get(Field.TargetX, row)));
    table.set(Field.TargetY, row, confine(space.y, table.get(Field.TargetY, row)));
  }
}

/** For rows that were copied in: brings their targets into the world, and tells the kernel of their intensities. */
export function settle(engine: Engine, population: Population): void {
  const { table, record } = population;
  const mayRepel = table.has(Field.Intensity) && table.floats(Field.Intensity).some((intensity) => intensity < 0);
  engine.heap.write(SpeciesRecord, record, { mayRepel });
  confineTargets(engine, population);
}

export function transfer(engine: Engine, from: Population, to: Population): void {
  const { table } = to;
  engine.provide(
    to,
    OWN_FIELDS.filter((field) => from.table.has(field)),
  );
  engine.makeRoom(to, from.table.slotCount);
  table.adopt(
    from.table,
    stateLayoutOf(from.settings) === stateLayoutOf(to.settings)
      ? table.columnCount
      : Field.FirstState + JourneyField.Columns,
  );

  followSpecies(to, Field.Speed, from.settings.speed, to.settings.speed);
  followSpecies(to, Field.TurnRate, from.settings.turnRate, to.settings.turnRate);
  if (table.has(Field.Pace) && !from.table.has(Field.Pace)) {
    for (let row = 0; row < table.count; row++) table.set(Field.Pace, row, from.table.get(Field.Speed, row));
  }
  if (to.still && !from.still) for (const field of [Field.Vx, Field.Vy, Field.Turn]) table.floats(field).fill(0);
  settle(engine, to);
  engine.obstacles.placeRows(to, 0);
}

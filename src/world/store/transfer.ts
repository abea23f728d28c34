// Copies the agents of one store into another that was laid out for a changed scene.

import { keptColumns, MOST_PUSH_STEPS } from '../../plan/index.ts';
import { confine } from '../geometry/space.ts';
import { Field, SpeciesRecord } from '../kernel/generated.ts';
import { OWN_FIELDS, type Population, startDrifting } from './population.ts';
import type { Store } from './store.ts';

/** Agents that had their species' value get its new one. Those with a value of their own keep it. */
function followSpecies({ table }: Population, field: number, before: number, after: number): void {
  if (!table.has(field)) return;
  const values = table.floats(field);
  for (let row = 0; row < table.count; row++) if (values[row] === Math.fround(before)) values[row] = after;
}

function confineTargets({ space }: Store, { table }: Population): void {
  for (let row = 0; row < table.count && table.has(Field.HasTarget); row++) {
    if (!table.get(Field.HasTarget, row)) continue;
    table.set(Field.TargetX, row, confine(space.x, table.get(Field.TargetX, row)));
    table.set(Field.TargetY, row, confine(space.y, table.get(Field.TargetY, row)));
  }
}

/** For rows that were copied in: brings their targets into the world, and tells the kernel of their intensities. */
export function settle(store: Store, population: Population): void {
  const { table, record } = population;
  const mayRepel = table.has(Field.Intensity) && table.floats(Field.Intensity).some((intensity) => intensity < 0);
  store.heap.write(SpeciesRecord, record, { mayRepel });
  confineTargets(store, population);
}

/** A push keeps its length in seconds when steps change theirs. */
function retimePushes({ table }: Population, scale: number): void {
  if (!table.has(Field.PushSteps) || scale === 1) return;
  const steps = table.floats(Field.PushSteps);
  for (let row = 0; row < table.count; row++) steps[row] = Math.min(steps[row] * scale, MOST_PUSH_STEPS);
}

/** `oldDt` is the length of a step in the store that they come from. */
export function transfer(store: Store, from: Population, to: Population, oldDt: number): void {
  const { table } = to;
  const own = OWN_FIELDS.filter((field) => from.table.has(field));
  store.provide(to, own);
  store.makeRoom(to, from.table.slotCount);
  table.adopt(from.table, keptColumns(from.plan, to.plan));
  to.modes.adopt(from.modes.names);

  followSpecies(to, Field.Speed, from.settings.speed, to.settings.speed);
  followSpecies(to, Field.TurnRate, from.settings.turnRate, to.settings.turnRate);
  if (table.has(Field.Pace) && !from.table.has(Field.Pace)) {
    for (let row = 0; row < table.count; row++) table.set(Field.Pace, row, from.table.get(Field.Speed, row));
  }
  if (to.plan.isStill && !from.plan.isStill) {
    for (const field of [Field.Vx, Field.Vy, Field.Turn]) table.floats(field).fill(0);
  }
  if (!from.table.has(Field.DriftX)) startDrifting(to, 0);
  retimePushes(to, oldDt / store.dt);
  settle(store, to);
}

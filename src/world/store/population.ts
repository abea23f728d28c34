// One species in kernel memory.

import { layOutResults, type Results } from '../../emit/results.ts';
import type { PlannedColumn, SpeciesPlan } from '../../plan/index.ts';
import type { AnySpecies } from '../../scene/index.ts';
import { lengthOf, type Space } from '../geometry/space.ts';
import { Field, GridRecord, SpeciesRecord } from '../kernel/generated.ts';
import type { Heap } from '../kernel/heap.ts';
import { Modes } from './modes.ts';
import { writeSpecies } from './records.ts';
import { Table } from './table.ts';
import type { WorkerPool } from './threads/worker-pool.ts';

/** The columns that a species has only once some agent has a value of its own. */
export type OwnFields = Readonly<
  Record<'intensity' | 'speed' | 'turnRate' | 'target' | 'mode' | 'push', readonly number[]>
>;

export function ownFieldsIn({ axes }: Space): OwnFields {
  const vector = (first: number): number[] => axes.map((_, axis) => first + axis);
  return {
    intensity: [Field.Intensity],
    speed: [Field.Speed],
    turnRate: [Field.TurnRate],
    target: [Field.HasTarget, ...vector(Field.TargetX)],
    mode: [Field.Mode],
    push: [...vector(Field.PushX), Field.PushSteps],
  };
}

/** What the last step did to an agent. A species has only those of its dimension, and a roll only if it banks. */
export const MOTION_FIELDS: readonly number[] = [
  ...[Field.Vx, Field.Vy, Field.Vz],
  ...[Field.Turn, Field.TurnX, Field.TurnY, Field.TurnZ, Field.Roll, Field.Rolled],
];

export interface Population {
  readonly name: string;
  readonly settings: AnySpecies;
  readonly plan: SpeciesPlan;
  readonly table: Table;
  readonly modes: Modes;
  /** The address of its Species record. */
  readonly record: number;
  /** The addresses of its Sight and Rule records, by their index in the plan. */
  readonly records: readonly number[];
  /** Where its sums and formulas leave their results in a workspace. */
  readonly results: Results;
}

export function isStepped({ plan, table }: Population): boolean {
  return !plan.isStill || table.has(Field.Speed) || table.has(Field.PushSteps);
}

/** The speed that a new agent has, given its cruising speed. */
export function startSpeedOf({ plan }: Pick<Population, 'plan'>, speed: number): number {
  const { settings } = plan;
  const startsSlow = plan.keepsPace || settings.motion === 'force';
  return settings.startSpeed ?? (startsSlow ? Math.min(settings.minSpeed, speed) : speed);
}

/** Gives a row the velocity that it drifts on with, if its species drifts or moves by force. */
export function setDrift({ table }: Population, row: number, vx: number, vy: number, vz: number): void {
  if (!table.has(Field.DriftX)) return;
  table.set(Field.DriftX, row, vx);
  table.set(Field.DriftY, row, vy);
  if (table.has(Field.DriftZ)) table.set(Field.DriftZ, row, vz);
}

/** The length of that velocity, which pushes and contacts are no part of. */
export function driftSpeedOf(table: Table, row: number): number {
  return lengthOf(table.get(Field.DriftX, row), table.get(Field.DriftY, row), table.get(Field.DriftZ, row));
}

/** Sets a row drifting along its heading. */
export function setDriftAhead(population: Population, row: number, speed: number): void {
  const { table } = population;
  setDrift(
    population,
    row,
    table.get(Field.Hx, row) * speed,
    table.get(Field.Hy, row) * speed,
    table.get(Field.Hz, row) * speed,
  );
}

/** Sets the rows from `first`, which are new, drifting at the speed that they start with. */
export function startDrifting(population: Population, first: number): void {
  const { table } = population;
  for (let row = first; row < table.count && table.has(Field.DriftX); row++) {
    const speed = table.has(Field.Pace)
      ? table.get(Field.Pace, row)
      : startSpeedOf(population, table.get(Field.Speed, row));
    setDriftAhead(population, row, speed);
  }
}

/** The columns that it has now and that snapshots and hashes take in. */
export function stateColumns({ plan, table }: Population): PlannedColumn[] {
  return plan.columns.filter(({ range, field }) => range && table.has(field));
}

export function layOut(
  heap: Heap,
  pool: WorkerPool,
  plans: readonly SpeciesPlan[],
  space: Space,
  dt: number,
): Population[] {
  const speciesRecords = new Map(plans.map(({ name }, index) => [name, heap.record(SpeciesRecord, { index })]));
  const recordOf = (name: string): number => speciesRecords.get(name) as number;
  return plans.map((plan) => {
    const { name, settings } = plan;
    const record = recordOf(name);
    const records = writeSpecies(heap, plan, recordOf, space, dt);
    const grid = heap.record(GridRecord, { finest: plan.finestCell });
    const table = new Table(heap, pool, record, grid, plan);
    return {
      name,
      settings,
      plan,
      record,
      records,
      results: layOutResults(plan),
      table,
      modes: new Modes(plan.modes, table),
    };
  });
}

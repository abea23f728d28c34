// Lays out each species of a scene in kernel memory.

import type { ResolvedScene, ResolvedSpecies } from '../../scene/index.ts';
import { inset, type Space } from '../geometry/space.ts';
import { Field, GridRecord, JourneyField, Noise, SpeciesRecord } from '../kernel/generated.ts';
import type { Heap } from '../kernel/heap.ts';
import { Plan } from './records.ts';
import { Table, type Use } from './table.ts';
import type { WorkerPool } from './threads/worker-pool.ts';

/** Cells below this share of the shortest range only make searches longer. */
const FINEST_CELL = 0.5;

/** The columns that a species has only once some agent has a value of its own. */
export const FIELDS_OF = {
  intensity: [Field.Intensity],
  speed: [Field.Speed],
  turnRate: [Field.TurnRate],
  target: [Field.HasTarget, Field.TargetX, Field.TargetY],
} as const;
export const OWN_FIELDS: readonly number[] = Object.values(FIELDS_OF).flat();

/** The agents of one species. */
export interface Population {
  readonly name: string;
  readonly settings: ResolvedSpecies;
  /** The address of its Species record. */
  readonly record: number;
  readonly plan: Plan;
  readonly table: Table;
  /** The columns that it has from the start. */
  readonly columns: ReadonlyMap<number, Use>;
  /** Whether it neither moves nor turns unless an agent is given a speed of its own. */
  readonly still: boolean;
}

export function isStepped({ still, table }: Population): boolean {
  return !still || table.has(Field.Speed);
}

/** The speed that a new agent has, given its cruising speed. One that has to speed up, or may stand, starts slow. */
export function startSpeedOf({ settings, plan }: Pick<Population, 'settings' | 'plan'>, speed: number): number {
  return settings.acceleration < Infinity || plan.trip ? Math.min(settings.minSpeed, speed) : speed;
}

function usualValues(settings: ResolvedSpecies, plan: Plan): number[] {
  const usual: number[] = Array(plan.columns).fill(0);
  usual[Field.Intensity] = 1;
  usual[Field.Speed] = settings.speed;
  usual[Field.TurnRate] = settings.turnRate;
  usual[Field.Pace] = startSpeedOf({ settings, plan }, settings.speed);
  return usual;
}

function firstColumns(plan: Plan, isLed: boolean): Map<number, Use> {
  const { acceleration, turnAcceleration } = plan.species;
  const columns = new Map<number, Use>();
  const put = (use: Use, ...fields: number[]): void => {
    for (const field of fields) columns.set(field, use);
  };
  put('carried', Field.Id, Field.Slot);
  put('updated', Field.X, Field.Y, Field.Hx, Field.Hy);
  put(isLed || plan.species.solid ? 'updated' : 'written', Field.Vx, Field.Vy);
  put(turnAcceleration < Infinity ? 'updated' : 'written', Field.Turn);
  put(plan.hosts.length > 0 ? 'updated' : 'written', Field.Glide);
  if (acceleration < Infinity || plan.trip) put('updated', Field.Pace);
  for (
    let field: number = plan.trip ? Field.FirstState + JourneyField.Journey : Field.FirstState + JourneyField.Columns;
    field < plan.columns;
    field++
  )
    put('carried', field);
  return columns;
}

function writeSpecies(heap: Heap, record: number, plan: Plan, space: Space, dt: number): void {
  const { speed, turnRate, ease, noise, minSpeed, acceleration, turnAcceleration, radius } = plan.species;
  const [x, y] = [inset(space.x, radius), inset(space.y, radius)];
  heap.write(SpeciesRecord, record, {
    ...{ speed, turnRate, minSpeed, acceleration, turnAcceleration, radius },
    ...{ minX: x.least, minY: y.least, maxX: x.most, maxY: y.most },
    ...(noise && 'uniform' in noise && { noise: Noise.Uniform, noiseSize: noise.uniform }),
    ...(noise && 'normal' in noise && { noise: Noise.Normal, noiseSize: noise.normal }),
    closing: Math.min(1, dt / ease),
    sights: plan.firstSight,
    steer: plan.steer.record,
    journey: plan.trip ? Field.FirstState : 0,
  });
}

export function layOut(heap: Heap, pool: WorkerPool, scene: ResolvedScene, space: Space): Population[] {
  const species = Object.entries(scene.species);
  const records = new Map(species.map(([name], index) => [name, heap.record(SpeciesRecord, { index })]));
  const recordOf = (name: string): number => records.get(name) as number;
  const plans = species.map(([, settings]) => new Plan(heap, settings, recordOf));

  return species.map(([name, settings], index) => {
    const plan = plans[index];
    const record = recordOf(name);
    writeSpecies(heap, record, plan, space, scene.dt);

    const { speed, steer, noise, solid, radius } = settings;
    const shortest = Math.min(
      solid ? 2 * radius : Infinity,
      ...plans.map(({ searches }) => searches.get(name) ?? Infinity),
    );
    const grid = heap.record(GridRecord, { finest: shortest === Infinity ? 0 : shortest * FINEST_CELL });
    const table = new Table(heap, pool, record, grid, usualValues(settings, plan), solid);
    const columns = firstColumns(
      plan,
      plans.some(({ leads }) => leads.has(name)),
    );
    return {
      name,
      settings,
      record,
      plan,
      table,
      columns,
      still: speed === 0 && steer.length === 0 && !noise && !solid,
    };
  });
}

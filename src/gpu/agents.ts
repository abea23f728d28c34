// Adding and writing agents, once there is room for them.

import { bitsOf } from '../emit/graph.ts';
import { Field } from '../world/kernel/generated.ts';
import { applyEdits, type Edit, editOfAll, usualOf } from './edits.ts';
import type { Engine } from './engine.ts';
import { append } from './ids.ts';
import { offsetOf, placeOf } from './layout.ts';
import type { Population } from './population.ts';
import { Action } from './shaders/edit.ts';
import { asNext } from './storage.ts';
import type { Values } from './values.ts';

export function fieldsOf(agents: readonly Values[]): Set<number> {
  const fields = new Set<number>();
  for (const values of agents) for (const field of values.keys()) fields.add(field);
  return fields;
}

function repels(values: Values): boolean {
  return (values.get(Field.Intensity) ?? 0) < 0;
}

/** Counts some more rows as filled. Returns the first of them, and its id. */
function enrol(engine: Engine, population: Population, count: number): [row: number, id: number] {
  const [row, id] = [population.count, engine.nextId];
  append(population.ids, [id, id + count]);
  population.count += count;
  engine.nextId += count;
  engine.writeSpecies();
  return [row, id];
}

/** Adds agents at random places in the species' start, with random headings. */
export function scatterAgents(engine: Engine, population: Population, count: number): void {
  if (count === 0) return;
  const { queue, records, storage, kernels, steps } = engine;
  const { kind, region } = population;
  const [row, firstId] = enrol(engine, population, count);
  const first = region.firstRow + row;
  // The rows may have held others. Scattering then writes over the first few columns, and any inertia.
  applyEdits(
    engine,
    population,
    region.columns.map((column, place) => editOfAll(place, usualOf(column))),
    row,
  );
  const task = queue.bind(kernels.scatter, { ...records, ...asNext(storage.live) });
  queue.dispatch('scatter', task, { kind, steps, firstId, first, end: first + count });
}

/** Returns their ids. */
export function addAgents(engine: Engine, population: Population, agents: readonly Values[]): Uint32Array {
  if (agents.length === 0) return new Uint32Array();
  const { queue, storage, layout, space } = engine;
  const { region } = population;
  population.mayRepel ||= agents.some(repels);
  const [row, firstId] = enrol(engine, population, agents.length);
  const ids = Uint32Array.from(agents, (_, index) => firstId + index);
  const poseFields = [Field.X, Field.Hx].flatMap((first) => space.axes.map((_, axis) => first + axis));
  const poses = new Float32Array(agents.length * poseFields.length).map(
    (_, at) => agents[Math.floor(at / poseFields.length)].get(poseFields[at % poseFields.length]) ?? 0,
  );
  queue.write(storage.live.poses, (region.firstRow + row) * layout.poseBytes, poses);
  for (const [place, column] of region.columns.entries()) {
    const values =
      column.field === Field.Id ? ids : Float32Array.from(agents, (each) => each.get(column.field) ?? usualOf(column));
    queue.write(storage.live.columns, offsetOf(region, place, row), values);
  }
  return ids;
}

export function writeAgents(
  engine: Engine,
  population: Population,
  changes: readonly (readonly [id: number, Values])[],
): void {
  const { region } = population;
  function actionFor(field: number): number {
    if (field >= Field.X && field <= Field.Z) return Action.Position + field - Field.X;
    return field >= Field.Hx && field <= Field.Hz ? Action.Direction + field - Field.Hx : placeOf(region, field);
  }
  // The sort is stable, so of two changes to one agent the later wins.
  const edits = changes
    .toSorted(([a], [b]) => a - b)
    .flatMap(([id, values]): Edit[] => {
      const own = Array.from(values, ([field, value]): Edit => [id, id, actionFor(field), bitsOf(value)]);
      return values.has(Field.Hx) ? [...own, [id, id, Action.FaceAnew, 0]] : own;
    });
  if (!population.mayRepel && changes.some(([, values]) => repels(values))) {
    population.mayRepel = true;
    engine.writeSpecies();
  }
  applyEdits(engine, population, edits);
}

// Makes room for more agents or other columns, or for another scene, and moves the agents into it.

import { keptColumns } from '../plan/index.ts';
import { refuse } from '../scene/errors.ts';
import { Field } from '../world/kernel/generated.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import { MAX_ID } from '../world/store/settings.ts';
import { applyEdits, type Edit, editOfAll, usualOf } from './edits.ts';
import type { Engine } from './engine.ts';
import { capacityFor, type Layout, layOut, liesAlike, type Needs, offsetOf, placeOf, type Region } from './layout.ts';
import { MAX_GPU_AGENTS } from './limits.ts';
import type { Population } from './population.ts';
import { Action } from './shaders/edit.ts';
import { NONE } from './shaders/records.ts';
import { NO_LIMIT } from './shaders/struct.ts';
import { fitsOn, refuseSize, Storage } from './storage.ts';

const OWN_FIELDS: readonly number[] = [Field.Intensity, Field.Speed, Field.TurnRate];

/** The fields in which a species' agents have values of their own, with those among `more`. */
export function ownFieldsOf(population: Population | undefined, more: Iterable<number>): Set<number> {
  const fields = new Set([...(population?.region.columns.map(({ field }) => field) ?? []), ...more]);
  return new Set(OWN_FIELDS.filter((field) => fields.has(field)));
}

/** Changes nothing, and refuses what will not fit. `added` is how many new ids are to be given. */
export function planRoom(engine: Engine, needs: readonly Needs[], added: number): Layout {
  const { device, dimensions, nextId } = engine;
  const total = needs.reduce((sum, { count }) => sum + count, 0);
  if (total > MAX_GPU_AGENTS) refuse('The number of agents', total, `at most ${MAX_GPU_AGENTS}`);
  if (nextId + added > MAX_ID + 1) refuse('The number of agents ever added', nextId + added, `at most ${MAX_ID + 1}`);
  const roomy = layOut(
    dimensions,
    needs,
    needs.map(({ plan, count }) => capacityFor(count, engine.find(plan.name)?.region.capacity)),
  );
  if (fitsOn(device, roomy)) return roomy;
  const tight = layOut(
    dimensions,
    needs,
    needs.map(({ count }) => capacityFor(count)),
  );
  return fitsOn(device, tight) ? tight : refuseSize(device, tight, total);
}

/** For each column of `to`, the place of the one that it carries on from, or NONE. */
function sourcesOf(from: Region, to: Region): number[] {
  const kept = keptColumns(from.plan, to.plan);
  return to.columns.map(({ field }) => placeOf(from, kept.get(field) ?? NONE));
}

function copyRows(engine: Engine, { region: from, count }: Population, to: Region, storage: Storage): void {
  const { encoder } = engine.queue;
  const { poses, columns } = engine.storage.live;
  const { poseBytes } = engine.layout;
  encoder.copyBufferToBuffer(
    poses,
    from.firstRow * poseBytes,
    storage.live.poses,
    to.firstRow * poseBytes,
    count * poseBytes,
  );
  for (const [place, source] of sourcesOf(from, to).entries()) {
    if (source === NONE) continue;
    encoder.copyBufferToBuffer(
      columns,
      offsetOf(from, source),
      storage.live.columns,
      offsetOf(to, place),
      count * WORD_BYTES,
    );
  }
}

/** Fills the columns that a species has gained, and brings the rest up to date, as `transfer` does on the CPU. */
function editsBetween(from: Region, to: Region): Edit[] {
  const sources = sourcesOf(from, to);
  const gains = (field: number): boolean => sources[placeOf(to, field)] === NONE;
  const [wasForced, isForced] = [from, to].map(({ plan }) => plan.settings.motion === 'force');
  function follow(field: number, action: number): Edit[] {
    const [before, after] = [from, to].map(({ plan }) => usualOf(plan.columns[field]));
    return placeOf(from, field) === NONE || before === after ? [] : [editOfAll(action, before)];
  }
  const keepSpeed =
    placeOf(from, Field.Speed) === NONE
      ? editOfAll(placeOf(to, Field.Pace), from.plan.settings.speed)
      : editOfAll(Action.PaceFromOwnSpeed);
  const turnRates = placeOf(to, Field.TurnRate);
  return [
    ...to.columns.flatMap((column, place) => (sources[place] === NONE ? [editOfAll(place, usualOf(column))] : [])),
    ...(gains(Field.Pace) ? [wasForced ? editOfAll(Action.PaceFromVelocity) : keepSpeed] : []),
    ...follow(Field.Speed, Action.FollowSpeed),
    ...follow(Field.TurnRate, Action.FollowTurnRate),
    ...(isForced && !wasForced && turnRates !== NONE ? [editOfAll(turnRates, NO_LIMIT)] : []),
    ...(gains(Field.DriftX) ? [editOfAll(isForced ? Action.InertiaFromVelocity : Action.InertiaFromPace)] : []),
  ];
}

/** Goes on with a layout from `planRoom`, and with the engine's scene as it is now. */
export function arrange(engine: Engine, layout: Layout): void {
  const before = layout.regions.map(({ plan }) => engine.find(plan.name));
  const staysPut = (region: Region, kind: number): boolean =>
    sourcesOf((before[kind] as Population).region, region).every((source, place) => source === place);
  if (!liesAlike(engine.layout, layout) || !layout.regions.every(staysPut)) {
    const storage = new Storage(engine.device, layout);
    for (const [kind, old] of before.entries()) if (old) copyRows(engine, old, layout.regions[kind], storage);
    engine.queue.submit();
    engine.storage.dispose();
    engine.storage = storage;
  }
  const edits = layout.regions.map((region, kind) => (before[kind] ? editsBetween(before[kind].region, region) : []));
  engine.layout = layout;
  engine.populations = layout.regions.map((region, kind) =>
    Object.assign(before[kind] ?? { count: 0, ids: [], listed: [], mayRepel: false }, { kind, region }),
  );
  engine.bind();
  engine.writeSpecies();
  for (const population of engine.populations) applyEdits(engine, population, edits[population.kind]);
}

/** Makes sure that a species has rows for `added` more agents, and columns for some fields. */
export function reserve(engine: Engine, population: Population, added: number, fields: Iterable<number>): void {
  const needs = engine.populations.map((each) => ({
    plan: each.region.plan,
    count: each.count + (each === population ? added : 0),
    ownFields: ownFieldsOf(each, each === population ? fields : []),
  }));
  const layout = planRoom(engine, needs, added);
  if (!liesAlike(engine.layout, layout)) arrange(engine, layout);
}

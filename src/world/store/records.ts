// Writes a species' plan into the records that the kernel runs.

import { coneOf, type OwnColumns, type PlannedRule, type SpeciesPlan } from '../../plan/index.ts';
import { massOf } from '../../scene/solids.ts';
import { inset, type Space } from '../geometry/space.ts';
import { KERNEL_RULES, RESULT_BYTES, RuleRecord, SightRecord, SpeciesRecord } from '../kernel/generated.ts';
import type { Heap } from '../kernel/heap.ts';
import { motionSettings } from './settings.ts';

/** 0, which no rule's column can be, if there are none. */
function firstField(columns: OwnColumns | undefined): number {
  return Object.values(columns ?? {})[0]?.field ?? 0;
}

function writeSights(heap: Heap, plan: SpeciesPlan, recordOf: (species: string) => number, records: number[]): void {
  for (const { index, of, fov, traces, traits: _, ...numbers } of plan.sights) {
    records[index] = heap.record(SightRecord, {
      ...numbers,
      species: heap.list(of.map(recordOf)),
      speciesCount: of.length,
      cone: coneOf(fov),
      state: firstField(traces),
    });
  }
}

/** Returns its address. `next` is that of the rule after it in its list, or 0. */
function writeRule(heap: Heap, rule: PlannedRule, next: number, records: number[]): number {
  const { index, source, needs, modes, sight, pull, state, parts } = rule;
  const { kind, settings } = KERNEL_RULES[needs.kind as keyof typeof KERNEL_RULES];
  records[index] = heap.record(RuleRecord, {
    kind,
    weight: needs.weight ?? source.weight,
    result: index * RESULT_BYTES,
    parts: parts.reduceRight((after, part) => writeRule(heap, part, after, records), 0),
    next,
    sight: sight ? records[sight.index] : 0,
    tracks: needs.senses?.tracks ?? false,
    state: firstField(pull) || firstField(state),
    // Host rules and journeys see to their own columns.
    fleeting: needs.kind === 'host' || needs.navigates ? 0 : Object.keys(state).length,
    modes,
    settings: settings ? heap.record<string>(settings, needs.settings) : 0,
  });
  return records[index];
}

/** Fills in the Species record that `recordOf` gives. Returns the addresses of its sights and rules, by their index. */
export function writeSpecies(
  heap: Heap,
  plan: SpeciesPlan,
  recordOf: (species: string) => number,
  space: Space,
  dt: number,
): number[] {
  const { radius } = plan.settings;
  const [x, y, z] = [inset(space.x, radius), inset(space.y, radius), inset(space.z, radius)];
  const records: number[] = [];
  writeSights(heap, plan, recordOf, records);
  heap.write(SpeciesRecord, recordOf(plan.name), {
    ...motionSettings(plan.settings, dt),
    radius,
    ...{ minX: x.least, minY: y.least, minZ: z.least, maxX: x.most, maxY: y.most, maxZ: z.most },
    mass: massOf(plan.settings, plan.dimensions),
    steer: writeRule(heap, plan.steer, 0, records),
    avoidance: firstField(plan.avoidance),
    journey: firstField(plan.navigated?.state),
  });
  return records;
}

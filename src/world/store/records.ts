// Turns one species' rules into the records that the kernel runs.

import { cosine, TAU } from '../../math/trig.ts';
import type { ResolvedRule, ResolvedSpecies } from '../../scene/index.ts';
import {
  ALL_ROUND,
  Field,
  JourneyField,
  KERNEL_RULES,
  RESULT_BYTES,
  RuleRecord,
  SightRecord,
  TRACES,
} from '../kernel/generated.ts';
import type { Heap, Values } from '../kernel/heap.ts';
import type { Trip } from '../nav/trip.ts';
import { encodeRule } from '../rules/index.ts';
import type { HostRule } from '../step/host-rules.ts';
import { COORDINATE, type Holds, SHARE, SIGNED, SIGNED_SHARE, SIZE, type StateColumn, wholeUpTo } from './state.ts';

/** Widens a cone by the rounding of an f32, so that a thing exactly on its edge is seen. */
const CONE_ROUNDING = 2e-7;

/** What a rule sees. */
export interface View {
  of: readonly string[];
  minRange?: number;
  /** The species' own, if left out. */
  range?: number;
  fov?: number;
  falloff?: 'none' | 'linear';
  sample?: number;
  nearest?: number;
  occlusion?: boolean;
  memory?: number;
  fade?: number;
  /** Whether the rule goes on seeing one agent outside its cone, so that no other can share what it has in mind. */
  tracks?: boolean;
}

interface Sight {
  readonly record: number;
  readonly crowd: string;
  readonly of: readonly string[];
  readonly minRange: number;
  readonly range: number;
  readonly slope: number;
  readonly sample: number;
  readonly occlusion: boolean;
  readonly fadeScale: number;
  /** Which sums the rules that share it need. Neither, if they only single agents out. */
  toward: boolean;
  along: boolean;
}

export type RuleValues = Values<keyof typeof RuleRecord.offsets>;

/** A rule of the scene, and where its record is. */
export interface PlannedRule {
  readonly source: ResolvedRule;
  readonly record: number;
  readonly parts: readonly PlannedRule[];
}

/** What a rule's encoder gives: its record's fields, and the rules inside it. */
export interface Encoded extends Omit<RuleValues, 'kind' | 'parts' | 'settings'> {
  kind: keyof typeof KERNEL_RULES;
  settings?: Values<string>;
  parts?: readonly ResolvedRule[];
}

export function coneOf(fov: number): number {
  return fov >= TAU ? ALL_ROUND : cosine(fov / 2) - CONE_ROUNDING;
}

/** The kernel fades by the cosine of the angle off the heading, which it has to hand. */
function fadeOf(fov: number, fade: number): { fadeEdge: number; fadeScale: number } {
  const fadeEdge = cosine(fov / 2);
  const span = cosine(((1 - fade) * fov) / 2) - fadeEdge;
  // A band that is lost in rounding is a hard edge.
  return { fadeEdge, fadeScale: span > CONE_ROUNDING ? 1 / span : 0 };
}

/** The columns of a memory, in the order of the kernel's `Trace`. `members` is how many species the sight takes in. */
function memoryOf(members: number): Record<string, Holds> {
  const trace = Object.entries<Holds>({
    ...{ id: 'u32', member: wholeUpTo(members - 1), age: SIZE, clarity: SHARE, intensity: COORDINATE },
    ...{ x: COORDINATE, y: COORDINATE, hx: SIGNED_SHARE, hy: SIGNED_SHARE, vx: SIGNED, vy: SIGNED },
  });
  const traces = Array.from({ length: TRACES }, (_, index) =>
    trace.map(([name, holds]) => [`memory[${index}].${name}`, holds]),
  );
  return Object.fromEntries(traces.flat());
}

/** Whether the kernel can take `inner`'s sum in the same pass over the pairs as `outer`'s. */
function fitsInside(inner: Sight, outer: Sight): boolean {
  const alike = inner.crowd === outer.crowd && inner.sample === outer.sample && inner.range <= outer.range;
  const unveiled = inner.fadeScale === 0 && outer.fadeScale === 0 && inner.occlusion === outer.occlusion;
  return alike && unveiled && !inner.along && inner.minRange === 0 && outer.minRange === 0 && outer.slope === 0;
}

export class Plan {
  readonly species: ResolvedSpecies;
  /** The scene's `steer`, as the parts of one sum. */
  readonly steer: PlannedRule;
  /** The address of the first Sight whose sums a step takes, or 0. */
  readonly firstSight: number;
  /** How many places among a workspace's results it uses. */
  results = 0;
  /** How many columns the species needs, with those that hold its rules' state. */
  columns: number = Field.FirstState + JourneyField.Columns;
  /** Those of its rules' columns that last from one step to the next. */
  readonly stateColumns: StateColumn[] = [];
  /** How many wander rules it has. */
  wanderers = 0;
  /** The species whose velocity it reads. */
  readonly leads = new Set<string>();
  /** For each species that it senses, the shortest range that it searches it with. */
  readonly searches = new Map<string, number>();
  /** The rules that run in TypeScript before each step. See given.ts. */
  readonly hosts: HostRule[] = [];
  /** Whether any of its rules works from a list of what it sees, rather than from sums. */
  lists = false;
  /** Its goTo rule, if it has one. */
  trip: Trip | undefined;
  readonly #heap: Heap;
  readonly #recordOf: (species: string) => number;
  readonly #sights = new Map<string, Sight>();
  /** Where the rule being encoded is in its species, such as "steer[1].rules[0]". */
  #path = '';

  constructor(heap: Heap, species: ResolvedSpecies, recordOf: (species: string) => number) {
    this.#heap = heap;
    this.species = species;
    this.#recordOf = recordOf;
    const source: ResolvedRule = { rule: 'sum', weight: 1, rules: species.steer };
    this.steer = this.#place(source, { kind: 'sum', parts: species.steer }, 'steer');
    this.firstSight = this.#linkSights();
  }

  /** The address of the Sight for a view. `sum` says which of its sums the rule needs, if any. */
  sight(view: View, sum?: 'toward' | 'along'): number {
    const { of, minRange = 0, range = this.species.range, fov = this.species.fov, sample = 0, nearest = 0 } = view;
    const { occlusion = this.species.occlusion, memory = this.species.memory, fade = this.species.fade } = view;
    const slope = view.falloff === 'linear' ? 1 / range : 0;
    const crowd = JSON.stringify(of);
    const owner = view.tracks && memory > 0 ? this.#sights.size : 'shared';
    const key = [crowd, minRange, range, fov, slope, sample, nearest, occlusion, memory, fade, owner].join();
    let sight = this.#sights.get(key);
    if (!sight) {
      const members = { species: this.#heap.list(of.map(this.#recordOf)), speciesCount: of.length };
      const numbers = { minRange, range, slope, sample, occlusion, memory, ...fadeOf(fov, fade) };
      const record = this.#heap.record(SightRecord, {
        ...members,
        ...numbers,
        nearest,
        cone: coneOf(fov),
        state: memory > 0 ? this.state(memoryOf(of.length)) : 0,
        result: this.#result(),
      });
      sight = { record, crowd, of, ...numbers, toward: false, along: false };
      this.#sights.set(key, sight);
    }
    if (memory > 0) {
      // Such a rule works from a list of all in range, and takes no sums.
      for (const name of of) this.leads.add(name);
      this.#search(of, range);
    } else if (sum) sight[sum] = true;
    // The nearest is found in widening circles, which gain from cells of any smallness.
    else this.#search(of, 0);
    this.lists ||= !sum;
    return sight.record;
  }

  /**
   * Sets columns aside for a rule's state, in the order given, and returns the first. They start as 0.
   * Snapshots and hashes take them in by name, so a name that has been released must stay.
   */
  state(columns: Readonly<Record<string, Holds>>): number {
    const first = this.columns;
    for (const [name, holds] of Object.entries(columns)) {
      this.stateColumns.push({ name: `${this.#path}.${name}`, field: this.columns++, holds });
    }
    return first;
  }

  /** The same for columns that each step writes before it reads them. */
  scratch(count: number): number {
    this.columns += count;
    return this.columns - count;
  }

  #result(): number {
    return this.results++ * RESULT_BYTES;
  }

  #search(crowd: readonly string[], range: number): void {
    for (const name of crowd) this.searches.set(name, Math.min(range, this.searches.get(name) ?? Infinity));
  }

  /** `list` is the path of the parts, if the scene writes them out. A shorthand's parts go by its own path. */
  #place(
    source: ResolvedRule,
    { kind: name, settings: constants, parts: inside = [], ...values }: Encoded,
    list?: string,
  ): PlannedRule {
    const parts = inside.map((part, index) => {
      if (list) this.#path = `${list}[${index}]`;
      return this.#place(part, encodeRule(part, this), 'rules' in part ? `${this.#path}.rules` : undefined);
    });
    parts.forEach(({ record }, index) => {
      this.#heap.write(RuleRecord, record, { next: parts[index + 1]?.record ?? 0 });
    });
    const { kind, settings: layout } = KERNEL_RULES[name];
    const settings = layout ? this.#heap.record<string>(layout, constants) : 0;
    const links = { kind, settings, result: this.#result(), parts: parts[0]?.record ?? 0 };
    return { source, parts, record: this.#heap.record(RuleRecord, { weight: source.weight, ...values, ...links }) };
  }

  /** Chains the sights that need sums, and pairs each with a shorter one where the kernel can fuse the two. */
  #linkSights(): number {
    const waiting = [...this.#sights.values()].filter((sight) => sight.toward || sight.along);
    waiting.sort((a, b) => Number(a.range > b.range) - Number(a.range < b.range) || b.slope - a.slope);
    for (const { record, toward, along } of waiting) this.#heap.write(SightRecord, record, { toward, along });
    let next = 0;
    for (let outer = waiting.pop(); outer; outer = waiting.pop()) {
      const fit = waiting.findIndex((inner) => fitsInside(inner, outer));
      const inner = fit < 0 ? 0 : waiting.splice(fit, 1)[0].record;
      this.#heap.write(SightRecord, outer.record, { inner, next });
      this.#search(outer.of, outer.range);
      next = outer.record;
    }
    return next;
  }
}

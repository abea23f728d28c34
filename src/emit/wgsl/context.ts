// What every part of one species' shader can read: the agent, those that it sees, and the scene's numbers.

import { coneOf, type PlannedColumn, type PlannedRule, type PlannedSight, type SpeciesPlan } from '../../plan/index.ts';
import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import { ALL_ROUND, Field } from '../../world/kernel/generated.ts';
import type { Leaf } from '../lower.ts';
import { Scope } from './lower.ts';
import { Numbers } from './numbers.ts';

/**
 * Beyond any distance in a world. It stands for an unlimited range, as a shader may assume that nothing is infinite.
 */
export const FARTHEST = 10 * MAX_MAGNITUDE;

/** A loop over neighbours that the shader may run. */
export interface Search {
  readonly sight: PlannedSight;
  /** Whether it widens until it has found enough, and so gains from small cells whatever its range. */
  readonly widens: boolean;
  /** At worst, its work for each candidate, in units of a flock's. */
  readonly work: number;
}

/** The rule that a tree belongs to, and the values of its params. */
export interface Owner {
  readonly rule: PlannedRule;
  readonly params: Readonly<Record<string, number>>;
}

/**
 * The place of a trait or of a rule's state among a species' columns. src/gpu/layout.ts puts them after its velocity
 * and id.
 */
export function placeOfState({ dimensions }: SpeciesPlan, { field }: PlannedColumn): number {
  return dimensions + 1 + field - Field.FirstState;
}

export class Context {
  readonly numbers = new Numbers();
  readonly searches: Search[] = [];
  readonly plan: SpeciesPlan;
  readonly #plans: readonly SpeciesPlan[];

  constructor(plans: readonly SpeciesPlan[], plan: SpeciesPlan) {
    this.#plans = plans;
    this.plan = plan;
  }

  /** A `Sight`. What it does not use is a constant, so that the compiler drops the test. */
  sight(sight: PlannedSight): string {
    const number = (name: string, value: number, unused = 0): string =>
      value === unused ? `${unused}` : this.numbers.of(value, `${name} of ${sight.index}`);
    const members = sight.of.map((name) => this.#plans.findIndex((plan) => plan.name === name));
    return `Sight(${[
      this.numbers.table(members, `members of ${sight.index}`),
      `${members.length}u`,
      number('minRange', sight.minRange),
      number('range', Math.min(sight.range, FARTHEST)),
      number('cone', coneOf(sight.fov), ALL_ROUND),
      number('slope', sight.slope),
      number('fadeEdge', sight.fadeScale && sight.fadeEdge),
      number('fadeScale', sight.fadeScale),
      `u32(${number('sample', sight.sample)})`,
      `u32(${number('nearest', sight.nearest)})`,
    ].join(', ')})`;
  }

  /** A block for a rule's terms. `readSum` gives the values of `count` and of aggregates there. */
  scope(owner: Owner, readSum: (leaf: Leaf) => string): Scope {
    const isSum = ({ kind }: Leaf): boolean => kind === 'count' || kind === 'aggregate';
    return new Scope(this.numbers, (leaf) => (isSum(leaf) ? readSum(leaf) : this.#read(leaf, owner)));
  }

  #read(leaf: Leaf, { rule, params }: Owner): string {
    switch (leaf.kind) {
      case 'param':
        return this.numbers.of(params[leaf.name], `param ${leaf.name} of ${rule.index}`);
      case 'setting':
        return { dt: 'world.dt', time: 'job.time', range: this.#range(rule) }[leaf.name];
      case 'relation':
        return leaf.name === 'toward' ? 'towardOf(other)' : `other.${leaf.name}`;
      case 'property':
        return leaf.of === 'self' && leaf.name === 'position'
          ? 'me.position'
          : `${leaf.name}Of(${leaf.of === 'self' ? 'myself()' : 'other'})`;
      case 'trait':
        return leaf.of === 'self'
          ? `columnOf(myself(), ${placeOfState(this.plan, this.plan.traits[leaf.name])}u)`
          : this.#traitOfOther(leaf.name, rule.sight as PlannedSight);
      default:
        return this.#draw(leaf as Leaf & { kind: 'draw' }, rule);
    }
  }

  #range({ source, index }: PlannedRule): string {
    const own = 'range' in source ? source.range : undefined;
    return this.numbers.of(own ?? this.plan.settings.range, `range of rule ${index}`);
  }

  #traitOfOther(name: string, sight: PlannedSight): string {
    const members = sight.of.map((species) => this.#plans.find((plan) => plan.name === species) as SpeciesPlan);
    const places = members.map((plan) => placeOfState(plan, plan.traits[name]));
    const table = this.numbers.table(places, `trait ${name} of ${sight.index}`);
    return `columnOf(other, u32(numberAt(${table} + other.crowd.member)))`;
  }

  /** As `Self.draw` hashes it. */
  #draw({ distribution, ordinal, isForEach }: Leaf & { kind: 'draw' }, rule: PlannedRule): string {
    const formula = this.plan.rules.filter(({ needs }) => needs.formula).indexOf(rule);
    const bits = `formulaBits(${formula}u, me.id, ${ordinal}u)`;
    const draw = distribution === 'uniform' ? 'shareOfBits' : 'normalOfBits';
    return `${draw}(${isForEach ? `hashed(${bits} ^ idOf(other))` : bits})`;
  }
}

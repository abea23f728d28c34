// What every emitted function can read: the four agents being steered, the world, and a rule's own numbers.

import type { PlannedRule, SpeciesPlan } from '../plan/index.ts';
import { ColumnRecord, Field, GroupRecord, SpeciesRecord, WorldRecord } from '../world/kernel/generated.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import { Graph, type Node } from './graph.ts';
import type { Leaf, Value } from './lower.ts';
import { hash, normal, uniform } from './random.ts';

/** Every function starts with these parameters, which are addresses. See kernel/core/routine.ts. */
export const FIRST_PARAMETERS = ['constants', 'world', 'group', 'sums'] as const;

/** The rule that a tree belongs to. */
export interface Owner {
  /** Tells its params from those of other rules in the same function. */
  readonly name: number;
  readonly rule: PlannedRule;
  readonly params: Readonly<Record<string, number>>;
}

/** Where a formula's param is among a function's constants. */
export interface ParamPlace {
  readonly rule: PlannedRule;
  readonly name: string;
  readonly place: number;
}

export class Self {
  readonly g = new Graph(FIRST_PARAMETERS.indexOf('constants'));
  /** The address of the sums that the function adds to, or reads. */
  readonly sums = this.#parameter('sums');
  readonly #group = this.#parameter('group');
  readonly species = this.g.loadWord(this.#group, GroupRecord.offsets.species);
  /** The offset of lane 0's value in any sorted column. */
  readonly rowBytes = this.g.indexed(
    this.g.integer(0),
    this.g.loadWord(this.#group, GroupRecord.offsets.first),
    WORD_BYTES,
  );
  readonly position: Value;
  readonly direction: Value;
  /** Those of formulas that have been read. */
  readonly params: ParamPlace[] = [];
  readonly #plan: SpeciesPlan;

  constructor(plan: SpeciesPlan) {
    this.#plan = plan;
    this.position = this.vector(['x', 'y', 'z'], (field) => this.#ofGroup(field));
    this.direction = this.vector(['hx', 'hy', 'hz'], (field) => this.#ofGroup(field));
  }

  /** Reads as many of three parts as a vector has in this world. */
  vector<const Part>(parts: readonly [Part, Part, Part], read: (part: Part) => Node): Value {
    return parts.slice(0, this.#plan.dimensions).map((part) => read(part));
  }

  ofWorld(field: keyof typeof WorldRecord.offsets): Node {
    return this.g.load('loadSplat', this.#parameter('world'), WorldRecord.offsets[field]);
  }

  /** The address of a species' sorted column, or 0 if it has none. */
  columnOf(species: Node, field: Node | number): Node {
    const { g } = this;
    const columns = g.loadWord(species, SpeciesRecord.offsets.columns);
    if (typeof field === 'number') return g.loadWord(columns, field * ColumnRecord.bytes + ColumnRecord.offsets.sorted);
    return g.loadWord(g.indexed(columns, field, ColumnRecord.bytes), ColumnRecord.offsets.sorted);
  }

  /** Intensities have no column while all are 1. What is then loaded from the start of memory is not used. */
  intensityOr1(species: Node, loaded: Node): Node {
    const isMissing = this.g.op('equalIntegers', this.g.op('splat', this.columnOf(species, Field.Intensity)), 0);
    return this.g.choose(isMissing, 1, loaded);
  }

  /** `otherId` is for a draw that is made afresh for each of those seen. */
  draw({ distribution, ordinal }: Leaf & { kind: 'draw' }, { rule }: Owner, otherId?: Node): Node {
    const { g } = this;
    const formulas = this.#plan.rules.filter(({ needs }) => needs.formula);
    const occasion = (['seedLow', 'seedHigh', 'steps'] as const).map((field) => this.ofWorld(field));
    const purpose = [g.word(formulas.indexOf(rule)), this.#column(Field.Id), g.word(ordinal)];
    const bits = hash(g, [...occasion, ...purpose, ...(otherId ? [otherId] : [])]);
    return distribution === 'uniform' ? uniform(g, bits) : normal(g, bits);
  }

  /** For the leaves that need no other agent. */
  read(leaf: Leaf, owner: Owner): Value {
    switch (leaf.kind) {
      case 'param':
        return [this.#param(leaf.name, owner)];
      case 'setting':
        return [leaf.name === 'range' ? this.#range(owner) : this.ofWorld(leaf.name)];
      case 'trait':
        return [this.#column(this.#plan.traits[leaf.name].field)];
      case 'draw':
        return [this.draw(leaf, owner)];
      case 'property':
        if (leaf.name === 'velocity')
          return this.vector([Field.Vx, Field.Vy, Field.Vz], (field) => this.#column(field));
        return leaf.name === 'intensity'
          ? [this.intensityOr1(this.species, this.#column(Field.Intensity))]
          : this[leaf.name];
      default:
        throw new Error(`A term of the kind "${leaf.kind}" is out of place.`);
    }
  }

  #param(name: string, { name: owner, rule, params }: Owner): Node {
    const node = this.g.setting(`${owner}.${name}`, params[name]);
    if (rule.needs.formula) this.params.push({ rule, name, place: node.place as number });
    return node;
  }

  #range({ name, rule: { source } }: Owner): Node {
    const own = 'range' in source ? source.range : undefined;
    return this.g.setting(`range of ${name}`, own ?? this.#plan.settings.range);
  }

  #parameter(name: (typeof FIRST_PARAMETERS)[number]): Node {
    return this.g.parameter(FIRST_PARAMETERS.indexOf(name), 'i32');
  }

  #ofGroup(field: keyof typeof GroupRecord.offsets): Node {
    return this.g.load('load', this.#group, GroupRecord.offsets[field]);
  }

  #column(field: number): Node {
    return this.g.load('load', this.g.indexed(this.columnOf(this.species, field), this.rowBytes));
  }
}

// `agent.traits`: an object whose fields read and write one agent's columns.

import type { PlannedColumn } from '../../plan/index.ts';
import { LARGEST_F32 } from '../../scene/column-ranges.ts';
import { refuseUnknown } from '../../scene/errors.ts';
import { checkBetween, checkObject } from '../checks.ts';
import type { Population } from '../store/population.ts';
import { type Home, homeToChange, isRemoved, type Remains } from './place.ts';

/** The field of a trait's column, and a value for it. */
export type TraitWrite = readonly [field: number, value: number];

function columnOf({ name: species, plan: { traits } }: Pick<Population, 'name' | 'plan'>, name: string): PlannedColumn {
  const column: PlannedColumn | undefined = traits[name];
  // A name such as "toString" finds something that is no column. This test is quicker than Object.hasOwn.
  if (column?.field !== undefined) return column;
  return refuseUnknown('trait', name, Object.keys(traits), `the species ${JSON.stringify(species)}`);
}

/** The name of the field is put together only for a refusal, so that a write makes no garbage. */
function checkTrait(name: string, value: unknown): number {
  const isTrait = typeof value === 'number' && Math.abs(value) <= LARGEST_F32;
  if (!isTrait) checkBetween(`traits.${name}`, value, -LARGEST_F32, LARGEST_F32);
  return value as number;
}

/** Checks some or all of an agent's traits. One that is undefined counts as left out. */
export function checkTraits(population: Pick<Population, 'name' | 'plan'>, given: unknown): TraitWrite[] {
  checkObject('traits', given, 'an object of numbers by name');
  return Object.entries(given).flatMap(([name, value]): TraitWrite[] => {
    const { field } = columnOf(population, name);
    return value === undefined ? [] : [[field, checkTrait(name, value)]];
  });
}

export function writeTraits({ table }: Population, slot: number, writes: readonly TraitWrite[]): void {
  for (const [field, value] of writes) table.set(field, table.rowOf(slot), value);
}

/** A plain copy of a living agent's traits. */
export function copyTraits({ plan, table }: Population, slot: number): Record<string, number> {
  const traits: Record<string, number> = {};
  for (const name in plan.traits) traits[name] = table.get(plan.traits[name].field, table.rowOf(slot));
  return traits;
}

/** Tells the object where its agent is now, and gives it the fields of the traits that it has there. */
export let moveTraits: (traits: Traits, place: Home | Remains) => void;

/** Each trait is a getter and a setter of the object's own, which a spread and JSON.stringify see. */
export class Traits {
  [name: string]: number;
  /** Objects that share their getters share a shape too, and an engine then reads them as fast as a class's. */
  static readonly #accessors = new Map<string, PropertyDescriptor>();
  readonly #id: number;
  readonly #slot: number;
  #place!: Home | Remains;

  static {
    moveTraits = (traits, place) => {
      traits.#place = place;
      const names = Object.keys(isRemoved(place) ? place.traits : place.population.plan.traits);
      const before = Object.keys(traits);
      if (names.length === before.length && names.every((name, index) => name === before[index])) return;
      // Reflect does not throw for an object that its user has frozen, which would leave a change of scene half made.
      for (const name of before) Reflect.deleteProperty(traits, name);
      for (const name of names) Reflect.defineProperty(traits, name, Traits.#accessorOf(name));
    };
    // Only a write to a field that the object lacks gets as far as this.
    const set = (_: object, name: string | symbol, value: unknown, traits: Traits): boolean => {
      traits.#set(String(name), value);
      return true;
    };
    Object.setPrototypeOf(Traits.prototype, new Proxy({}, { set }));
  }

  static #accessorOf(name: string): PropertyDescriptor {
    const accessor = Traits.#accessors.get(name) ?? {
      enumerable: true,
      configurable: true,
      get(this: Traits): number {
        return this.#get(name);
      },
      set(this: Traits, value: unknown): void {
        this.#set(name, value);
      },
    };
    Traits.#accessors.set(name, accessor);
    return accessor;
  }

  constructor(place: Home | Remains, id: number, slot: number) {
    this.#id = id;
    this.#slot = slot;
    moveTraits(this, place);
  }

  /** Node's console would show getters, and not their values. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return { ...this };
  }

  #get(name: string): number {
    if (isRemoved(this.#place)) return this.#place.traits[name];
    const { population } = this.#place;
    const { table } = population;
    return table.get(columnOf(population, name).field, table.rowOf(this.#slot));
  }

  #set(name: string, value: unknown): void {
    const { population } = homeToChange(this.#place, this.#id, 'traits');
    const { table } = population;
    table.set(columnOf(population, name).field, table.rowOf(this.#slot), checkTrait(name, value));
  }
}

// The other agent of a pair, as each form of the loop reads it from its list.

import type { Property } from '../formula/tree.ts';
import type { PlannedSight, SpeciesPlan, Sums } from '../plan/index.ts';
import { Field, PAIR_BYTES, PairRecord, SAME_SPOT, SIGHTING_BYTES, SightingRecord } from '../world/kernel/generated.ts';
import { WORD_BYTES } from '../world/kernel/memory.ts';
import type { Node } from './graph.ts';
import type { Value } from './lower.ts';
import type { Self } from './self.ts';
import { clarityOf, inSight } from './sight.ts';

export interface Other {
  /** The bytes from one item of the list to the next. */
  readonly stride: number;
  readonly offset: Value;
  readonly distance: Node;
  /** The distance, but never so small that the offset cannot be divided by it. */
  readonly divisor: Node;
  readonly id: Node;
  property(name: Property): Value;
  trait(name: string, sight: PlannedSight): Node;
  /** A mask of the lanes for which it counts. */
  seen(sums: Sums): Node;
  /** How much of it counts, from 0 to 1. */
  clarity(sums: Sums): Node;
}

/** Where a loop is in its list, and whose agents are listed: the address of a Species, and its place in `of`. */
export interface Cursor {
  readonly item: Node;
  readonly others: Node;
  readonly member: Node;
}

export function fieldOfTrait(plans: readonly SpeciesPlan[], species: string, trait: string): number {
  return (plans.find(({ name }) => name === species) as SpeciesPlan).traits[trait].field;
}

/** An item of kernel/sense/pair.ts. In the plain form every intensity is 1, and nobody is on a lane's very spot. */
export function pair(
  self: Self,
  { item, others, member }: Cursor,
  plans: readonly SpeciesPlan[],
  isPlain: boolean,
): Other {
  const { g } = self;
  const { offsets } = PairRecord;
  const read = (field: keyof typeof offsets): Node => g.load('load', item, offsets[field]);
  const offset = self.vector(['dx', 'dy', 'dz'], read);
  const [ahead, distance] = [read('ahead'), read('distance')];
  const onSpot = isPlain ? undefined : g.op('atMost', distance, SAME_SPOT);
  const column = (field: Node | number): Node =>
    g.load('loadSplat', g.indexed(self.columnOf(others, field), g.loadWord(item, offsets.row)));

  return {
    ...{ stride: PAIR_BYTES, offset, distance, id: column(Field.Id) },
    divisor: isPlain ? distance : g.op('max', distance, SAME_SPOT),
    property(name) {
      if (name === 'intensity') return [isPlain ? g.of(1) : self.intensityOr1(others, column(Field.Intensity))];
      return self.vector<number>(
        name === 'velocity' ? [Field.Vx, Field.Vy, Field.Vz] : [Field.Hx, Field.Hy, Field.Hz],
        column,
      );
    },
    trait(name, { of }) {
      const fields = of.map((species) => fieldOfTrait(plans, species, name));
      return column(g.lookUp(name, fields, member));
    },
    seen({ sight, seesOwnSpot }) {
      const seen = inSight(g, sight, distance, ahead);
      if (!onSpot) return seen;
      // On the very spot, it is seen whatever the cone.
      return seesOwnSpot && sight.minRange === 0 ? g.op('or', seen, onSpot) : g.op('except', seen, onSpot);
    },
    clarity({ sight }) {
      if (sight.fadeScale === 0) return g.of(1);
      const clarity = clarityOf(g, sight, distance, ahead);
      return onSpot ? g.choose(onSpot, 1, clarity) : clarity;
    },
  };
}

/** An item of kernel/sense/sightings.ts: one that a single agent is known to see or remember. */
export function sighting(self: Self, { item }: Cursor): Other {
  const { g } = self;
  const read = (field: keyof typeof SightingRecord.offsets): Node =>
    g.load('loadSplat', item, SightingRecord.offsets[field]);
  return {
    ...{
      stride: SIGHTING_BYTES,
      offset: self.vector(['dx', 'dy', 'dz'], read),
      distance: read('distance'),
      id: read('id'),
    },
    divisor: g.op('max', read('distance'), SAME_SPOT),
    property(name) {
      if (name === 'intensity') return [read('intensity')];
      return name === 'velocity' ? self.vector(['vx', 'vy', 'vz'], read) : self.vector(['hx', 'hy', 'hz'], read);
    },
    trait: (name, { traits }) => g.load('loadSplat', item, SightingRecord.bytes + traits.indexOf(name) * WORD_BYTES),
    seen: () => g.word(-1),
    clarity: () => read('clarity'),
  };
}

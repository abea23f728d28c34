// Seeded choices for the fuzzed cases.

import { seeded } from '../../bench/random.ts';

function cyclic() {
  const value: Record<string, unknown> = {};
  return Object.assign(value, { self: value });
}

/** Values that are wrong almost anywhere, or at the very edge of what is right. They are new each time, as calls keep them. */
const junk = () => [
  ...[undefined, null, true, false, '', '5', '90deg', 'unlimited', '__proto__', 'constructor', 'x'.repeat(300)],
  ...[Number.NaN, Infinity, -Infinity, -0, -1, 0.5, 1e-46, 1e-7, 1e9, -1e9, 2e9, 2 ** 32, 1e39, Number.MAX_VALUE],
  ...[[], [[]], [1, 2], Array(2), {}, { x: 1 }, { x: Number.NaN, y: 0 }, { x: '1', y: '2' }, { rule: 'keep' }],
  ...[Object.create(null), Object.freeze({}), Object.freeze({ shape: 'circle' }), Object.seal({ x: 1, y: 1 })],
  ...[cyclic(), 5n, Symbol('junk'), () => 1, new Map(), new Float32Array(2), new Date(0)],
];

export class Dice {
  readonly #random: ReturnType<typeof seeded>;

  constructor(seed: number) {
    // The generator's state moves by a fixed stride, so seeds are scrambled to keep their sequences apart.
    this.#random = seeded(seeded(seed)(0, 2 ** 32));
  }

  between(low: number, high: number): number {
    return this.#random(low, high);
  }

  below(count: number): number {
    return Math.floor(this.#random(0, count));
  }

  seed(): number {
    return this.below(2 ** 32);
  }

  chance(share: number): boolean {
    return this.#random(0, 1) < share;
  }

  from<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  pick(...items) {
    return this.from(items);
  }

  /** Each field, with a chance of `share`. */
  some(fields: object, share = 0.3) {
    return Object.fromEntries(Object.entries(fields).filter(() => this.chance(share)));
  }

  list<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }

  /** A copy with junk in place of the value, of one of its parts at any depth, or in a field that is new. */
  spoil(value: unknown) {
    const isPlain = Array.isArray(value) || value?.constructor === Object;
    if (!isPlain || this.chance(0.15)) return this.from<unknown>(junk());
    const copy = Array.isArray(value) ? [...value] : { ...(value as object) };
    const key = this.chance(0.1) ? 'extra' : (this.from(Object.keys(copy)) ?? 'extra');
    copy[key] = this.spoil(copy[key]);
    return copy;
  }
}

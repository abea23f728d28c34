// Shorthands for fast-check's arbitraries. Wherever they take an arbitrary, a plain value stands for itself.

import fc from 'fast-check';

const PERCENT = 100;
const GRAINS = 2 ** 31;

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

const lift = (value) => (value instanceof fc.Arbitrary ? value : fc.constant(value));

export const SEED = fc.nat(GRAINS - 1);

/** Even over the range. `fc.double` is even over the floats, most of which are next to 0. */
export const between = (low: number, high: number) => SEED.map((grain) => low + ((high - low) * grain) / GRAINS);

export const pick = (...choices) => fc.oneof(...choices.map(lift));

/** Undefined if there are none. */
export const itemOf = (items: readonly unknown[]) => (items.length > 0 ? fc.constantFrom(...items) : lift(undefined));

/** `first` with a chance of `share`, or else `second`. */
export function either(share: number, first, second) {
  const weight = Math.round(share * PERCENT);
  return fc.oneof({ arbitrary: lift(first), weight }, { arbitrary: lift(second), weight: PERCENT - weight });
}

export const chance = (share: number) => either(share, true, false);

export const list = (item, minLength: number, maxLength = minLength) =>
  fc.array(lift(item), { minLength, maxLength, size: 'max' });

/** An object with the fields of all the parts. A part is an arbitrary object, or an object of arbitraries. */
export function record(...parts) {
  const fieldsOf = (part) =>
    fc.record(Object.fromEntries(Object.entries(part).map(([key, each]) => [key, lift(each)])));
  return fc
    .tuple(...parts.map((part) => (part instanceof fc.Arbitrary ? part : fieldsOf(part))))
    .map((objects) => Object.assign({}, ...objects));
}

/** Each field, with a chance of `share`. */
export const some = (fields: object, share = 0.3) =>
  record(
    ...Object.entries(fields).map(([key, each]) =>
      either(
        share,
        lift(each).map((value) => ({ [key]: value })),
        {},
      ),
    ),
  );

const JUNK = fc.nat(junk().length - 1).map((index) => junk()[index]);

/** A copy with junk in place of the value, of one of its parts at any depth, or in a field that is new. */
export function spoilt(value) {
  if (!Array.isArray(value) && value?.constructor !== Object) return JUNK;
  const copy = () => (Array.isArray(value) ? [...value] : { ...value });
  const inside = (key = 'extra') => spoilt(value[key]).map((part) => Object.assign(copy(), { [key]: part }));
  return either(0.15, JUNK, either(0.1, 'extra', itemOf(Object.keys(value))).chain(inside));
}

/** Unbiased, or small numbers and short lists would crowd out the rest. */
export const sample = <Value>(arbitrary: fc.Arbitrary<Value>, seed: number): Value =>
  fc.sample(arbitrary, { seed, numRuns: 1, unbiased: true })[0];

export type Draw = <Value>(arbitrary: fc.Arbitrary<Value>) => Value;

/** Draws values one after another, for a case whose choices depend on what has happened. */
export function drawFrom(seed: number): Draw {
  const generate = sample(fc.gen(), seed);
  return (arbitrary) => generate(() => arbitrary);
}

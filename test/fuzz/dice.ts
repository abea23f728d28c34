// Seeded choices for the cases that make thousands of them, for which arbitraries are too slow.

import { seeded } from '../../bench/random.ts';

export function diceOf(seed: number) {
  const between = seeded(seed);
  const below = (end: number) => Math.floor(between(0, end));
  const pick = (...choices) => choices[below(choices.length)];
  const chance = (share: number) => between(0, 1) < share;
  const some = (fields: object, share = 0.4) => Object.fromEntries(Object.entries(fields).filter(() => chance(share)));
  const point = ({ width, height, depth }) => ({
    ...{ x: between(0, width), y: between(0, height) },
    ...(depth && { z: between(0, depth) }),
  });
  return { between, below, pick, chance, some, point };
}

export type Dice = ReturnType<typeof diceOf>;

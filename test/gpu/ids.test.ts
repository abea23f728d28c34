import fc from 'fast-check';
import { expect, test } from 'vitest';
import { includes, newest, runsOf, sizeOf, without } from '../../src/gpu/ids.ts';

const idsOf = (runs) =>
  runs.flatMap(([first, end]) => Array.from({ length: end - first }, (_, index) => first + index));
const ids = fc.array(fc.nat(40), { maxLength: 80, size: 'max' });

test('runs of ids behave as sets do', () => {
  fc.assert(
    fc.property(ids, ids, fc.integer({ min: -2, max: 50 }), (some, others, count) => {
      const left = without(runsOf(some), runsOf(others));
      const expected = [...new Set(some)].filter((id) => !others.includes(id)).sort((a, b) => a - b);
      expect(idsOf(left)).toEqual(expected);
      expect(sizeOf(left)).toBe(expected.length);
      expect(includes(left, count)).toBe(expected.includes(count));
      expect(idsOf(newest(left, count))).toEqual(count > 0 ? expected.slice(-count) : []);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

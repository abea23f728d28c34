import fc from 'fast-check';
import { expect, test } from 'vitest';
import { angleOf, cosine, sine } from '../../src/math/trig.ts';

const SEEDED = { seed: 1, numRuns: 5000 };
const number = (most) => fc.integer({ min: -1e9, max: 1e9 }).map((whole) => (whole / 1e9) * most);

test("sine and cosine match the host's to rounding", () => {
  fc.assert(
    fc.property(number(20), (angle) => {
      expect(Math.abs(sine(angle) - Math.sin(angle))).toBeLessThan(3e-15);
      expect(Math.abs(cosine(angle) - Math.cos(angle))).toBeLessThan(3e-15);
    }),
    SEEDED,
  );
});

test("angleOf matches the host's atan2 to rounding", () => {
  fc.assert(
    fc.property(number(100), number(100), (x, y) => {
      expect(Math.abs(angleOf(x, y) - Math.atan2(y, x))).toBeLessThan(2e-15);
    }),
    SEEDED,
  );
});

test('straight behind is a positive half turn', () => {
  expect([0, -0, -1e-30].map((y) => angleOf(-1, y))).toEqual([Math.PI, Math.PI, Math.PI]);
});

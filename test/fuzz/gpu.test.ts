import { expect, test } from 'vitest';
import { ROUNDS } from '../formula/support.ts';
import { describeOnGpu, device } from '../gpu/support.ts';
import { gpuCase, gpuChurn } from './gpu.ts';

describeOnGpu('a world on the GPU', () => {
  test('has no trace of a call that it refused', async () => {
    const outcomes = new Set();
    for (let seed = 0; seed < 2 * ROUNDS; seed++) await gpuCase(seed, (outcome) => outcomes.add(outcome), device);
    const calls = ['add', 'write', 'remove', 'setScene', 'step'];
    expect(outcomes).toEqual(new Set(calls.flatMap((name) => [`${name} done`, `${name} refused`])));
  });

  test('keeps its buffers as small as they were, while agents and traits come and go', async () => {
    expect(await gpuChurn(0, 12 * ROUNDS, device)).toBe(0);
  });
});

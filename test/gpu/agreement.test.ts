// For more than the suite has time for: `ROUNDS=20 npx vitest run test/gpu/agreement --testTimeout=0`.

import { test } from 'vitest';
import { attentionCases, crowdCases, fadeCases, flockCases } from '../world/random-scenes.ts';
import { builtInCases, expectAgreement, formulaCases } from './compare.ts';
import { rowsAfter } from './rows.ts';
import { describeOnGpu, onGpu } from './support.ts';

const stepOnGpu = async (scene, agents) => rowsAfter(await onGpu(scene), agents, 1);

describeOnGpu('one step on the GPU gives the directions of the CPU', () => {
  const families = Object.entries({
    crowds: crowdCases,
    flocks: flockCases,
    attention: attentionCases,
    fade: fadeCases,
  });
  test.each([2, 3].flatMap((dimensions) => families.map(([name, cases]) => [dimensions, name, cases])))(
    'in %dD: %s',
    (dimensions, _, cases) => expectAgreement(builtInCases(cases, dimensions, 2), stepOnGpu, 30),
  );

  test.each([2, 3].flatMap((dimensions) => ['plain', 'nearest'].map((kind) => [dimensions, kind])))(
    'in %dD: %s formulas',
    (dimensions, kind) => expectAgreement(formulaCases(kind, dimensions, 3), stepOnGpu, 30),
  );
});

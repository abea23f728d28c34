import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/aliases.ts';

/** What `npm run check` runs: the library's own tests, which need only Node. */
const QUICK = [
  'test/{steer,scene,plan,tiled,world,lab}/*.test.ts',
  'test/formula/{errors,rule,tree}.test.ts',
  'test/determinism/node.test.ts',
  'test/snapshot/refusals.test.ts',
];
/** Among those, the ones that take ten seconds or so each. */
const SLOW = ['test/world/{threads,journeys}.test.ts', 'test/lab/models.test.ts'];
/**
 * Files that need a process of their own: they mock a module, weigh the heap, count what is compiled, or hold a device
 * or a built command. The others share processes, since loading the library takes longer than many of them do.
 */
const ISOLATED = [
  'test/{cli,docs,emit,formats,fuzz,gpu,package}/*.test.ts',
  'test/world/{memory,sorting}.test.ts',
  'test/formula/world.test.ts',
];
const BROWSER = 'test/browser/**/*.test.ts';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    // Limits only catch hangs: no test judges speed, so they leave room for a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: Math.min(availableParallelism(), 4),
    isolate: false,
    projects: [
      { extends: true, test: { name: 'quick', include: QUICK, exclude: [...SLOW, ...ISOLATED] } },
      { extends: true, test: { name: 'slow', include: SLOW } },
      { extends: true, test: { name: 'isolated', include: ISOLATED, isolate: true } },
      {
        extends: true,
        test: { name: 'other', include: ['test/**/*.test.ts'], exclude: [...QUICK, ...ISOLATED, BROWSER] },
      },
      // The pages are built and served only for a run that needs them.
      { extends: true, test: { name: 'browser', include: [BROWSER], globalSetup: 'test/browser/serve.ts' } },
    ],
  },
});

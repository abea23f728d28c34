// `turnwise/world` as the manual's programs get it. It lists their worlds, so that a test can step each one.

import { createWorld as create } from '../../src/world/index.ts';

export * from '../../src/world/index.ts';

export const createWorld: typeof create = (...given) => {
  const world = create(...given);
  globalThis.worldsMade?.push(world);
  return world;
};

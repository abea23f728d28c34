// It has no top-level await and no import.meta, so that it can be bundled as CommonJS too.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { turnToward } from 'turnwise';
import { polarization } from 'turnwise/lab';
import { createWorld, parseScene } from 'turnwise/world';

export async function report() {
  const world = createWorld(parseScene(readFileSync('scene.json')), { threads: 2 });
  // Time for the worker to start, or to fail.
  await setTimeout(300);
  for (let step = 0; step < 10; step++) world.step();
  return {
    turned: turnToward(0, 1, 0.25),
    hash: world.hash(),
    threads: world.threads,
    polarization: polarization(world.columns('bird')),
  };
}

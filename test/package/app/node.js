import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { turnToward } from 'turnwise';
import { polarization } from 'turnwise/lab';
import { createView } from 'turnwise/view';
import { createWorld, parseScene } from 'turnwise/world';

const require = createRequire(import.meta.url);
const world = createWorld(parseScene(readFileSync('scene.json')), { threads: 2 });
// Time for the worker to start, or to fail.
await setTimeout(300);
for (let step = 0; step < 10; step++) world.step();

console.log(
  JSON.stringify({
    turned: turnToward(0, 1, 0.25),
    hash: world.hash(),
    threads: world.threads,
    polarization: polarization(world.columns('bird')),
    view: typeof createView,
    required: require('turnwise/world').createWorld === createWorld,
    schema: Object.keys(require('turnwise/scene.schema.json').properties),
  }),
);

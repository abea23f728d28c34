import { createRequire } from 'node:module';
import { createView } from 'turnwise/view';
import { createWorld } from 'turnwise/world';
import { report } from './report.js';

const require = createRequire(import.meta.url);

console.log(
  JSON.stringify({
    ...(await report()),
    view: typeof createView,
    required: require('turnwise/world').createWorld === createWorld,
    schema: Object.keys(require('turnwise/scene.schema.json').properties),
  }),
);

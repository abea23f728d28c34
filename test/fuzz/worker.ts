// The child process of supervise.ts. It runs the cases from one seed up to another, and reports each.

import { inspect } from 'node:util';
import { runCase } from './cases.ts';

const [first, end, isLong] = process.argv.slice(2).map((text) => JSON.parse(text));
for (let seed = first; seed < end; seed++) {
  const report = await runCase(seed, isLong).then(
    (outcomes) => ({ outcomes }),
    (error) => ({ failure: inspect(error, { depth: 1, maxArrayLength: 8 }) }),
  );
  // Waits until it is sent, so that a hang is blamed on the right case.
  await new Promise((sent) => process.send(report, sent));
}
process.disconnect();

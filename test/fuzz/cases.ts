// Every fuzzed case is a function of its seed alone, which also picks its kind.

import { callsCase } from './calls.ts';
import { fileCase, linkCase } from './files.ts';
import { snapshotCase } from './snapshots.ts';

/** Each kind, and how many of a run of seeds it gets. A sequence of calls costs several times as much as any other. */
const KINDS = [
  { kind: 'calls', run: callsCase, share: 2 },
  { kind: 'file', run: fileCase, share: 10 },
  { kind: 'link', run: linkCase, share: 5 },
  { kind: 'snapshot', run: snapshotCase, share: 3 },
];
const ROTA = KINDS.flatMap((each) => Array<typeof each>(each.share).fill(each));

/** Throws if the case fails. Returns what happened in it, such as "calls: add refused". */
export async function runCase(seed: number): Promise<string[]> {
  const { kind, run } = ROTA[seed % ROTA.length];
  const outcomes = [`${kind}: cases`];
  await run(seed, (outcome) => outcomes.push(`${kind}: ${outcome}`));
  return outcomes;
}

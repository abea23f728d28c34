// Every fuzzed case is a function of its seed alone, which also picks its kind.

import { callsCase } from './calls.ts';
import { fileCase, linkCase, SPATIAL_FILE } from './files.ts';
import { BATTLE, gameCase, SKIRMISH, SPATIAL_BATTLE, SPATIAL_SKIRMISH } from './game/case.ts';
import { modesCase } from './modes.ts';
import { ANY_SPATIAL_SCENE } from './scenes.ts';
import { snapshotCase } from './snapshots.ts';

/** Each kind, and how many of a run of seeds it gets. A sequence of calls costs several times as much as any other. */
const KINDS = [
  { kind: 'calls', run: callsCase, share: 2 },
  { kind: 'file', run: fileCase, share: 10 },
  { kind: 'link', run: linkCase, share: 5 },
  { kind: 'snapshot', run: snapshotCase, share: 3 },
  { kind: '3D calls', run: callsCase, given: ANY_SPATIAL_SCENE, share: 2 },
  { kind: '3D file', run: fileCase, given: SPATIAL_FILE, share: 2 },
  { kind: '3D snapshot', run: snapshotCase, given: ANY_SPATIAL_SCENE, share: 2 },
];
/** Those that try many features together. A skirmish takes about a second, and a battle several. */
const LONG_KINDS = [
  { kind: 'skirmish', run: gameCase, given: SKIRMISH, share: 8 },
  { kind: 'battle', run: gameCase, given: BATTLE, share: 1 },
  { kind: 'modes', run: modesCase, given: 2, share: 6 },
  { kind: '3D skirmish', run: gameCase, given: SPATIAL_SKIRMISH, share: 3 },
  { kind: '3D battle', run: gameCase, given: SPATIAL_BATTLE, share: 1 },
  { kind: '3D modes', run: modesCase, given: 3, share: 6 },
];
const [ROTA, LONG_ROTA] = [KINDS, LONG_KINDS].map((kinds) => kinds.flatMap((each) => Array(each.share).fill(each)));

/** Throws if the case fails. Returns what happened in it, such as "calls: add refused". */
export async function runCase(seed: number, isLong = false): Promise<string[]> {
  const rota = isLong ? LONG_ROTA : ROTA;
  const { kind, run, given } = rota[seed % rota.length];
  const outcomes = [`${kind}: cases`];
  await run(seed, (outcome) => outcomes.push(`${kind}: ${outcome}`), given);
  return outcomes;
}

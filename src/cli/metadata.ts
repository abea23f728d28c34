// The file beside a recording or a sweep that says how it was made.

import { statSync } from 'node:fs';
import { Option } from 'commander';
import type { Periods } from '../lab/columns.ts';
import { UsageError } from './errors.ts';
import { readIfPresent } from './input.ts';
import { writeFileAtomically } from './output.ts';
import { packageVersion } from './package.ts';
import type { PluginSource } from './plugin.ts';

const PROGRAM = 'turnwise';

export type Metadata = {
  program: typeof PROGRAM;
  release: string;
  /** The arguments, as they were typed. */
  command: string[];
  seeds: readonly number[];
  plugin?: PluginSource;
  /** A sweep's, as in its rows. */
  sweep?: string;
  recording?: {
    /** Seconds from one frame to the next. */
    dt: number;
    wrap?: Periods;
    unwrapped: boolean;
    /** The count of each, in the file's order. */
    species: Record<string, number>;
    /** Those that move, which are measured unless `--species` names others. */
    measured: readonly string[];
    /** At what distance `run` linked agents, if the scene or a flag gave one. */
    groupDistance?: number;
  };
  /** With each `--set` applied. */
  scene: object;
};

type Details = Omit<Metadata, 'program' | 'release' | 'command'>;

export function metadataOption(): Option {
  return new Option('--metadata', 'the scene, seed and release go beside --out, in FILE.json');
}

function pathBeside(out: string): string {
  return `${out}.json`;
}

/** Undefined unless the file beside `out` is one that the command wrote. Its other fields are not checked. */
export function readMetadata(out: string): Metadata | undefined {
  try {
    const found = JSON.parse(readIfPresent(pathBeside(out)).toString().trimStart());
    return found.program === PROGRAM ? found : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Checks before the work, and returns what writes the file after it.
 * One from an earlier command is brought up to date even without the flag, as it would otherwise lie.
 */
export function prepareMetadata(out: string | undefined, isAsked = false): (details: Details) => Promise<void> {
  if (out === undefined && isAsked) throw new UsageError('--metadata needs --out, as it is written beside that file.');
  const isThere = out !== undefined && readMetadata(out) !== undefined;
  if (out === undefined || !(isAsked || isThere)) return async () => {};
  const path = pathBeside(out);
  if (!isThere && statSync(path, { throwIfNoEntry: false })) {
    throw new Error(`${path} exists and is not metadata. It was left as it is: move it, or choose another --out.`);
  }
  return (details) => {
    const metadata: Metadata = {
      program: PROGRAM,
      release: packageVersion(),
      command: process.argv.slice(2),
      ...details,
    };
    return writeFileAtomically(path, `${JSON.stringify(metadata, null, 2)}\n`);
  };
}

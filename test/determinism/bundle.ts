import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect } from 'vitest';
import { PATIENCE } from '../browser/engines.ts';

/** A module as a plain script that leaves its exports in the variable `bundle`. The path is from the project's root. */
export function bundleOf(path: string) {
  const options = { bundle: true, format: 'iife', globalName: 'bundle', target: 'es2022', write: false } as const;
  return buildSync({ entryPoints: [path], ...options }).outputFiles[0].text;
}

/** The value of an expression after a script, by way of JSON, in `node` or `jsc`. */
export function evaluateIn([program, ...flags]: string[], script: string, expression: string) {
  const folder = mkdtempSync(join(tmpdir(), 'turnwise-engine-'));
  const file = join(folder, 'script.cjs');
  writeFileSync(file, `${script}\n(globalThis.print ?? console.log)(JSON.stringify(${expression}));`);
  const options = { encoding: 'utf8', maxBuffer: 2 ** 26, timeout: PATIENCE } as const;
  const { status, stdout, stderr } = spawnSync(program, [...flags, file], options);
  rmSync(folder, { recursive: true });
  expect(status, stderr + stdout.slice(0, 2000)).toBe(0);
  return JSON.parse(stdout);
}

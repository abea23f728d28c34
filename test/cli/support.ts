import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll } from 'vitest';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const base = mkdtempSync(join(tmpdir(), 'turnwise-cli-'));
afterAll(() => rmSync(base, { recursive: true, force: true }));

/** A new empty folder, removed after the test file. */
export const scratch = () => mkdtempSync(join(base, 'scratch-'));

/** An empty stand-in for the installed package, with its libraries and data files. */
export function newPackage() {
  const folder = scratch();
  cpSync(join(root, 'package.json'), join(folder, 'package.json'));
  for (const name of ['node_modules', 'scenes', 'scenes-3d'])
    symlinkSync(join(root, name), join(folder, name), 'junction');
  return folder;
}

export const packageFolder = newPackage();
export const commandPath = join(packageFolder, 'dist/cli/main.js');

// Bundled, the command starts in half the time. test/package runs it as it ships.
await build({
  entryPoints: { main: join(root, 'src/cli/main.ts'), thread: join(root, 'src/cli/sweep/thread.ts') },
  outdir: dirname(commandPath),
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
});

export interface Outcome {
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

/** Starts the command. `done` resolves when it ends, however it ends. */
export function start(args: string[], cwd = base) {
  const child = spawn(process.execPath, [commandPath, ...args], { cwd });
  const text = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      text[stream] += chunk;
    });
  }
  const done = new Promise<Outcome>((resolve) => {
    child.on('close', (status, signal) => resolve({ status, signal, ...text }));
  });
  return { child, done };
}

/** Runs the command to its end. */
export const turnwise = (args: string[], cwd = base) => start(args, cwd).done;

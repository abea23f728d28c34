// Makes a fresh clone ready to run. Plain JavaScript, because it runs before anything is installed.

import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path @returns {number} when the file, or the newest file in the folder, changed; 0 if missing */
function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}

/** @param {string} output @param {string[]} inputs @param {string} command @returns {void} */
function make(output, inputs, command) {
  if (inputs.every((input) => changedAt(join(root, input)) <= changedAt(join(root, output)))) return;
  process.stderr.write(`Setting up: ${command}\n`);
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) process.exit(status ?? 1);
}

make('node_modules/.package-lock.json', ['package-lock.json'], 'npm ci --include=dev --ignore-scripts');
make('src/world/kernel/generated.ts', ['kernel', 'scripts/kernel'], 'npm run --silent kernel');

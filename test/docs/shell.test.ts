import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { commandPath, packageFolder, scratch } from '../cli/support.ts';
import { blocksIn, read, root } from './manual.ts';
import { writeFiles } from './programs.ts';

const { name, version, scripts } = JSON.parse(read('package.json'));
const inClone = (path) => existsSync(join(root, path));

/** The commands that are not run, since they need the network, root or minutes; and what is checked instead. */
const NOT_RUN: [RegExp, (...parts: string[]) => boolean][] = [
  [/^npm (start|test)\b/, (script) => script in scripts],
  [/^npm run (?:-s |--silent )?(?!-|turnwise)(\S+)/, (script) => script in scripts],
  [/^npm (?:install|ci|pack)$/, () => inClone('package-lock.json')],
  [/^npm install \S*?([^/ ]+\.tgz)$/, (tarball) => tarball === `${name}-${version}.tgz`],
  [/^npm install ["']?git\+/, () => 'prepare' in scripts],
  [/^git clone \S.* (\S+)$/, (folder) => folder === name],
  [/^cd (\S+)$/, (folder) => folder === name],
];

/** Stand-ins on PATH. Sweeps and films are cut short, a server takes any port, and a job array is two tasks in turn. */
const PROGRAMS = {
  turnwise: `case $1 in
    sweep) set -- "$@" --steps 4 --jobs 1 ;;
    render) set -- "$@" --steps 20 ;;
    play) set -- "$@" --port 0 ;;
    esac
    exec "${process.execPath}" "${commandPath}" "$@"`,
  sbatch: `while [[ $1 == --* ]]; do shift; done
    export SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=2 SLURM_ARRAY_TASK_COUNT=2
    for task in 1 2; do
      SLURM_ARRAY_TASK_ID=$task bash "${root}/$1" "\${@:2}" || exit
    done`,
};

const bin = scratch();
for (const [program, body] of Object.entries(PROGRAMS)) {
  writeFileSync(join(bin, program), `#!/usr/bin/env bash\n${body}\n`, { mode: 0o755 });
}
mkdirSync(join(packageFolder, 'dist/playground'));
writeFileSync(join(packageFolder, 'dist/playground/index.html'), 'The playground');

function commandsOf(text: string) {
  return text
    .replace(/\\\n\s*/g, '')
    .split(/\n| && /)
    .map((line) => line.replace(/(?:^|\s+)#.*/, '').trim())
    .map((line) => line.replace(/^(?:npx turnwise|npm run (?:-s |--silent )?turnwise --)/, 'turnwise'))
    .filter(Boolean);
}

async function expectServed(command: string, options: object) {
  const child = spawn('bash', ['-c', `exec ${command}`], options);
  try {
    const [address] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
    expect(String(address), command).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(await (await fetch(String(address))).text()).toBe('The playground');
  } finally {
    child.kill();
  }
}

// A page's commands share one folder, and run in order.
describe.skipIf(process.platform === 'win32').each([...new Set(blocksIn('shell').map(({ page }) => page))])(
  '%s',
  (page) => {
    const own = blocksIn('shell').filter((block) => block.page === page);
    it('has commands that work', async () => {
      const options = { cwd: scratch(), env: { ...process.env, PATH: bin + delimiter + process.env.PATH } };
      writeFiles(page, options.cwd);
      const variables = [];
      for (const command of own.flatMap(({ text }) => commandsOf(text))) {
        const [pattern, check] = NOT_RUN.find(([pattern]) => pattern.test(command)) ?? [];
        if (pattern) expect(check(...pattern.exec(command).slice(1)), command).toBe(true);
        else if (/^\w+='[^']*'$/.test(command)) variables.push(command);
        else if (command.startsWith('turnwise play')) await expectServed(command, options);
        else {
          expect(command, 'Run this command, or list it in NOT_RUN').toMatch(/^(?:turnwise|sbatch) /);
          await promisify(execFile)('bash', ['-euc', [...variables, command].join('\n')], options);
        }
      }
    });
  },
);

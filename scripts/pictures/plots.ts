import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathOf } from './site.ts';

const COMMAND = ['--import', import.meta.resolve('tsx'), pathOf('src/cli/main.ts')];

/** Runs `turnwise` with each line of arguments, in an empty folder, and gives the plot of the last. */
export function drawPlot(...lines: string[]): Uint8Array {
  const cwd = mkdtempSync(join(tmpdir(), 'turnwise-plot-'));
  try {
    for (const line of `${lines.join('\n')} --plot plot.svg`.split('\n')) {
      execFileSync(process.execPath, [...COMMAND, ...line.split(' ')], { cwd, stdio: 'pipe' });
    }
    return readFileSync(join(cwd, 'plot.svg'));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

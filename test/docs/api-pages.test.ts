import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../cli/support.ts';
import { root } from './manual.ts';

it('generates the API pages with no warning', () => {
  const out = scratch();
  const args = ['node_modules/typedoc/bin/typedoc', '--out', out, '--logLevel', 'Warn'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  expect(stdout + stderr).toBe('');
  expect(status).toBe(0);
  expect(readFileSync(join(out, 'functions/turnwise_world.createWorld.html'), 'utf8')).toContain('WorldOptions');
});

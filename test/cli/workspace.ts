// A folder with a small scene in it, for the tests of sweeps.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratch, turnwise } from './support.ts';

export const fish = { count: 40, speed: 50, turnRate: '270deg', steer: [{ rule: 'flock' }] };
export const scene = { width: 200, height: 200, species: { fish } };
const GRID = ['--vary', 'species.fish.fov=90deg..270deg:180deg', '--vary', 'edges=wrap,wall', '--seeds', '3'];
export const SWEEP = ['sweep', 'scene.json', ...GRID, '--steps', '30', '--average', '20'];

export function workspace() {
  const folder = scratch();
  const path = (name) => join(folder, name);
  const write = (name, text) => writeFileSync(path(name), text);
  const read = (name) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : '');
  const files = () => Object.fromEntries(readdirSync(folder).map((name) => [name, read(name)]));
  const run = async (...args) => {
    const outcome = await turnwise(args, folder);
    expect(outcome.status, outcome.stderr).toBe(0);
    return outcome;
  };
  const refused = async (args, message, code = 1) => {
    const before = files();
    const { status, stderr } = await turnwise(args, folder);
    expect(stderr).toMatch(message);
    expect(status).toBe(code);
    expect(files()).toEqual(before);
  };
  write('scene.json', JSON.stringify(scene));
  return { folder, path, write, read, files, run, refused };
}

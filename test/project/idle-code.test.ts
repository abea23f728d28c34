// Any scene may ask for routes or formulas, so every world's bundle holds them. A flock must not run them.

import { Session } from 'node:inspector/promises';
import { runInThisContext } from 'node:vm';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { FLOCK, PARSER, ROUTES, sourceOf } from '../../scripts/sizes/bundles.ts';

const filename = 'flock-bundle.js';
const stdin = { contents: sourceOf(FLOCK), resolveDir: '.' };
const [{ text }] = (await build({ stdin, bundle: true, globalName: 'bundle', write: false })).outputFiles;
/** esbuild heads each file's code with its path. */
const headings = [...text.matchAll(/^ *\/\/ ((?:src|node_modules)\/\S+)$/gm)];

const session = new Session();
session.connect();
afterAll(() => session.disconnect());
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true });
const { createWorld, flock } = runInThisContext(`${text}; bundle`, { filename });

/** The names of the files of routes and of the parser in which `act` calls any function. */
async function filesRunBy(act) {
  await session.post('Profiler.takePreciseCoverage');
  act();
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const called = result.find(({ url }) => url === filename).functions.filter(({ ranges }) => ranges[0].count > 0);
  const paths = called.map(({ ranges }) => headings.findLast(({ index }) => index < ranges[0].startOffset)[1]);
  const namesIn = ({ files }) =>
    [...new Set(paths.filter((path) => files.test(path)))].map((path) => /([\w-]+)\.\w+$/.exec(path)[1]).sort();
  return { routes: namesIn(ROUTES), parser: namesIn(PARSER) };
}

const obstacles = [{ shape: 'rect', x: 300, y: 200, width: 50, height: 200 }];
const sceneOf = (...steer) => ({
  obstacles,
  species: { bird: { count: 50, speed: 40, radius: 2, solid: true, steer } },
});

test('a flock starts with a navigator of empty lists, and no roadmap, guide or parser', async () => {
  expect(await filesRunBy(() => createWorld(sceneOf(flock())))).toEqual({
    routes: ['dispatcher', 'edits', 'gatherings', 'index', 'journeys', 'navigation', 'roadmaps'],
    parser: [],
  });
});

test("a flock's step goes no further than the navigator's door", async () => {
  const world = createWorld(sceneOf(flock()));
  expect(await filesRunBy(() => world.step())).toEqual({ routes: ['navigation'], parser: [] });
});

test('a solid flock keeps no columns for journeys or avoidance', () => {
  const headerOf = (rule) => Buffer.from(createWorld(sceneOf(rule)).snapshot()).toString('latin1');
  expect(headerOf(flock())).not.toMatch(/"journey"|"avoidance\./);
  expect(headerOf({ rule: 'goTo' })).toMatch(/"journey".*"avoidance\./);
});

test('the same bundle runs both for a scene that asks', async () => {
  const scene = sceneOf({ rule: 'goTo', x: 400, y: 300 }, { rule: 'formula', pull: 'mean(other.direction)' });
  const { routes, parser } = await filesRunBy(() => createWorld(scene).step());
  expect(routes).toEqual(expect.arrayContaining(['roadmap', 'route-guide', 'search']));
  expect(parser).toEqual(expect.arrayContaining(['jsep', 'parser']));
});

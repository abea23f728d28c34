import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import Slugger from 'github-slugger';
import * as steer from 'turnwise';
import * as spatial from 'turnwise/3d';
import * as gpu from 'turnwise/gpu';
import * as lab from 'turnwise/lab';
import * as three from 'turnwise/three';
import * as view from 'turnwise/view';
import * as worlds from 'turnwise/world';
import { expect, it } from 'vitest';
import { unpack } from '../snapshot/support.ts';
import { pages, read, root, tokensOf, worldMembers } from './manual.ts';

const schema = JSON.parse(read('scene.schema.json'));

const ofType = (page, ...types) => tokensOf(page).filter(({ type }) => types.includes(type));
const wordsIn = (text: string) =>
  [...text.matchAll(/`([^`\n]+)`/g)].flatMap(([, code]) => code.match(/[\w$-]+/g) ?? []);
const missing = (names: string[], text: string) => names.filter((name) => !wordsIn(text).includes(name));

/** The sections of a page whose headings have one of these words. */
function sections(page: string, ...words: string[]) {
  const parts = read(page).split(/^## /m);
  return parts.filter((part) => words.some((word) => part.split('\n')[0].split(/[ ,]+/).includes(word))).join('\n');
}

function anchorsOf(page: string) {
  const slugger = new Slugger();
  return ofType(page, 'heading').map(({ text }) => slugger.slug(text));
}

it.each(pages)('%s has links that lead somewhere', (page) => {
  const local = ofType(page, 'link', 'image').filter(({ href }) => !URL.canParse(href));
  const broken = local.filter(({ href }) => {
    const [path, anchor] = href.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(({ href }) => href)).toEqual([]);
});

it.each(pages)('%s names only files and scripts that exist', (page) => {
  const spans = ofType(page, 'codespan').map(({ text }) => text);
  const paths = spans.filter((text) =>
    /^(?:src|kernel|test|scripts|playground|scenes|scenes-3d|bench|slurm)\/[\w./-]*$/.test(text),
  );
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
  const { scripts } = JSON.parse(read('package.json'));
  const named = spans.flatMap((text) => /^npm run (?:-s )?([\w:-]+)/.exec(text)?.[1] ?? []);
  expect(named.filter((script) => !(script in scripts))).toEqual([]);
});

it('stays short enough to read: 22 pages and 190,000 bytes', () => {
  expect(pages.length).toBeLessThanOrEqual(22);
  expect(Buffer.byteLength(pages.map(read).join(''))).toBeLessThanOrEqual(190_000);
});

it('shows every picture that it keeps', () => {
  const shown = pages.flatMap((page) => ofType(page, 'image').map(({ href }) => posix.basename(href)));
  expect(readdirSync(join(root, 'docs/images')).filter((file) => !shown.includes(file))).toEqual([]);
});

it('lists every page in the README', () => {
  const linked = ofType('README.md', 'link').map(({ href }) => href);
  expect(pages.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

it('names every field of a scene, a species, an obstacle and a map', () => {
  const { species, circle, rect, polygon } = schema.definitions;
  const fields = (...shapes) => shapes.flatMap(({ properties }) => Object.keys(properties));
  expect(missing(fields(schema), sections('docs/scenes.md', 'Scene'))).toEqual([]);
  const parts = [species, species.properties.start, species.properties.agents.items];
  expect(missing(fields(...parts), sections('docs/scenes.md', 'Species'))).toEqual([]);
  expect(missing(fields(circle, rect, polygon), sections('docs/scenes.md', 'Obstacles'))).toEqual([]);
  const { tiles } = schema.properties;
  const ofTiles = fields(tiles, tiles.properties.legend.additionalProperties);
  expect(missing(ofTiles, sections('docs/scenes.md', 'Tiles'))).toEqual([]);
});

it('names every field that only a 3D scene has, and every one that it lacks', () => {
  const fieldsIn = (part) =>
    typeof part === 'object' && part
      ? [...Object.keys(part.properties ?? {}), ...Object.values(part).flatMap(fieldsIn)]
      : [];
  const [flat, deep] = [schema, JSON.parse(read('scene-3d.schema.json'))];
  const only = (ours, theirs) => ours.filter((name) => !theirs.includes(name));
  const topOf = ({ properties, definitions }) => Object.keys({ ...properties, ...definitions });
  const [added, lacking] = [only(fieldsIn(deep), fieldsIn(flat)), only(topOf(flat), topOf(deep))];
  expect([...added, ...lacking]).toEqual(expect.arrayContaining(['maxPitch', 'tiles', 'escort']));
  expect(missing(added, read('docs/3d.md'))).toEqual([]);
  expect(missing(lacking, sections('docs/scenes.md', 'runs'))).toEqual([]);
});

const rules = Object.entries(schema.definitions).filter(([, { properties }]) => properties?.rule);

it.each(rules)('has a section on %s that names all its options', (rule, { properties }) => {
  const section = sections('docs/rules.md', rule);
  expect(section).not.toBe('');
  const shared = ['rule', 'weight', 'of', 'range', 'fov', 'occlusion', 'memory', 'fade'];
  const own = Object.keys(properties).filter((option) => !shared.includes(option));
  expect(missing(own, section)).toEqual([]);
  expect(missing(shared, read('docs/rules.md'))).toEqual([]);
});

it('names every export, and every member of a world', () => {
  const manual = pages.map(read).join('\n');
  expect(missing(Object.keys({ ...steer, ...worlds, ...view, ...lab, ...spatial, ...three, ...gpu }), manual)).toEqual(
    [],
  );
  expect(missing(worldMembers(), read('docs/world.md'))).toEqual([]);
});

it('names every header field and column of snapshot format 1', () => {
  const { header } = unpack(readFileSync(join(root, 'test/formats/v1/town.snapshot')));
  const columns = header.species.flatMap(({ columns }) => columns.map((name) => name.split('.').at(-1)));
  const names = [...Object.keys(header), ...Object.keys(header.species[0]), ...columns];
  expect(missing(names, sections('docs/compatibility.md', 'Snapshot'))).toEqual([]);
});

// Another test holds this report to the command's own help.
it('names every command and flag', () => {
  const [main, ...helps] = read('api/command.md').split(/^## turnwise /m);
  const commands = main.match(/(?<=^ {2})(?!help)[a-z]+/gm);
  expect(missing([...commands, ...main.match(/--\w+/g)], sections('docs/experiments.md', 'command'))).toEqual([]);
  for (const command of commands) {
    const flags = helps.find((help) => help.startsWith(command)).match(/(?<=^ {2})--[\w-]+/gm);
    const described = ['docs/experiments.md', 'docs/tracks.md'].map((page) => sections(page, command)).join('\n');
    expect(missing(flags, described), command).toEqual([]);
  }
});

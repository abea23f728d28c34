// The one place where the command runs a user's code. Only the command line names it: never a scene or a link.

import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InvalidArgumentError, Option } from 'commander';
import { type CustomMeasure, checkCustom } from '../lab/custom.ts';
import { refuse } from '../scene/errors.ts';
import { isRecord } from '../scene/read.ts';
import { isCustomName } from '../scene/rules/custom.ts';
import { fileError, messageOf } from './errors.ts';

/** Which file, and the SHA-256 of its text. That is all that a worker needs to load the same one. */
export type PluginSource = { path: string; sha256: string };

export type Plugin = {
  /** Undefined if no plugin was named. */
  source?: PluginSource;
  /** As `createWorld` takes them. */
  rules: Record<string, unknown>;
  measures: Record<string, CustomMeasure>;
};

export const NO_PLUGIN: Plugin = { rules: {}, measures: {} };

/** A name must come back the same from a CSV's header, and JavaScript would put a whole number first among keys. */
const MEASURE_NAME = /^(?!\d+$)[^\s\p{C}](?:\P{C}*[^\s\p{C}])?$/u;

export function pluginOption(): Option {
  return new Option('--plugin <file>', 'a JavaScript module that exports rules, measures or both').argParser(
    (path: string, earlier?: string) => {
      if (earlier === undefined) return path;
      throw new InvalidArgumentError('Give one plugin. It may import others.');
    },
  );
}

function readSource(path: string): PluginSource {
  try {
    if (!statSync(path).isFile()) throw new Error('it is not a plain file');
    // Git may change line ends from one machine of a sweep to the next.
    const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
    return { path, sha256: createHash('sha256').update(text).digest('hex') };
  } catch (error) {
    throw fileError('read', path, error);
  }
}

function readExports(module: Record<string, unknown>): Omit<Plugin, 'source'> {
  // CommonJS puts its exports under `default`.
  const holder = [{ ...module }, module.default].filter(isRecord).find((each) => 'rules' in each || 'measures' in each);
  if (!holder) throw new Error('It must export `rules`, `measures` or both.');
  const { rules = {}, measures = {} } = holder;
  if (!isRecord(rules)) refuse('rules', rules, 'an object of functions, by name');
  for (const [name, rule] of Object.entries(rules)) {
    if (!isCustomName(name)) refuse("A rule's name", name, 'text with a colon, such as "my:hide"');
    if (typeof rule !== 'function') refuse(`The rule "${name}"`, rule, 'a function');
  }
  checkCustom('measures', measures);
  for (const name of Object.keys(measures)) {
    if (MEASURE_NAME.test(name) && name !== 'all') continue;
    refuse("A measure's name", name, 'one line with no space at either end, and neither a number nor "all"');
  }
  return { rules, measures };
}

/** Node gives the place of a thrown error only in its stack. */
function placeIn(url: string, error: unknown): string {
  const [, after] = (error instanceof Error ? (error.stack ?? '') : '').split(url);
  return /^:\d+/.exec(after ?? '')?.[0] ?? '';
}

/** The same measure, whose errors say where in the plugin they came from. */
function locating(measure: CustomMeasure, path: string, url: string): CustomMeasure {
  return (frame, space) => {
    try {
      return measure(frame, space);
    } catch (error) {
      throw new Error(`${path}${placeIn(url, error)}: ${messageOf(error)}`, { cause: error });
    }
  };
}

/** Node exits in silence once nothing is left that could settle a top-level await. */
function importModule(url: string): Promise<Record<string, unknown>> {
  return new Promise((settle, fail) => {
    const stall = (): void => fail(new Error('It never finished loading: a top-level await is waiting for nothing.'));
    process.once('beforeExit', stall);
    import(url).then(settle, fail).finally(() => process.off('beforeExit', stall));
  });
}

export async function loadPlugin(path: string | undefined): Promise<Plugin> {
  if (path === undefined) return NO_PLUGIN;
  const source = readSource(path);
  const url = pathToFileURL(resolve(path)).href;
  try {
    const { rules, measures } = readExports(await importModule(url));
    const located = Object.entries(measures).map(([name, measure]) => [name, locating(measure, path, url)]);
    return { source, rules, measures: Object.fromEntries(located) };
  } catch (error) {
    const place = placeIn(url, error);
    const advice = error instanceof SyntaxError && place === '' ? ` (node --check ${path} shows where)` : '';
    throw new Error(`--plugin ${path}${place}: ${messageOf(error)}${advice}`, { cause: error });
  }
}

import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import { refuseUnknown } from '../scene/errors.ts';
import { MAX_FILE_BYTES } from '../scene/limits.ts';
import { isRecord } from '../scene/read.ts';
import { locate } from '../text/parse.ts';
import { codeOf, fileError, messageOf, UsageError } from './errors.ts';
import { DECIMAL } from './options.ts';
import { packagePath } from './package.ts';
import { parseScene, resolve, type Scene } from './worlds.ts';

const EXTENSION = '.json';
/** The first key of a path: `[0]`, `["any name"]`, or a plain name. */
const FIRST_KEY = /^(?:\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|\['([^']*)'\]|([^.[]+))/;
/** Splits at the first `=` that is neither inside brackets nor the first character of a name. */
const ASSIGNMENT = /^((?:\["(?:[^"\\]|\\.)*"\]|\['[^']*'\]|\.=|[^=])+)=(.*)$/s;

/** A folder of the catalogue. What follows its dash starts its scenes' names, as in `3d/couzin-torus`. */
const FOLDER = /^scenes(?:-(?=\w+$)|$)/;

/** The path of each scene of the catalogue, by name. */
function catalogue(): Map<string, string> {
  const paths = new Map<string, string>();
  const folders = readdirSync(packagePath('')).filter((name) => FOLDER.test(name));
  for (const folder of folders.sort()) {
    const files = readdirSync(packagePath(folder)).filter((file) => file.endsWith(EXTENSION));
    for (const name of files.map((file) => posix.basename(file, EXTENSION)).sort())
      paths.set(posix.join(folder.replace(FOLDER, ''), name), packagePath(`${folder}/${name}${EXTENSION}`));
  }
  return paths;
}

function catalogueNames(): string[] {
  return [...catalogue().keys()];
}

/** A file wins over a catalogue scene of the same name; a folder does not. */
function cataloguePath(fileOrName: string): string | undefined {
  const path = catalogue().get(fileOrName);
  return path && !statSync(fileOrName, { throwIfNoEntry: false })?.isFile() ? path : undefined;
}

export function isCatalogueName(fileOrName: string): boolean {
  return cataloguePath(fileOrName) !== undefined;
}

/** At most `most` bytes. A pipe has no size to ask for, and may have no end. */
function readStart(path: string, most: number): Uint8Array {
  const bytes = new Uint8Array(most);
  const file = openSync(path, 'r');
  try {
    let size = 0;
    while (size < most) {
      const read = readSync(file, bytes, size, most - size, null);
      if (read === 0) break;
      size += read;
    }
    return bytes.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

function readScene(fileOrName: string): Uint8Array {
  const path = cataloguePath(fileOrName) ?? fileOrName;
  try {
    return readStart(path, MAX_FILE_BYTES + 1);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw fileError('read', path, error);
    throw new Error(`There is no file or scene called "${fileOrName}". The scenes are ${catalogueNames().join(', ')}.`);
  }
}

/** Reads and checks a scene file, or a scene of the catalogue. */
export function loadScene(fileOrName: string): Scene {
  return parseScene(readScene(fileOrName), fileOrName);
}

/** The first key of `path`, and what follows it. The longest key that `holder` has wins, so a name may hold dots. */
function splitPath(holder: unknown, path: string): [key: string, rest: string] {
  const [known] = (isRecord(holder) ? Object.keys(holder) : [])
    .filter((key) => key !== '' && path.startsWith(key) && /^(?:$|[.[])/.test(path.slice(key.length)))
    .sort((a, b) => b.length - a.length);
  if (known !== undefined) return [known, path.slice(known.length)];
  const match = FIRST_KEY.exec(path);
  if (!match) throw new Error('A path looks like species.bird.steer[0].weight.');
  const [whole, index, doubleQuoted, singleQuoted, plain] = match;
  return [index ?? singleQuoted ?? plain ?? JSON.parse(doubleQuoted), path.slice(whole.length)];
}

/** Otherwise a slip in a name would add a trait or a param that nothing reads, and change nothing. */
function checkIsUsed(scene: Scene, what: string, names: unknown, path: string): void {
  if (!isRecord(names) || path === '') return;
  const [name] = splitPath(names, path.replace(/^\./, ''));
  const words = JSON.stringify(scene, (_, value) => (typeof value === 'string' ? value.replace(/\s/g, ' ') : value));
  if (!words.split(/[^\p{L}\w$]+/u).includes(name)) refuseUnknown(what, name, Object.keys(names));
}

function withValue(scene: Scene, holder: unknown, where: string, path: string, value: unknown): unknown {
  if (path === '') return value;
  const [key, rest] = splitPath(holder, path.replace(/^\./, ''));
  const here = where + path.slice(0, path.length - rest.length);
  if (Array.isArray(holder)) {
    const index = /^\d+$/.test(key) ? Number(key) : Infinity;
    if (index > (rest === '' ? holder.length : holder.length - 1)) {
      throw new Error(`There is no ${here}: ${where} is a list of ${holder.length}, numbered from 0.`);
    }
    const copy = [...holder];
    copy[index] = withValue(scene, holder[index], here, rest, value);
    return copy;
  }
  if (holder !== undefined && !isRecord(holder))
    throw new Error(`${where} is ${JSON.stringify(holder)}: it has no fields.`);
  const fields = holder ?? {};
  const isKnown = Object.hasOwn(fields, key);
  // Otherwise a slip in a name would make a new, empty species and change nothing.
  if (where === 'species' && !isKnown && rest !== '') refuseUnknown('species', key, Object.keys(fields));
  const inner = isKnown ? fields[key] : /^\[\d/.test(rest) ? [] : undefined;
  if (key === 'traits') checkIsUsed(scene, 'trait', inner ?? {}, rest);
  if (key === 'params' && fields.rule === 'formula') checkIsUsed(scene, 'param', inner ?? {}, rest);
  return { ...fields, [key]: withValue(scene, inner, here, rest, value) };
}

/** A copy of `scene` with `value` at `path`, such as `species.bird.steer[0].weight`. The result is not checked. */
export function setPath(scene: Scene, path: string, value: unknown): Scene {
  return withValue(scene, scene, '', path, value) as Scene;
}

/** A value as typed after `=`: JSON if it is JSON, and otherwise text, such as `270deg`. */
function parseValue(text: string): unknown {
  const trimmed = text.trim();
  if (DECIMAL.test(trimmed)) return Number(trimmed);
  const errors: ParseError[] = [];
  const value = parse(trimmed, errors, { allowTrailingComma: true });
  return errors.length === 0 ? value : trimmed;
}

/** Splits `path=value`. */
function splitAssignment(assignment: string): [path: string, value: string] {
  const match = ASSIGNMENT.exec(assignment);
  if (!match) throw new UsageError(`--set ${assignment}: Write it as path=value, such as species.bird.speed=80.`);
  return [match[1].trim(), match[2]];
}

function faultOf(scene: Scene): string | undefined {
  try {
    resolve(scene);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** A checked copy of `scene` with each `path=value` applied. Only the end result has to be a valid scene. */
export function applySets(scene: Scene, sets: readonly string[]): Scene {
  const stages: Scene[] = [];
  for (const set of sets) {
    const [path, value] = splitAssignment(set);
    try {
      stages.push(setPath(stages.at(-1) ?? scene, path, parseValue(value)));
    } catch (error) {
      throw new Error(`--set ${set}: ${messageOf(error)}`);
    }
  }
  const result = stages.at(-1);
  const fault = result && faultOf(result);
  if (fault) throw new Error(`--set ${sets[stages.findLastIndex((stage) => faultOf(stage) !== fault) + 1]}: ${fault}`);
  return result ?? scene;
}

/** Opens a scene file, or a scene of the catalogue, with `--set` and `--seed` applied. */
export async function startScene<Running>(
  fileOrName: string,
  sets: readonly string[],
  seed: number | undefined,
  open: (scene: Scene) => Promise<Running>,
): Promise<Running> {
  const bytes = readScene(fileOrName);
  const scene = applySets(parseScene(bytes, fileOrName), sets);
  try {
    return await open(seed === undefined ? scene : { ...scene, seed });
  } catch (error) {
    // After a --set, the value at fault may not be the one in the file.
    throw sets.length > 0 ? error : locate(error as Error, bytes, fileOrName);
  }
}

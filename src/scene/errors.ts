import { nearName } from '../steer/check.ts';
import { MAX_NAME_LENGTH } from './limits.ts';

/** Keys and indexes from a scene's root. */
export type Path = readonly (string | number)[];

const MAX_SHOWN_CHARACTERS = 60;
const MAX_SHOWN_ENTRIES = 4;
const MAX_LISTED_NAMES = 20;
const PATH_STEP = /\[(\d+|"(?:[^"\\]|\\.)*")\]|[^.[]+/gs;

function shorten(text: string): string {
  return text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}…` : text;
}

function list(entries: readonly string[], most: number): string {
  return entries.length > most ? `${entries.slice(0, most).join(', ')}, …` : entries.join(', ');
}

/** A value as a message quotes it. It opens one level only, so cyclic and huge values are safe. */
export function show(value: unknown, nested = false): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) {
    if (nested) return '[…]';
    const items = Array.from(value.slice(0, MAX_SHOWN_ENTRIES + 1), (item) => show(item, true));
    return `[${list(items, MAX_SHOWN_ENTRIES)}]`;
  }
  if (nested) return '{…}';
  const kind = Object.prototype.toString.call(value);
  if (kind !== '[object Object]') return kind;
  const maker: unknown = Object.getPrototypeOf(value)?.constructor?.name;
  if (typeof maker === 'string' && maker !== 'Object') return `an instance of ${shorten(maker) || 'a class'}`;
  const fields = Object.entries(value).map(([key, item]) => `${shorten(key)}: ${show(item, true)}`);
  return fields.length === 0 ? '{}' : `{ ${list(fields, MAX_SHOWN_ENTRIES)} }`;
}

/** The keys and indexes of a path as `pathTo` writes it. */
function keysOf(path: string): Path {
  return Array.from(path.matchAll(PATH_STEP), ([name, bracketed]) => (bracketed ? JSON.parse(bracketed) : name));
}

/** An error that carries the place of its field, as keys and indexes from the scene's root. */
export function errorAt(path: string, message: string): Error {
  return Object.assign(new Error(message), { path: keysOf(path) });
}

const keyErrors = new WeakSet<Error>();

/** `errorAt`, where the fault is the last key of `path` and not its value. */
export function keyErrorAt(path: string, message: string): Error {
  const error = errorAt(path, message);
  keyErrors.add(error);
  return error;
}

export function isAboutKey(error: Error): boolean {
  return keyErrors.has(error);
}

export function mustBe(field: string, value: unknown, allowed: string): string {
  return `${field} must be ${allowed}; got ${show(value)}.`;
}

export function unknownName(what: string, name: unknown, known: readonly string[], where?: string): string {
  const problem = `Unknown ${what} ${show(name)}${where ? ` at ${where}` : ''}.`;
  if (known.length === 0) return `${problem} There are none.`;
  const near = typeof name === 'string' && nearName(name.slice(0, MAX_NAME_LENGTH), known);
  const hint = near ? ` Did you mean ${show(near)}?` : '';
  const names = known.map((candidate) => show(candidate));
  return `${problem}${hint} Allowed: ${list(names, MAX_LISTED_NAMES)}.`;
}

/** Throws "`field` must be `allowed`; got `value`." Write `allowed` as a noun phrase: "a number from 0 to 1". */
export function refuse(field: string, value: unknown, allowed: string): never {
  throw new Error(mustBe(field, value, allowed));
}

/** `refuse`, for the field of a scene at `path`. */
export function refuseAt(path: string, value: unknown, allowed: string): never {
  throw errorAt(path, mustBe(path || 'The scene', value, allowed));
}

/** Throws for a name that is not among `known`. `what` is its kind, such as "species"; `where` is its path, if any. */
export function refuseUnknown(what: string, name: unknown, known: readonly string[], where?: string): never {
  throw new Error(unknownName(what, name, known, where));
}

/** `refuseUnknown`, for the value of a scene at `path`. */
export function refuseUnknownAt(what: string, name: unknown, known: readonly string[], path: string): never {
  throw errorAt(path, unknownName(what, name, known, path));
}

import * as v from 'valibot';
import { errorAt, keyErrorAt, mustBe, refuseAt, unknownName } from './errors.ts';
import type { Lacks } from './lacks.ts';
import { MAX_NAME_LENGTH } from './limits.ts';

export const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/**
 * True for plain data of named fields, from any realm. False for null, a list, and an instance of a class: an agent
 * or a world has no fields of its own, and would pass for an object that leaves them all out.
 */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (Object.prototype.toString.call(value) !== '[object Object]') return false;
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The path of `key` inside `parent`, as JavaScript would write it. The scene's own path is empty. */
export function pathTo(parent: string, key: string): string {
  if (!IDENTIFIER.test(key)) return `${parent}[${JSON.stringify(key)}]`;
  return parent === '' ? key : `${parent}.${key}`;
}

/** The path of one name in the `of` of the rule at `path`, which is a list or a single name. */
export function pathInCrowd(of: string | readonly string[], index: number, path: string): string {
  return typeof of === 'string' ? `${path}.of` : `${path}.of[${index}]`;
}

export function longName(name: string, path: string): string {
  return mustBe(
    `A name in ${path || 'the scene'}`,
    name,
    `at most ${MAX_NAME_LENGTH} characters long, not ${name.length}`,
  );
}

/** Checks a name in the object at `path`, before it becomes part of a path that messages quote in full. */
export function checkName(name: string, path: string): string {
  if (name.length > MAX_NAME_LENGTH) throw errorAt(path, longName(name, path));
  return name;
}

/** Checks the value at `path`, and returns it as its schema gives it. */
export function readValue<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown, path: string): Output {
  const result = v.safeParse(schema, input, { abortEarly: true });
  return result.success ? result.output : refuseAt(path, input, result.issues[0].message);
}

/**
 * Checks one object against a table of fields and returns a copy with its defaults; a field that is `undefined`
 * counts as left out. Keys are checked here, one level at a time, because valibot passes over names such as
 * "constructor" and would follow a cycle for ever.
 */
export function readFields<Fields extends v.ObjectEntries>(
  fields: Fields,
  input: unknown,
  path: string,
  lacks: Lacks = {},
): v.InferOutput<v.ObjectSchema<Fields, undefined>> {
  if (!isRecord(input)) refuseAt(path, input, 'an object of plain data');
  for (const key of Object.keys(input)) {
    if (Object.hasOwn(fields, key)) continue;
    const where = pathTo(path, checkName(key, path));
    if (Object.hasOwn(lacks, key)) throw keyErrorAt(where, `The field ${where} is ${lacks[key]}`);
    throw keyErrorAt(where, unknownName('field', key, Object.keys(fields), where));
  }
  const output: Record<string, unknown> = {};
  for (const [key, schema] of Object.entries(fields)) {
    const result = v.safeParse(schema, input[key], { abortEarly: true });
    if (!result.success) refuseAt(pathTo(path, key), input[key], result.issues[0].message);
    if (result.output !== undefined) output[key] = result.output;
  }
  return output as v.InferOutput<v.ObjectSchema<Fields, undefined>>;
}

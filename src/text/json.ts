// Reads JSON with comments straight into values. A syntax tree would take several times the memory.
import { type JSONPath, type ParseError, visit } from 'jsonc-parser';
import { MAX_FILE_DEPTH, MAX_NAME_LENGTH } from '../scene/limits.ts';
import { longName, pathTo } from '../scene/read.ts';

export type Path = readonly (string | number)[];

/** A fault at a place in the text. */
export interface Fault {
  offset: number;
  message: string;
}

/** The first thing that is wrong, or else the value. */
export type Reading = { syntax: ParseError } | { fault: Fault } | { value: unknown };

const OPTIONS = { allowTrailingComma: true };
const UNDECODED = '\uFFFD';

export function position(text: string, offset: number): { line: number; column: number } {
  let [line, start] = [1, 0];
  for (let at = 0; at < offset; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) {
      line++;
      start = at + 1;
    }
  }
  return { line, column: offset - start + 1 };
}

export function fieldName(path: Path): string {
  return path.reduce<string>((name, key) => (typeof key === 'number' ? `${name}[${key}]` : pathTo(name, key)), '');
}

/** Where a field is first written; for one that is left out, where the nearest thing that holds it is. */
export function offsetOf(text: string, path: Path): number {
  const found = { depth: -1, offset: 0 };
  /** Returns whether `here` is on the way, and so worth going into. */
  function meet(here: JSONPath, offset: number): boolean {
    const isOnTheWay = here.every((key, index) => key === path[index]);
    if (isOnTheWay && here.length > found.depth) Object.assign(found, { depth: here.length, offset });
    return isOnTheWay;
  }
  const onBegin = (offset: number, ...rest: [number, number, number, () => JSONPath]): boolean =>
    meet(rest[3](), offset);
  visit(
    text,
    {
      onObjectBegin: onBegin,
      onArrayBegin: onBegin,
      onObjectProperty: (key, offset, _length, _line, _column, pathOf) => meet([...pathOf(), key], offset),
      onLiteralValue: (_value, offset, _length, _line, _column, pathOf) => meet(pathOf(), offset),
    },
    OPTIONS,
  );
  return found.offset;
}

/** Ends the reading at once, from inside the parser. */
class Stop {
  readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }
}

/** Also finds what a plain reading would lose without a word: a key given twice, and bytes that were not text. */
export function readJson(text: string): Reading {
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = '';
  /** Held back, since a bracket that is missing further on can be its cause. */
  let loss: (() => Fault) | undefined;

  function put(value: unknown): void {
    const holder = open[open.length - 1];
    if (Array.isArray(holder)) holder.push(value);
    // An assignment would lose this one.
    else if (key === '__proto__')
      Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
    else holder[key] = value;
  }
  function begin(holder: (typeof open)[number], offset: number): void {
    if (open.length > MAX_FILE_DEPTH) {
      throw new Stop({ fault: { offset, message: `Brackets can be nested at most ${MAX_FILE_DEPTH} deep.` } });
    }
    put(holder);
    open.push(holder);
  }
  function checkDecoded(value: unknown, offset: number, length: number, pathOf: () => Path): void {
    if (loss || typeof value !== 'string' || !text.slice(offset, offset + length).includes(UNDECODED)) return;
    const message = `The text at ${fieldName(pathOf())} is not UTF-8 or UTF-16. Save the file as UTF-8.`;
    loss = (): Fault => ({ offset, message });
  }
  function twice(path: Path, offset: number): Fault {
    const { line } = position(text, offsetOf(text, path));
    return { offset, message: `${fieldName(path)} is given twice, here and on line ${line}. Keep one.` };
  }

  try {
    visit(
      text,
      {
        onObjectBegin: (offset) => begin({}, offset),
        onArrayBegin: (offset) => begin([], offset),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty(name, offset, length, _line, _column, pathOf): void {
          if (name.length > MAX_NAME_LENGTH) {
            throw new Stop({ fault: { offset, message: longName(name, fieldName(pathOf())) } });
          }
          key = name;
          checkDecoded(name, offset, length, () => [...pathOf(), name]);
          if (!loss && Object.hasOwn(open[open.length - 1], name))
            loss = twice.bind(undefined, [...pathOf(), name], offset);
        },
        onLiteralValue(value, offset, length, _line, _column, pathOf): void {
          checkDecoded(value, offset, length, pathOf);
          put(value);
        },
        onError(error, offset, length): never {
          throw new Stop({ syntax: { error, offset, length } });
        },
      },
      OPTIONS,
    );
  } catch (error) {
    if (error instanceof Stop) return error.reading;
    throw error;
  }
  return loss ? { fault: loss() } : { value: top[0] };
}

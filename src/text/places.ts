// Finds where the parts of a scene are written in its text.
import type { Path } from '../scene/errors.ts';
import { JSONC_OPTIONS, visit } from './jsonc.ts';

/** A place in the text, counted from 0. */
export type Place = { line: number; column: number };

export const START: Place = { line: 0, column: 0 };

interface Trail {
  /** The value at the path or, if it is left out, the nearest one that holds it. */
  value: Place;
  /** The keys of the object at the path, in the order written, each where it first stands. */
  keys: Map<string, Place>;
}

function follow(text: string, path: Path): Trail {
  const trail: Trail = { value: START, keys: new Map() };
  /** Returns whether the value is on the way, and so worth going into. */
  function onValue(_offset: number, _length: number, line: number, column: number, pathOf: () => Path): boolean {
    const isOnTheWay = pathOf().every((key, index) => key === path[index]);
    if (isOnTheWay) trail.value = { line, column };
    return isOnTheWay;
  }
  visit(
    text,
    {
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onLiteralValue: (_value, ...token) => onValue(...token),
      onObjectProperty(key, _offset, _length, line, column, pathOf): void {
        if (pathOf().length === path.length && !trail.keys.has(key)) trail.keys.set(key, { line, column });
      },
      // Without these two, the parser never resumes after the first value that it is told to pass over.
      onObjectEnd: () => undefined,
      onArrayEnd: () => undefined,
    },
    JSONC_OPTIONS,
  );
  return trail;
}

/** Where a value starts; for one that is left out, where the nearest thing that holds it does. */
export function placeOfValue(text: string, path: Path): Place {
  return follow(text, path).value;
}

/** The keys of the object at `path`, in the order written. */
export function placesOfKeys(text: string, path: Path): Map<string, Place> {
  return follow(text, path).keys;
}

/** Where the last key of `path` is first written. */
export function placeOfKey(text: string, path: Path): Place {
  const { value, keys } = follow(text, path.slice(0, -1));
  return keys.get(String(path.at(-1))) ?? value;
}

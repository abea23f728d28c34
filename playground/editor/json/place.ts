import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Path } from '../data.ts';

/** From 1. */
export type Place = { line: number; column: number };

/** Where a field's value is in a scene's text, or else the nearest thing that holds it. Undefined if there is no scene. */
export function placeOf(text: string, path: Path): Place | undefined {
  const root = parseTree(text);
  if (root?.type !== 'object') return undefined;
  const holders = path.map((_, index) => findNodeAtLocation(root, path.slice(0, index + 1)));
  const lines = text.slice(0, (holders.findLast(Boolean) ?? root).offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

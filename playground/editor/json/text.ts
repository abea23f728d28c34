// A scene as text: written afresh, or patched so that a person's comments and layout survive.
import { applyEdits, modify } from 'jsonc-parser';
import { parseScene } from 'turnwise/world';
import { prettyJson } from '../../share/print.ts';
import { getIn, isData, type Path } from '../data.ts';

/** Characters. About what the panel shows without scrolling sideways. */
const LINE_WIDTH = 39;
/** Each patch reads the whole text again. */
const MOST_PATCHES = 50;
const LAYOUT = { formattingOptions: { insertSpaces: true, tabSize: 2 } };

export const format = (value: unknown): string => prettyJson(value, LINE_WIDTH).trimEnd();

/** The places where two values differ. A list that only grew, or lost one item, differs in those items alone. */
function differences(before: unknown, after: unknown, path: Path): { path: Path; value: unknown }[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const inside = (key: string | number): ReturnType<typeof differences> =>
    differences(getIn(before, [key]), getIn(after, [key]), [...path, key]);
  if (isData(before) && isData(after)) return Object.keys({ ...before, ...after }).flatMap(inside);
  if (Array.isArray(before) && Array.isArray(after)) {
    if (after.length >= before.length) return [...after.keys()].flatMap(inside);
    const gone = before.findIndex((item, index) => JSON.stringify(item) !== JSON.stringify(after[index]));
    if (after.length === before.length - 1) {
      return [{ path: [...path, gone], value: undefined }, ...differences(before.toSpliced(gone, 1), after, path)];
    }
  }
  return [{ path, value: after }];
}

/** `text`, which reads as `before`, changed as little as will make it read as `after`; or nothing if that fails. */
export function patch(text: string, before: unknown, after: unknown): string | undefined {
  const changes = differences(before, after, []);
  if (changes.length > MOST_PATCHES) return undefined;
  try {
    const patched = changes.reduce((sofar, { path, value }) => {
      const inPlace = typeof value !== 'object' && getIn(before, path) !== undefined;
      return applyEdits(sofar, modify(sofar, [...path], value, inPlace ? {} : LAYOUT));
    }, text);
    // The order of the species is part of a scene, so a patch that reorders them will not do.
    return JSON.stringify(parseScene(patched)) === JSON.stringify(after) ? patched : undefined;
  } catch {
    return undefined;
  }
}

import { refuse } from '../scene/errors.ts';
import { resolveScene, type Scene } from '../scene/index.ts';
import { MAX_FILE_BYTES } from '../scene/limits.ts';
import { decode } from './decode.ts';
import { type Path, type Place, placeOf, readJson } from './json.ts';

const START: Place = { line: 0, column: 0 };

/**
 * Reads and checks a scene file: JSON in UTF-8 or UTF-16, with comments and trailing commas allowed.
 * An error's message starts `name:line:column:`.
 */
export function parseScene(source: string | Uint8Array | ArrayBuffer, name = 'scene'): Scene {
  if (typeof source !== 'string' && !(source instanceof Uint8Array) && !(source instanceof ArrayBuffer)) {
    refuse('source', source, 'text, a Uint8Array or an ArrayBuffer');
  }
  if (typeof name !== 'string') refuse('name', name, 'text');
  function fail({ line, column }: Place, message: string): never {
    throw new Error(`${name}:${line + 1}:${column + 1}: ${message}`);
  }

  const [size, unit] = typeof source === 'string' ? [source.length, 'characters'] : [source.byteLength, 'bytes'];
  if (size > MAX_FILE_BYTES) fail(START, `A scene file can have at most ${MAX_FILE_BYTES} ${unit}; this one has more.`);
  // A buffer that has been handed to another thread has no size, and cannot be read.
  const text = size === 0 ? '' : decode(source);
  if (text.trim() === '') fail(START, 'The file is empty. The smallest scene is {}.');
  if (text.startsWith('TURNWISE')) fail(START, 'This is a snapshot, not a scene: restoreWorld opens it.');
  if (text.includes('\0')) fail(START, 'This is not UTF-8 or UTF-16 text. Save the scene as UTF-8.');
  const scene = readJson(text, fail);
  try {
    resolveScene(scene);
  } catch (error) {
    const { path = [], message } = error as Error & { path?: Path };
    fail(placeOf(text, path), message);
  }
  return scene as Scene;
}

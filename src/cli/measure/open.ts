// Opens a file of tracks, with what its flags and its metadata say of it.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Periods } from '../../lab/columns.ts';
import type { TrackFrame, Tracks } from '../../lab/index.ts';
import { readTracksFor } from '../../lab/tracks/index.ts';
import { type Caller, MOST, tooMany } from '../../lab/tracks/samples.ts';
import { positive } from '../../steer/check.ts';
import { codeOf, fileError } from '../errors.ts';
import { readMetadata } from '../metadata.ts';
import { extensionOf, namesIn } from '../options.ts';
import type { Settings } from './flags.ts';

const CHUNK_BYTES = 1 << 16;
const LINE_FEED = 0x0a;
/** Room for a header, comments and the like. */
const SPARE_LINES = 1000;
/** The shortest row is like "1,1,0,0\n". */
const LEAST_ROW_BYTES = 8;

const COMMAND: Caller = { optionName: (option) => `--${option}`, namesIn };

/** Gives the frames from `--from` to `--to`. */
export interface TrackFile extends Tracks {
  readonly path: string;
  readonly wrap: Periods;
}

export function* chunksOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const bytes = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = readSync(file, bytes);
      if (size === 0) return;
      yield bytes.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}

/** Counting lines is far quicker than reading them, so a table that is too long is refused at once. */
function checkLength(path: string): void {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size < LEAST_ROW_BYTES * MOST.rows || extensionOf(path) === '.npy') return;
  let lines = 0;
  for (const chunk of chunksOf(path)) {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) lines++;
    if (lines > MOST.rows + SPARE_LINES) throw tooMany(path, 'rows');
  }
}

/** A recording's own rate wins over `--fps`, as times in a file do. */
function readFile(path: string, { from: _from, to: _to, ...options }: Settings): { tracks: Tracks; wrap: Periods } {
  checkLength(path);
  const recording = readMetadata(path)?.recording;
  if (!recording)
    return { tracks: readTracksFor(COMMAND, chunksOf(path), { ...options, name: path }), wrap: options.wrap };
  const { dt, wrap: box, species: speciesCounts, measured } = recording;
  const sizes = { dt, ...box };
  for (const [field, size] of Object.entries(sizes)) positive(`In the metadata of ${path}, ${field}`, size);
  const { scale = 1 } = options;
  const wrap =
    options.wrap ??
    (box && { width: scale * box.width, height: scale * box.height, depth: box.depth && scale * box.depth });
  const moving = Object.keys(speciesCounts ?? {}).filter(
    (name) => speciesCounts[name] > 0 && measured?.includes?.(name),
  );
  // A table names its species itself, and shows which of them move.
  const species = options.species ?? (extensionOf(path) === '.npy' && moving.length > 0 ? moving : undefined);
  const completed = { ...options, name: path, fps: 1 / dt, wrap, species };
  return { tracks: readTracksFor({ ...COMMAND, speciesCounts }, chunksOf(path), completed), wrap };
}

export function note(path: string, text: string): void {
  process.stderr.write(`note: ${path}: ${text}\n`);
}

export function openTracks(path: string, settings: Settings): TrackFile {
  const { from = -Infinity, to = Infinity } = settings;
  let opened: ReturnType<typeof readFile>;
  try {
    opened = readFile(path, settings);
  } catch (error) {
    throw codeOf(error) ? fileError('read', path, error) : error;
  }
  const { tracks, wrap } = opened;
  for (const text of tracks.notes) note(path, text);

  function* chosenFrames(): Generator<TrackFrame> {
    let [first, last] = [Infinity, -Infinity];
    let hasAny = false;
    for (const frame of tracks) {
      if (frame.time > to && hasAny) return;
      if (frame.count > 0) [first, last] = [Math.min(first, frame.time), frame.time];
      if (frame.time < from || frame.time > to) continue;
      hasAny ||= frame.count > 0;
      if (hasAny) yield frame;
    }
    if (hasAny) return;
    if (first <= last)
      throw new Error(`${path} has nobody between --from and --to. Its times are ${first} to ${last}.`);
    const need = 'Nobody has a position in three frames running, or a heading or a velocity in the file.';
    const advice =
      'Check that --columns names the id and the frame, and that the rows of a frame share its number or time.';
    throw new Error(`${path} has nothing to measure. ${need} ${advice}`);
  }
  return { ...tracks, path, wrap, [Symbol.iterator]: chosenFrames };
}

// `render`, for a file of tracks. A frame of the file stands for a step of a scene.
import { statSync } from 'node:fs';
import type { TrackFrame } from '../../../lab/index.ts';
import { decode } from '../../../text/decode.ts';
import { settingsOf, type TrackFlags } from '../../measure/flags.ts';
import { chunksOf, note, openTracks, type TrackFile } from '../../measure/open.ts';
import { extensionOf } from '../../options.ts';
import { writeAtomically } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { FILM_TRAIL_FRAMES, MAX_TRAIL_POINTS, writeFilm, writeStill } from '../file.ts';
import { paletteOf } from '../palette.ts';
import { THREE_QUARTERS, type Viewpoint } from '../spatial/view.ts';
import { type TrackArt, trackArt } from './draw.ts';

export const TRACK_FORMATS = ['.csv', '.tsv', '.txt', '.dat', '.npy'];
/** How a scene starts, with or without a comment. */
const SCENE_START = /^\s*(?:\{|\/\*|\/\/[^{]*\{)/;
/** A frame's own arrays cost about as much memory as this many points do. */
const POINTS_A_FRAME = 40;

export interface TrackRenderOptions extends TrackFlags {
  out: string;
  size: number;
  steps?: number;
  every?: number;
  trail?: number;
  view?: Viewpoint;
}

/** A scene may be in a file of any name. */
export function holdsTracks(path: string): boolean {
  if (!TRACK_FORMATS.includes(extensionOf(path))) return false;
  try {
    // What is read from a pipe cannot be read again.
    if (!statSync(path).isFile()) return true;
    const [start = ''] = chunksOf(path);
    return !SCENE_START.test(decode(start));
  } catch {
    // Reading it as tracks gives the cause.
    return true;
  }
}

function* everyNth(file: TrackFile, steps: number, every: number): Generator<TrackFrame> {
  let step = 0;
  for (const frame of file) {
    if (step > steps) return;
    // An empty frame breaks the trails, so none is passed over.
    if (step++ % every === 0 || frame.count === 0) yield frame;
  }
}

function* between(frames: Iterable<TrackFrame>, start: number, end: number): Generator<TrackFrame> {
  let index = 0;
  for (const frame of frames) {
    if (index >= end) return;
    if (index++ >= start) yield frame;
  }
}

/** Each drawing has the latest frames: `kept` at most. */
async function* film(
  frames: Iterable<TrackFrame>,
  total: number,
  kept: number,
  art: TrackArt,
): AsyncGenerator<Iterable<string>> {
  const progress = startProgress(total, 'frames');
  const latest: TrackFrame[] = [];
  let done = 0;
  try {
    for (const frame of frames) {
      if (latest.push(frame) > kept) latest.shift();
      yield art.draw(latest);
      progress.update(++done);
    }
  } finally {
    progress.stop();
  }
}

export async function renderTracks(path: string, options: TrackRenderOptions): Promise<void> {
  const { out, size, steps = Infinity, every = 1, trail, view } = options;
  const format = extensionOf(out);
  const file = openTracks(path, settingsOf(options, 1)[0]);
  if (view && file.dimensions === 2) throw new Error(`--view is for 3D tracks, and those of ${path} are 2D.`);
  const frames = (): Iterable<TrackFrame> => everyNth(file, steps, every);
  const counts = Array.from(frames(), ({ count }) => count);
  const total = counts.findLastIndex(Boolean) + 1;
  const fullest = counts.reduce((most, count) => Math.max(most, count));
  const wanted = trail === undefined ? (format === '.gif' ? FILM_TRAIL_FRAMES : Infinity) : Math.ceil(trail / every);
  const room = Math.floor(MAX_TRAIL_POINTS / (fullest + POINTS_A_FRAME));
  if (room < Math.min(wanted, total - 1)) {
    note(path, `Trails reach back only ${room * every} frames. For more, raise --every.`);
  }
  const kept = 1 + Math.min(wanted, room);
  const still = format === '.gif' ? undefined : [...between(frames(), total - kept, total)];
  const art = trackArt(file, still ?? frames(), size, view ?? THREE_QUARTERS);
  await writeAtomically(out, (write) => {
    const canvas = { picture: art.picture, palette: paletteOf(art.inks, []), write };
    if (still) return writeStill(canvas, format, art.draw(still));
    return writeFilm(canvas, film(between(frames(), 0, total), total, kept, art));
  });
}

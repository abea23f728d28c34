import { stripVTControlCharacters } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { startProgress } from '../../src/cli/progress.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** What a sweep that resumes at 50 of 100 runs writes, if it does 10 more in a minute and then stops. */
function written(stream, term = 'xterm') {
  let text = '';
  vi.useFakeTimers();
  vi.stubEnv('TERM', term);
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({ ...stream, write: (more) => (text += more) });
  const progress = startProgress(100, 'runs', 50);
  vi.setSystemTime(Date.now() + 60_000);
  progress.update(60);
  progress.stop();
  return text;
}

test('the time left goes by the work done since resuming, and the bar is rubbed out at the end', () => {
  const text = written({ isTTY: true, columns: 80 });
  expect(stripVTControlCharacters(text)).toContain('60/100 runs, 4 min left');
  expect(text.endsWith('\x1b[2K')).toBe(true);
});

test('a log and a dumb terminal get plain lines', () => {
  expect(written({ isTTY: false })).toBe('60/100 runs, 4 min left\n');
  expect(written({ isTTY: true }, 'dumb')).toBe('60/100 runs, 4 min left\n');
});

test.each([
  [4, 0, 0],
  [12, 3, 3],
  [86_400, 50, 120],
])('the log of %i seconds of work has from %i to %i lines', (seconds, least, most) => {
  const lines = [];
  vi.useFakeTimers();
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({ write: (line) => lines.push(line) });
  const progress = startProgress(seconds, 'steps');
  for (let done = 1; done <= seconds; done++) {
    vi.setSystemTime(Date.now() + 1000);
    progress.update(done);
  }
  expect(lines.length).toBeGreaterThanOrEqual(least);
  expect(lines.length).toBeLessThanOrEqual(most);
  expect(lines.at(-1)).toBe(most ? `${seconds}/${seconds} steps\n` : undefined);
});

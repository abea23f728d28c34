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

test('a pipe and a dumb terminal get nothing', () => {
  expect(written({ isTTY: false })).toBe('');
  expect(written({ isTTY: true }, 'dumb')).toBe('');
});

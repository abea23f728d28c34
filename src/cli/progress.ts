import cliProgress, { type GenericFormatter, SingleBar } from 'cli-progress';

const { Format, Presets } = cliProgress;
const BAR_WIDTH = 24;
/** Milliseconds between the lines of a log, at the least. A shorter command writes none. */
const LOG_PERIOD = 5000;
/** Lines are also this share of the time so far apart, so a day's log has about a hundred. */
const LOG_SHARE = 0.1;

export type Progress = { update(done: number): void; stop(): void };

/** Says how far the work is, and how long the rest will take. */
type Describe = (done: number) => string;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function startBar(total: number, first: number, describe: Describe): Progress {
  const format: GenericFormatter = (options, { progress, value }) =>
    `${Format.BarFormat(progress, options)} ${describe(value)}`;
  // Without `linewrap` it turns the terminal's wrapping off, and Ctrl+C would leave it so.
  const bar = new SingleBar(
    { format, barsize: BAR_WIDTH, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, first);
  return bar;
}

/** The library's own lines come from a timer, which never fires while a run keeps the thread busy. */
function startLog(total: number, describe: Describe): Progress {
  const start = Date.now();
  let due = start + LOG_PERIOD;
  let hasWritten = false;
  return {
    update(done): void {
      const now = Date.now();
      if (done === total ? !hasWritten : now < due) return;
      process.stderr.write(`${describe(done)}\n`);
      hasWritten = true;
      due = now + Math.max(LOG_PERIOD, LOG_SHARE * (now - start));
    },
    stop(): void {},
  };
}

/** Progress on stderr: a bar in a terminal, which `stop` rubs out, and plain lines anywhere else. */
export function startProgress(total: number, label: string, first = 0): Progress {
  const start = Date.now();
  // The library's own estimate looks at the last ten updates, which may all fall in one millisecond.
  const describe: Describe = (done) => {
    const secondsLeft = (((Date.now() - start) / 1000) * (total - done)) / (done - first);
    return `${done}/${total} ${label}${done > first && done < total ? `, ${duration(secondsLeft)} left` : ''}`;
  };
  const isTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  return isTerminal ? startBar(total, first, describe) : startLog(total, describe);
}

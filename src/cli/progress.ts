import cliProgress, { type GenericFormatter, SingleBar } from 'cli-progress';

const { Format, Presets } = cliProgress;
const BAR_WIDTH = 24;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A progress bar on stderr, which `stop` rubs out. It writes nothing unless that is a terminal. */
export function startProgress(total: number, label: string, done = 0): SingleBar {
  // The library's own estimate looks at the last ten updates, which may all fall in one millisecond.
  const format: GenericFormatter = (options, { progress, value, startTime }) => {
    const secondsLeft = (((Date.now() - startTime) / 1000) * (total - value)) / (value - done);
    const left = value > done ? `, ${duration(secondsLeft)} left` : '';
    return `${Format.BarFormat(progress, options)} ${value}/${total} ${label}${left}`;
  };
  // Without `linewrap` it turns the terminal's wrapping off, and Ctrl+C would leave it so.
  const bar = new SingleBar(
    { format, barsize: BAR_WIDTH, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  if (process.env.TERM !== 'dumb') bar.start(total, done);
  return bar;
}

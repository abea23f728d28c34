import * as d3 from 'd3-array';

/** Something to step and time. */
export type Run = { step(): void; wasmBytes?(): number; dispose?(): void };
/** One side of a ratio: it makes a short run and returns the milliseconds of a step. */
export type Side = () => number;
/** The median and the quartiles. */
export type Spread = { median: number; low: number; high: number };

export function quantile(values: number[], share: number): number {
  return d3.quantile(values, share) ?? Number.NaN;
}

export function spreadOf(values: number[]): Spread {
  return { median: quantile(values, 0.5), low: quantile(values, 0.25), high: quantile(values, 0.75) };
}

/** In milliseconds. */
export function timeOf(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The milliseconds of each step. It stops early once `budget` milliseconds are spent. */
export function timeSteps(run: Run, steps: number, budget = Infinity): number[] {
  const times: number[] = [];
  for (let spent = 0; times.length < steps && spent < budget; spent += times[times.length - 1]) {
    const start = performance.now();
    run.step();
    times.push(performance.now() - start);
  }
  return times;
}

/** Each turn carries on from the last. */
export function ongoing(run: Run, steps: number): Side {
  return () => {
    const start = performance.now();
    for (let step = 0; step < steps; step++) run.step();
    return (performance.now() - start) / steps;
  };
}

/** Each turn starts afresh. The first step, which allocates, is not timed. */
export function fresh(create: () => Run, steps: number): Side {
  return () => {
    const run = create();
    run.step();
    const time = ongoing(run, steps)();
    run.dispose?.();
    return time;
  };
}

/** The cost of `over` by that of `under`. They take turns, so that a drift in the machine's speed meets both. */
export function ratio(over: Side, under: Side, rounds: number): Spread {
  over();
  under();
  const ratios = Array.from({ length: rounds }, (_, round) => {
    if (round % 2 === 0) return over() / under();
    const divisor = under();
    return over() / divisor;
  });
  return spreadOf(ratios);
}

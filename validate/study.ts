import type { Plot, PlotPoint } from '../src/cli/plot.ts';

export interface Check {
  name: string;
  measured: number;
  /** The standard error of `measured`, where it is a mean over seeds. */
  error?: number;
  low: number;
  high: number;
}

export interface Study {
  checks: Check[];
  /** By the name of the file. */
  plots: Record<string, Plot>;
}

/** NaN, which a study with no usable run gives, is a miss. */
export function passes({ measured, low, high }: Check): boolean {
  return measured >= low && measured <= high;
}

export function around(expected: number, tolerance: number): Pick<Check, 'low' | 'high'> {
  return { low: expected - tolerance, high: expected + tolerance };
}

export function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - 1));
}

export function estimate(values: readonly number[]): { measured: number; error: number } {
  return { measured: mean(values), error: deviation(values) / Math.sqrt(values.length) };
}

export function plotPoint(x: number, values: readonly number[]): PlotPoint {
  return { x, mean: mean(values), spread: deviation(values) };
}

/** Of either dimension. */
type World = { step(): void };

export function run(world: World, steps: number): void {
  for (let step = 0; step < steps; step++) world.step();
}

const STEPS_A_SAMPLE = 10;

/** Runs the world on, and measures it every few steps. */
export function sample<Value>(world: World, steps: number, measure: () => Value): Value[] {
  return Array.from({ length: steps / STEPS_A_SAMPLE }, () => {
    run(world, STEPS_A_SAMPLE);
    return measure();
  });
}

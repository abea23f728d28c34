// Parsers for commander, which puts the flag and the value in front of each message.
import { extname } from 'node:path';
import { InvalidArgumentError } from 'commander';

export const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** NaN for anything but a plain decimal. */
export function toNumber(text: string): number {
  return DECIMAL.test(text) ? Number(text) : Number.NaN;
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const bounds = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`;
  return (text) => {
    const value = toNumber(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number${min === Number.MIN_SAFE_INTEGER ? '' : bounds}.`);
  };
}

export const seedNumber = wholeNumber(Number.MIN_SAFE_INTEGER);

export function positiveNumber(text: string): number {
  const value = toNumber(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('It must be a number above 0.');
}

export function extensionOf(path: string): string {
  return extname(path).toLowerCase();
}

export function fileOfFormat(...formats: string[]): (path: string) => string {
  return (path) => {
    if (formats.includes(extensionOf(path))) return path;
    throw new InvalidArgumentError(`It must end in ${formats.join(', ').replace(/, (?!.*,)/, ' or ')}.`);
  };
}

/** The names in a flag that may be repeated and may hold a list. A `known` name stays whole, commas and all. */
export function namesIn(entries: readonly string[], known: readonly string[]): string[] {
  return entries.flatMap((entry) => (known.includes(entry) ? entry : commaList(entry)));
}

export function commaList(text: string): string[] {
  return text.split(',').map((entry) => entry.trim());
}

/** For a flag that may be repeated. */
export function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

import { refuse } from '../../scene/errors.ts';

export type Value = number | string | boolean;

/** One parameter of the grid. */
export type Axis = {
  /** Its column in the CSV. */
  name: string;
  /** The fields of the scene that it sets, each to the value plus the offset. */
  targets: { path: string; offset: number }[];
  values: Value[];
  degrees: boolean;
  /** Whether it moves with the axis before it, as the columns of a design do. */
  isTied?: boolean;
};

/** Keeps a slip such as `0..1:1e-9` from using up the memory. */
export const MAX_RUNS = 1_000_000;
/** A double's decimal digits, less those that a sum may spoil. */
const DIGITS = 14;
const NUMBER = String.raw`(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const QUANTITY = new RegExp(String.raw`^([+-]?${NUMBER})\s*(deg|°)?$`, 'i');
const OFFSET = new RegExp(String.raw`^(.+?)\s*([+-]${NUMBER})\s*(deg|°)?$`, 'i');
const NAMED = /^([\p{L}\p{N}_ -]+):(.*)$/u;
/** A comma inside brackets belongs to a name. */
const COMMA_BETWEEN_PATHS = /,(?![^[]*\])/;
const FORM = 'path=values, such as species.bird.speed=40,60 or species.bird.fov=90deg..360deg:90deg';

type Quantity = { size: number; degrees: boolean };

/** The sum as a person would write it: 0.3 for 0.1 + 0.2, and 0 for -0.3 + 3 × 0.1. */
function decimalSum(a: number, b: number): number {
  if (a === 0 && b === 0) return 0;
  const places = DIGITS - Math.ceil(Math.log10(Math.max(Math.abs(a), Math.abs(b))));
  return Number((a + b).toFixed(Math.min(100, Math.max(0, places)))) + 0;
}

export function readQuantity(text: string): Quantity | undefined {
  const match = QUANTITY.exec(text.trim());
  const size = Number(match?.[1]);
  return Number.isFinite(size) ? { size: size + 0, degrees: match?.[2] !== undefined } : undefined;
}

/** Zero needs no unit. Any other bare number beside degrees might mean either unit. */
function inDegrees(field: string, text: string, quantities: readonly Quantity[]): boolean {
  const degrees = quantities.some((quantity) => quantity.degrees);
  if (degrees && quantities.some((quantity) => !quantity.degrees && quantity.size !== 0)) {
    refuse(field, text, 'in degrees throughout, or not at all');
  }
  return degrees;
}

function readRange(field: string, text: string): Quantity[] {
  const parts = /^(.+?)\.\.([^:.][^:]*)(?::(.+))?$/.exec(text);
  const [from, to, step] = [parts?.[1] ?? '', parts?.[2] ?? '', parts?.[3] ?? '1'].map(readQuantity);
  if (!from || !to || !step || step.size <= 0) refuse(field, text, 'a range from..to:step, with a step above 0');
  const degrees = inDegrees(field, text, parts?.[3] ? [from, to, step] : [from, to]);
  const stride = to.size < from.size ? -step.size : step.size;
  const last = Math.floor(Number((decimalSum(to.size, -from.size) / stride).toPrecision(DIGITS)));
  if (!(last < MAX_RUNS)) refuse(field, text, `a range of at most ${MAX_RUNS} values`);
  return Array.from({ length: last + 1 }, (_, index) => ({ size: decimalSum(from.size, index * stride), degrees }));
}

function readItem(field: string, text: string): (Quantity | string | boolean)[] {
  if (text === '') refuse(field, text, 'a list with no empty value');
  if (text.includes('..')) return readRange(field, text);
  if (/^[+-]?[\d.]+(deg|°)?:/.test(text)) refuse(field, text, 'a range written from..to:step');
  if (text === 'true' || text === 'false') return [text === 'true'];
  return [readQuantity(text) ?? text];
}

/** Reads a comma-separated list of values and ranges. */
export function parseValues(field: string, text: string): Pick<Axis, 'values' | 'degrees'> {
  const items = text.split(',').flatMap((item) => readItem(field, item.trim()));
  const quantities = items.filter((item) => typeof item === 'object');
  const values = items.map((item) => (typeof item === 'object' ? item.size : item));
  if (new Set(values).size < values.length) refuse(field, text, 'a list that holds each value once');
  return { values, degrees: inDegrees(field, text, quantities) };
}

function readTarget(text: string, values: readonly Value[], degrees: boolean): Axis['targets'][number] {
  const match = OFFSET.exec(text);
  if (!match) return { path: text, offset: 0 };
  if (values.some((value) => typeof value !== 'number') || degrees !== (match[3] !== undefined)) {
    refuse('An offset', text, 'used with numbers, and in their unit');
  }
  return { path: match[1], offset: Number(match[2]) };
}

/** `text` is `[name:]path[+offset],...`. */
export function axisOf(field: string, text: string, values: Value[], degrees: boolean): Axis {
  const named = NAMED.exec(text);
  const paths = (named?.[2] ?? text).split(COMMA_BETWEEN_PATHS).map((path) => path.trim());
  if (paths.includes('') || /[\r\n]/.test(text)) refuse(field, text, 'a path, or several with commas between');
  const targets = paths.map((path) => readTarget(path, values, degrees));
  if (!named && targets[0].offset !== 0) refuse(field, text, 'named when its first path has an offset: name:path+1');
  return { name: `${named?.[1].trim() ?? targets[0].path}${degrees ? '_deg' : ''}`, targets, values, degrees };
}

/** Reads one `--vary`: `paths=values`. */
export function parseAxis(text: string): Axis {
  // The last sign, because a species' name may hold one.
  const sign = text.lastIndexOf('=');
  if (sign < 1 || /[\r\n]/.test(text)) refuse('--vary', text, FORM);
  const left = text.slice(0, sign).trim();
  const { values, degrees } = parseValues(`--vary ${left}`, text.slice(sign + 1));
  return axisOf('The left side of --vary', left, values, degrees);
}

export function countPoints(axes: readonly Axis[]): number {
  return axes.reduce((count, { values, isTied }) => count * (isTied ? 1 : values.length), 1);
}

/** The value of each axis at a point of the grid. The last axis changes fastest. */
export function valuesAt(axes: readonly Axis[], point: number): Value[] {
  return axes.map(
    ({ values }, index) => values[Math.floor(point / countPoints(axes.slice(index + 1))) % values.length],
  );
}

/** The paths that an axis sets for one of its values, and what it writes there. */
export function settings({ targets, degrees }: Axis, value: Value): [string, Value][] {
  return targets.map(({ path, offset }) => {
    if (typeof value !== 'number') return [path, value];
    const size = offset === 0 ? value : decimalSum(value, offset);
    return [path, degrees ? `${size}deg` : size];
  });
}

import type { Point, Pose, Wrap } from './types.ts';

/** Throws the error that every bad argument gets: the field, what is allowed and the value. */
export function refuse(field: string, value: unknown, allowed: string): never {
  const isObject = Object(value) === value;
  const shown = typeof value === 'string' ? `"${value}"` : isObject ? {}.toString.call(value) : String(value);
  throw new Error(`${field} must be ${allowed}; got ${shown}`);
}

export function finite(field: string, value: number): number {
  return Number.isFinite(value) ? value : refuse(field, value, 'a finite number');
}

export function positive(field: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(field, value, 'a finite number above 0');
}

export function nonNegative(field: string, value: number): number {
  return Number.isFinite(value) && value >= 0 ? value : refuse(field, value, 'a finite number, 0 or more');
}

/** A limit may be Infinity, which lifts it. */
export function limit(field: string, value: number): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(field, value, 'a number from 0 to Infinity');
}

export function checkPoint(field: string, point: Point): void {
  if (Object(point) !== point) refuse(field, point, 'an object with x and y');
  finite(`${field}.x`, point.x);
  finite(`${field}.y`, point.y);
}

export function checkWrap(wrap: Wrap | undefined): void {
  if (wrap === undefined) return;
  if (Object(wrap) !== wrap) refuse('wrap', wrap, 'an object with width and height');
  positive('wrap.width', wrap.width);
  positive('wrap.height', wrap.height);
}

/** Checks a pose and returns its heading. Fields are read by name, since a sprite keeps them behind getters. */
export function headingOf(agent: Pose): number {
  checkPoint('agent', agent);
  const { heading, rotation } = agent as Point & { heading: number; rotation: number };
  return heading === undefined && rotation !== undefined
    ? finite('agent.rotation', rotation)
    : finite('agent.heading', heading);
}

/** The most edits for each letter of the longer name, for two names to be near. */
const MOST_EDITS = 1 / 3;
/** The shortest part of a name that stands for the whole, as "velocity" does for "targetVelocity". */
const SHORTEST_PART = 4;
/** What a part counts as, so that "maxSpeed" is nearer to "speed" than to "minSpeed". */
const PART_EDITS = 0.2;

/** Optimal string alignment distance. A swap of neighbours loses no letter, so it counts as half an edit. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  for (let i = 0; i <= a.length; i++) {
    const row: number[] = [];
    rows.push(row);
    for (let j = 0; j <= b.length; j++) {
      if (!i || !j) row[j] = i + j;
      else row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (isSwap) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 0.5);
    }
  }
  return rows[a.length][b.length];
}

/** The known name that `name` is most likely a slip for, if any is near. Case is ignored. */
export function nearName(name: string, known: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  const distances = known.map((each) => {
    const other = each.toLowerCase();
    const distance = editDistance(typed, other) / Math.max(typed.length, other.length);
    const isPart =
      Math.min(typed.length, other.length) >= SHORTEST_PART && (other.includes(typed) || typed.includes(other));
    return isPart ? Math.min(distance, PART_EDITS) : distance;
  });
  const least = distances.reduce((a, b) => Math.min(a, b), MOST_EDITS);
  return known[distances.indexOf(least)];
}

export function checkName(field: string, name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const near = typeof name === 'string' && nearName(name, known);
  refuse(field, name, `one of ${known.join(', ')}${near ? ` (did you mean "${near}"?)` : ''}`);
}

export function checkOptions(options: object, known: readonly string[]): void {
  if (Object(options) !== options) refuse('options', options, `an object (${known.join(', ')})`);
  for (const name of Object.keys(options)) checkName('an option', name, known);
}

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

/** Levenshtein distance, ignoring case. */
export function editDistance(a: string, b: string): number {
  const known = [...b.toLowerCase()];
  const row = known.map((_, column) => column + 1);
  [...a.toLowerCase()].forEach((letter, line) => {
    let diagonal = line;
    let left = line + 1;
    row.forEach((above, column) => {
      left = Math.min(left + 1, above + 1, diagonal + (letter === known[column] ? 0 : 1));
      row[column] = left;
      diagonal = above;
    });
  });
  return row[known.length - 1];
}

export function checkName(field: string, name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const typed = typeof name === 'string' ? name : '';
  const nearest = known.reduce((best, next) => (editDistance(typed, next) < editDistance(typed, best) ? next : best));
  refuse(field, name, `one of ${known.join(', ')} (did you mean "${nearest}"?)`);
}

export function checkOptions(options: object, known: readonly string[]): void {
  if (Object(options) !== options) refuse('options', options, `an object (${known.join(', ')})`);
  for (const name of Object.keys(options)) checkName('an option', name, known);
}

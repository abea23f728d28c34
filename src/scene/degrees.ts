// Angles written as text. The patterns take no flags, so that a JSON Schema can hold them as they are.

const DEGREES_IN_HALF_TURN = 180;
/** Word processors turn a hyphen into a minus sign or an en dash. */
const MINUS = /[−–]/g;
const NUMBER = String.raw`[-+−–]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+−–]?\d+)?`;
const ANGLE = String.raw`^\s*${NUMBER}\s*(?:[°º˚]|[dD]eg(?:rees?)?|DEG(?:REES?)?)`;
const A_SECOND = String.raw`\s*/\s*s(?:ec(?:ond)?)?`;

export const DEGREE_PATTERNS = {
  degrees: String.raw`${ANGLE}\s*$`,
  degreesPerSecond: String.raw`${ANGLE}(?:${A_SECOND})?\s*$`,
  degreesPerSecondSquared: String.raw`${ANGLE}(?:${A_SECOND}(?:²|\^?2|${A_SECOND}))?\s*$`,
};

export type DegreeUnit = keyof typeof DEGREE_PATTERNS;

const UNIT_NAMES: Record<DegreeUnit, string> = {
  degrees: 'an angle, not a rate',
  degreesPerSecond: 'an angle a second',
  degreesPerSecondSquared: 'an angle a second²',
};
const IN_DEGREES: Record<DegreeUnit, string> = {
  degrees: 'degrees',
  degreesPerSecond: 'degrees a second',
  degreesPerSecondSquared: 'degrees a second²',
};
const NUMBER_OF_DEGREES = /\d\W*(?:deg|[°º˚])/i;
const COMMA_IN_NUMBER = /\d,\d/;
const BARE_NUMBER = new RegExp(String.raw`^\s*${NUMBER}\s*$`);
const RATE = new RegExp(`${ANGLE}${A_SECOND}`);

/** For a number, or text that fits one of the patterns. */
export function toRadians(angle: string | number): number {
  if (typeof angle === 'number') return angle;
  // Dividing first makes "90deg", "180deg" and "360deg" exact multiples of π.
  return (Number.parseFloat(angle.replace(MINUS, '-')) / DEGREES_IN_HALF_TURN) * Math.PI;
}

/** True of text that was meant as degrees, whether or not it can be read. */
export function mentionsDegrees(input: unknown): boolean {
  return typeof input === 'string' && NUMBER_OF_DEGREES.test(input);
}

/** A bound in degrees, to three digits. `round` takes it inward, so that the number shown is itself allowed. */
function showBound(radians: number, round: (value: number) => number): string {
  const degrees = (radians / Math.PI) * DEGREES_IN_HALF_TURN;
  if (Number.isInteger(degrees)) return String(degrees);
  const [digits, exponent] = degrees.toExponential().split('e').map(Number);
  return `${round(digits * 100) / 100}e${exponent}`;
}

/** A range in radians, as the end of "The field must be …" for someone who typed degrees. */
export function allowedInDegrees(unit: DegreeUnit, minimum: number, maximum: number): string {
  if (maximum === Number.MAX_VALUE) return `a finite angle in ${IN_DEGREES[unit]}`;
  return `from ${showBound(minimum, Math.ceil)} to ${showBound(maximum, Math.floor)} ${IN_DEGREES[unit]}`;
}

/** Why text that looks like a quantity was not read, as an aside for a message; or nothing. */
export function causeOf(input: unknown, unit?: DegreeUnit): string {
  if (typeof input !== 'string') return '';
  if (COMMA_IN_NUMBER.test(input)) return ' (a comma could mark decimals or thousands: write 1.5 or 1500)';
  if (BARE_NUMBER.test(input)) {
    return unit ? ' (text with no unit could be degrees or radians)' : ' (write a number without quotes)';
  }
  const isOtherUnit = unit && RATE.test(input) && !new RegExp(DEGREE_PATTERNS[unit]).test(input);
  return isOtherUnit ? ` (this field is ${UNIT_NAMES[unit]})` : '';
}

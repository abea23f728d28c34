// What the name of a column says that it holds.

/** For each role, its names in small letters with nothing between the words. An earlier one wins. */
const NAMES = {
  id: `trackid trajectoryid id persid personid pedid pedestrianid pid agentid particleid individualid animalid fishid
    birdid objectid track trajectory particle individual ind identity agent animal fish bird person pedestrian`,
  frame: 'frame frameid framenumber frameno framenr framenum frameindex frameidx frames fr step timestep',
  time: 'time t timestamp positiont seconds',
  species: 'species',
  x: 'x posx xpos positionx xposition centroidx xcentroid xcoord xcoordinate',
  y: 'y posy ypos positiony yposition centroidy ycentroid ycoord ycoordinate',
  z: 'z posz zpos positionz zposition centroidz zcentroid zcoord zcoordinate',
  vx: 'vx velx xvel velocityx xvelocity',
  vy: 'vy vely yvel velocityy yvelocity',
  vz: 'vz velz zvel velocityz zvelocity',
  heading: 'heading',
  hx: 'hx headingx',
  hy: 'hy headingy',
  hz: 'hz headingz',
};

export type Role = keyof typeof NAMES;

export const ROLES = Object.keys(NAMES) as Role[];

/** Starts the name of a trait's column, which could otherwise be that of any role. */
export const TRAIT_PREFIX = 'traits.';

const DEGREE = Math.PI / 180;
/** In seconds. */
export const TIME_UNITS: [RegExp, number][] = [
  [/^(?:s|secs?|seconds?)$/, 1],
  [/^(?:ms|msec|milliseconds?)$/, 1e-3],
  [/^(?:[uµμ]s|microseconds?)$/, 1e-6],
  [/^(?:mins?|minutes?)$/, 60],
  [/^(?:h|hours?)$/, 3600],
];
/** In radians. */
export const ANGLE_UNITS: [RegExp, number][] = [
  [/^(?:rad|radians?)$/, 1],
  [/^(?:°|deg|degrees?)$/, DEGREE],
];
/** Lengths and speeds stay in the file's own units, so these are only told from the rest of a name. */
const LENGTH_UNIT = /^(?:[kcmuµμ]?m|px|pixels?|bl|met(?:re|er)s?|microns?)(?:[/_p]s)?$/;

export interface Meaning {
  readonly role: Role;
  /** The place of its name among those of the role. */
  readonly rank: number;
  readonly unit?: string;
}

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

function isUnit(text: string): boolean {
  return LENGTH_UNIT.test(text) || [...TIME_UNITS, ...ANGLE_UNITS].some(([pattern]) => pattern.test(text));
}

const MEANINGS = new Map(ROLES.flatMap((role) => NAMES[role].split(/\s+/).map((name, rank) => [name, { role, rank }])));

function lookUp(name: string, unit?: string): Meaning | undefined {
  const meaning = MEANINGS.get(plainName(name));
  return meaning && { ...meaning, unit };
}

/** No name with a unit is longer. */
const LONGEST_NAME = 60;

/** A unit may follow, as in `x (cm)`, `x [cm]`, `x/cm`, `x_cm` and `x in cm`. */
export function meaningOf(name: string): Meaning | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const text = name.normalize('NFKC').trim().toLowerCase();
  const bracketed = /^(.+?)[([]\s*(.*?)\s*[)\]]$/.exec(text);
  if (bracketed) return lookUp(bracketed[1], bracketed[2]);
  for (const { 0: gap, index } of text.matchAll(/ in |[\s/_.]+/g)) {
    const unit = text.slice(index + gap.length);
    if (isUnit(unit)) return lookUp(text.slice(0, index), unit);
  }
  return lookUp(text);
}

// What options and custom properties say about a layer, a tile or an object.
import { refuse } from '../scene/errors.ts';
import { isRecord } from '../scene/read.ts';
import type { TileKind } from '../scene/types.ts';

/** Nothing has been checked in it but the types. `collides: false` leaves a thing out, unless it has a speed. */
export interface Marks extends TileKind {
  collides?: boolean;
}

const PROPERTY_TYPES = {
  collides: ['boolean', 'a bool'],
  opaque: ['boolean', 'a bool'],
  speed: ['number', 'a float'],
  layer: ['string', 'a string'],
} as const;

/** `owner` names the thing that has these custom properties. */
export function readMarks(properties: unknown, owner: string): Marks {
  if (properties === undefined) return {};
  // Before 1.2, Tiled wrote an object of values by name.
  const list = isRecord(properties) ? Object.entries(properties).map(([name, value]) => ({ name, value })) : properties;
  if (!Array.isArray(list) || !list.every(isRecord)) refuse(`The properties of ${owner}`, properties, 'a list');
  const marks: Record<string, unknown> = {};
  for (const [name, [type, inTiled]] of Object.entries(PROPERTY_TYPES)) {
    const value = list.find((property) => property.name === name)?.value;
    // An empty string is what a member of a class holds until it is filled in.
    if (value === undefined || value === '') continue;
    if (typeof value !== type) refuse(`The property "${name}" of ${owner}`, value, `${inTiled} in Tiled`);
    marks[name] = value;
  }
  return marks;
}

/** The marks of a thing that lies in another. Its own win, and its own `collides` also drops the outer speed. */
export function within(outer: Marks, own: Marks): Marks {
  const { speed: _, ...withoutSpeed } = outer;
  return { ...(own.collides ? withoutSpeed : outer), ...own };
}

/** Undefined for a thing that is only scenery. */
export function kindOf({ collides, speed, layer, opaque }: Marks): TileKind | undefined {
  const counts = speed !== undefined || (collides ?? (layer !== undefined || opaque === true));
  if (!counts) return undefined;
  return {
    ...(speed !== undefined && speed !== 0 && { speed }),
    ...(layer !== undefined && { layer }),
    ...(opaque !== undefined && { opaque }),
  };
}

import type { SpeciesStyle, ViewOptions } from 'turnwise/view';
import type { ResolvedScene } from 'turnwise/world';
import { palette, themed } from '../draw/theme.ts';
import { hasHandItems, ITEM } from '../pages/parts/item-scene.ts';
import { groundLook } from '../tiles/layers.ts';
import { scaleOf } from '../traits/scales.ts';

/** A lone species of at least this many movers is coloured by heading, which shows its order at a glance. */
const LEAST_FOR_HEADING = 50;
/** Degrees of hue between further colours: the golden angle, which never comes back to one. */
const HUE_STEP = 137.5;
/** A pink, which the theme lacks. */
const FIRST_HUE = 320;
/** Pages draw their own cast in the theme's first colours. */
const CAST_COLORS = 2;

/** No two are the same. The theme's green and red are left to the items. */
function colorAt(index: number): string {
  const { sky, amber, violet, teal } = palette();
  const own = [sky, amber, violet, teal];
  // three.js reads `hsl` only with commas.
  return own[index] ?? `hsl(${FIRST_HUE + (index - own.length) * HUE_STEP}, 70%, ${themed(68, 42)}%)`;
}

/** A colour of its own for each species, under whatever a page has chosen for itself. A trait's colours come before any plain one. */
export function lookOf(scene: ResolvedScene, special: ViewOptions = {}): ViewOptions {
  const chosen = new Map(Object.entries(special.species ?? {}));
  const kinds = Object.entries(scene.species).filter(([name]) => name !== ITEM);
  const movers = kinds.filter(([, { speed }]) => speed > 0);
  const plain = kinds.filter(([name]) => !chosen.get(name)?.color && chosen.get(name)?.shape !== 'none');
  const first = plain.length < kinds.length ? CAST_COLORS : 0;
  const styles = plain.map(([name, { speed, count }], index): [string, SpeciesStyle] => {
    const byHeading = speed > 0 && movers.length === 1 && count >= LEAST_FOR_HEADING;
    return [name, { color: byHeading ? 'heading' : colorAt(first + index), ...chosen.get(name) }];
  });
  const cast = [...chosen].filter(([name]) =>
    name === ITEM ? hasHandItems(scene) : Object.hasOwn(scene.species, name),
  );
  const ground = { background: palette().ground, obstacles: groundLook(scene) };
  const species = [...cast, ...styles].map(([name, style]) => {
    const colorBy = style?.shape === 'none' ? undefined : (style?.colorBy ?? scaleOf(scene, name));
    return [name, colorBy ? { ...style, colorBy } : style];
  });
  return { ...ground, ...special, species: Object.fromEntries(species) };
}

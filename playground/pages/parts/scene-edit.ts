import type { Point } from 'turnwise';
import type { ResolvedScene, Rule, Scene, Species } from 'turnwise/world';
import { imageNear, middleOf } from '../../draw/wrap.ts';

/** A hand places things to about one part in ten to this power of the world. */
const PLACE_DIGITS = 3;

/** A copy of the scene with some fields of one species changed. */
export function withSpecies(scene: Scene, name: string, change: (species: Species) => Species): Scene {
  const species = scene.species?.[name] ?? {};
  return { ...scene, species: { ...scene.species, [name]: { ...species, ...change(species) } } };
}

/** A copy of the scene with each of one species' rules passed through `change`. */
export function withRules(scene: Scene, name: string, change: (rule: Rule) => Rule): Scene {
  return withSpecies(scene, name, ({ steer = [] }) => ({ steer: steer.map(change) }));
}

/** Short enough to read in a scene file. */
export const tidy = (value: number, digits = 4): number => Number(value.toPrecision(digits));

/** The nearest point with short coordinates that is inside the world, and clear of the far edges, where it would wrap. */
export function placeIn(scene: ResolvedScene, point: Point): Point {
  const { width, height, edges } = scene;
  const { x, y } = imageNear(scene, point, middleOf(scene));
  const grain = 10 ** (Math.floor(Math.log10(Math.min(width, height))) - PLACE_DIGITS);
  const place = (value: number, span: number): number => {
    const inside = edges === 'open' ? value : Math.min(Math.max(value, 0), span - grain);
    return tidy(Math.round(inside / grain) * grain, 12);
  };
  return { x: place(x, width), y: place(y, height) };
}

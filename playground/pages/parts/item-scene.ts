// How items are written into a scene.

import type { Point } from 'turnwise';
import type { Agent, Rule, Scene, World } from 'turnwise/world';
import { distanceIn } from '../../draw/wrap.ts';
import { placeIn, tidy, withSpecies } from './scene-edit.ts';

/** The species that holds the items. Pleasing ones have a positive intensity, and displeasing ones a negative. */
export const ITEM = 'item';

type Item = Point & { intensity: number };
/** `pixel` is the world units in a CSS pixel. The stage is one. */
type Picture = { world: World; pixel: number };

/** How far items are seen in a scene that had none, as a share of its longer side. */
const RANGE_SHARE = 0.5;
/** Agents asked how hard their own rules pull. */
const SAMPLE = 9;
const MOST_HAND_ITEMS = 1000;
/** CSS pixels: the least radius that a finger can be expected to hit. */
const FINGER_RADIUS = 20;

const hasItems = ({ species = {} }: Scene | World['scene']): boolean => Object.hasOwn(species, ITEM);

/** Whether there are items, and few enough to draw and grab one by one. More are left to the view, as plain discs. */
export function hasHandItems(scene: World['scene']): boolean {
  return hasItems(scene) && scene.species[ITEM].count + scene.species[ITEM].agents.length <= MOST_HAND_ITEMS;
}

/** Rules that sum over neighbours pull dozens of times harder than those that take a mean, and an item must match them. */
function usualPull(world: World, name: string): number {
  const pulls = [...world.columns(name).id.subarray(0, Math.min(SAMPLE, world.columns(name).count))].map((id) => {
    const { pulls } = world.explain(world.get(id) as Agent);
    return pulls.reduce((sum, { x, y }) => sum + Math.hypot(x, y), 0);
  });
  return tidy(Math.max(1, ...pulls), 1);
}

/** Gives every species that moves a rule that heeds items. */
function withItemRules(scene: Scene, world: World): Scene {
  const { width, height, species } = world.scene;
  const range = tidy(RANGE_SHARE * Math.max(width, height));
  const rule: Rule = { rule: 'attract', of: ITEM, range, fov: '360deg', falloff: 'linear', combine: 'sum' };
  return Object.keys(species)
    .filter((name) => species[name].speed > 0)
    .reduce(
      (changed, name) =>
        withSpecies(changed, name, ({ steer = [] }) => ({
          steer: [...steer, { ...rule, weight: usualPull(world, name) }],
        })),
      scene,
    );
}

function entryFor(world: World, item: Item): Item {
  return { ...placeIn(world.scene, item), intensity: tidy(item.intensity, 3) };
}

export function withNewItem(scene: Scene, world: World, item: Item): Scene {
  const heeding = hasItems(scene) ? scene : withItemRules(scene, world);
  return withSpecies(heeding, ITEM, ({ agents = [] }) => ({ agents: [...agents, entryFor(world, item)] }));
}

/** The index of the scene's entry for the item at a place, or -1 for one that the scene scattered. */
export function listedIndex(scene: Scene, place: Point): number {
  const { agents = [] } = scene.species?.[ITEM] ?? {};
  return agents.findLastIndex(({ x, y }) => Math.fround(x) === place.x && Math.fround(y) === place.y);
}

/** To change one item that the scene scattered, all of them need entries. */
function withAllListed(scene: Scene, world: World, items: Agent[]): Scene {
  const agents = items.map((item) => entryFor(world, item));
  return withSpecies(scene, ITEM, () => ({ count: undefined, start: undefined, agents }));
}

/** Records where an item that stood at `was` is now. */
export function withMovedItem(scene: Scene, world: World, was: Point, item: Agent): Scene {
  const index = listedIndex(scene, was);
  if (index < 0) return withAllListed(scene, world, world.agents(ITEM));
  return withSpecies(scene, ITEM, ({ agents = [] }) => ({
    agents: agents.with(index, { ...agents[index], ...entryFor(world, item) }),
  }));
}

export function withoutItem(scene: Scene, world: World, item: Agent): Scene {
  const index = listedIndex(scene, item);
  if (index >= 0) return withSpecies(scene, ITEM, ({ agents = [] }) => ({ agents: agents.toSpliced(index, 1) }));
  const others = world.agents(ITEM).filter((other) => other !== item);
  return withAllListed(scene, world, others);
}

export function withoutItems(scene: Scene): Scene {
  return hasItems(scene) ? withSpecies(scene, ITEM, () => ({ count: undefined, agents: undefined })) : scene;
}

/** An item's radius at intensity 1 is this share of the world's shorter side, or these CSS pixels if that is more. */
const RADIUS_SHARE = 13 / 800;
const LEAST_RADIUS = 7;

/** Its area is in proportion to its intensity. */
export function itemRadius({ world, pixel }: Picture, intensity = 1): number {
  const { width, height } = world.scene;
  return Math.max(RADIUS_SHARE * Math.min(width, height), LEAST_RADIUS * pixel) * Math.sqrt(Math.abs(intensity));
}

export const handItems = (world: World): Agent[] => (hasHandItems(world.scene) ? world.agents(ITEM) : []);

/** The topmost item that a point is on. */
export function itemAt(stage: Picture, at: Point, isFinger = false): Agent | undefined {
  const { world, pixel } = stage;
  const least = isFinger ? FINGER_RADIUS * pixel : 0;
  return handItems(world).findLast(
    (item) => distanceIn(world.scene, item, at) <= Math.max(itemRadius(stage, item.intensity), least),
  );
}

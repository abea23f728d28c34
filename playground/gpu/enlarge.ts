// The same scene with more agents, in a world that has grown to keep their density.
import type { Rule, Scene, Species } from 'turnwise/world';
import { sizeOf } from '../editor/changes.ts';
import { ITEM } from '../pages/parts/item-scene.ts';
import { isSpatial } from '../share/parse.ts';

const LENGTHS = ['x', 'y', 'z', 'radius', 'width', 'height', 'depth', 'range'];

/** How many times as many agents bring the scene's counts to `total`. */
export function factorFor({ species = {} }: Scene, total: number): number {
  const counted = Object.entries(species).reduce(
    (sum, [name, { count = 0 }]) => (name === ITEM ? sum : sum + count),
    0,
  );
  return counted > 0 ? total / counted : 1;
}

/** Items keep their number, their places in the picture, and the share of it from which they are seen. */
export function enlarge(scene: Scene, factor: number): Scene {
  // A map fixes the size of its world, and the GPU refuses one anyway.
  if (scene.tiles) return scene;
  const stretch = factor ** (1 / (isSpatial(scene) ? 3 : 2));

  function stretched<Fields extends object>(fields: Fields): Fields {
    const grow = (key: string, value: unknown): unknown =>
      LENGTHS.includes(key) && typeof value === 'number' ? value * stretch : value;
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, grow(key, value)])) as Fields;
  }
  const seesItems = (rule: Rule): boolean => 'of' in rule && String(rule.of) === ITEM;
  function grown(name: string, species: Species): Species {
    const { count = 0, start, agents, steer } = species;
    return {
      ...species,
      count: name === ITEM ? count : Math.max(Math.round(count * factor), Math.sign(count)),
      ...(start && { start: stretched(start) }),
      ...(agents && { agents: agents.map(stretched) }),
      ...(steer && { steer: steer.map((rule) => (seesItems(rule) ? stretched(rule) : rule)) }),
    };
  }
  const species = Object.entries(scene.species ?? {}).map(([name, each]) => [name, grown(name, each)]);
  return { ...stretched({ ...scene, ...sizeOf(scene) }), species: Object.fromEntries(species) };
}

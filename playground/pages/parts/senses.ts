import { deg } from 'turnwise';
import type { ResolvedScene } from 'turnwise/world';
import type { Stage } from '../../stage.ts';
import { ITEM } from './item-scene.ts';
import { withSpecies } from './scene-edit.ts';
import type { Controls, Setting } from './settings.ts';

type Senses = { range: number; fov: number; falloff: string; pick: string };

/** Longer than the diagonal of the scenes, so that at its top the slider sees everything. */
export const FULL_RANGE = 1500;

function itemRuleIndex({ species }: ResolvedScene, name: string): number {
  return species[name].steer.findIndex((rule) => rule.rule === 'attract' && rule.of.includes(ITEM));
}

/** How a species senses the items, if it does. */
export function sensesOf(scene: ResolvedScene, name: string): Senses | undefined {
  const rule = scene.species[name].steer[itemRuleIndex(scene, name)];
  if (rule?.rule !== 'attract') return undefined;
  return { ...rule, range: rule.range ?? scene.species[name].range, fov: rule.fov ?? scene.species[name].fov };
}

export function addSenseControls(stage: Stage, controls: Controls, name: string): void {
  const setting = <Value>(read: (senses: Senses) => Value, fields: (value: Value) => object): Setting<Value> => ({
    read(): Value | undefined {
      const senses = sensesOf(stage.world.scene, name);
      return senses && read(senses);
    },
    write(value, gesture): void {
      const place = itemRuleIndex(stage.world.scene, name);
      const scene = withSpecies(stage.scene, name, ({ steer = [] }) => ({
        steer: steer.map((rule, index) => (index === place ? { ...rule, ...fields(value) } : rule)),
      }));
      stage.apply(scene, gesture);
    },
  });
  const range = setting(
    (senses) => senses.range,
    (range) => ({ range }),
  );
  const cone = setting(
    ({ fov }) => fov / deg(1),
    (degrees) => ({ fov: `${degrees}deg` }),
  );
  const pick = setting(
    (senses) => senses.pick,
    (pick) => ({ pick }),
  );
  const falloff = setting(
    (senses) => senses.falloff,
    // A pull can fade only toward the end of a range.
    (falloff) => (range.read() === Infinity ? { falloff, range: FULL_RANGE } : { falloff }),
  );
  controls.slider('Sight range', { min: 20, max: FULL_RANGE, step: 10 }, range);
  controls.slider('Sight cone', { min: 10, max: 360, step: 5, unit: '°' }, cone);
  controls.choice('Falloff', { None: 'none', 'Fades with distance': 'linear' }, falloff);
  controls.choice('Pick', { All: 'all', Nearest: 'nearest', 'Goal line': 'goalLine' }, pick);
}

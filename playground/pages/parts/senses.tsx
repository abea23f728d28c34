import type { JSX } from 'preact';
import { deg } from 'turnwise';
import type { ResolvedScene, Scene } from 'turnwise/world';
import { useStage } from '../../ui/hooks.ts';
import { ITEM } from './item-scene.ts';
import { withSpecies } from './scene-edit.ts';
import { ChoiceRow, SliderRow } from './settings.tsx';

type Senses = { range: number; fov: number; falloff: string; pick: string };

/** Longer than the diagonal of the scenes, so that at its top the slider sees everything. */
const FULL_RANGE = 1500;
const FALLOFFS = Object.entries({ None: 'none', 'Fades with distance': 'linear' });
const PICKS = Object.entries({ All: 'all', Nearest: 'nearest', 'Goal line': 'goalLine' });

function itemRuleIndex({ species }: ResolvedScene, name: string): number {
  return species[name].steer.findIndex((rule) => rule.rule === 'attract' && rule.of.includes(ITEM));
}

/** How a species senses the items, if it does. */
export function sensesOf(scene: ResolvedScene, name: string): Senses | undefined {
  const rule = scene.species[name].steer[itemRuleIndex(scene, name)];
  if (rule?.rule !== 'attract') return undefined;
  return { ...rule, range: rule.range ?? scene.species[name].range, fov: rule.fov ?? scene.species[name].fov };
}

export function SenseRows({ species }: { species: string }): JSX.Element {
  const stage = useStage();
  const { range, fov, falloff, pick } = sensesOf(stage.world.scene, species) ?? {};
  function withSenses(fields: object): Scene {
    const place = itemRuleIndex(stage.world.scene, species);
    return withSpecies(stage.scene, species, ({ steer = [] }) => ({
      steer: steer.map((rule, index) => (index === place ? { ...rule, ...fields } : rule)),
    }));
  }
  const withRange = (range: number): Scene => withSenses({ range });
  const withCone = (degrees: number): Scene => withSenses({ fov: `${degrees}deg` });
  // A pull can fade only toward the end of a range.
  const withFalloff = (falloff: string): Scene =>
    withSenses({ falloff, ...(range === Infinity && { range: FULL_RANGE }) });
  return (
    <>
      <SliderRow label="Sight range" min={20} max={FULL_RANGE} step={10} value={range} change={withRange} />
      <SliderRow
        label="Sight cone"
        min={10}
        max={360}
        step={5}
        unit="°"
        value={fov && fov / deg(1)}
        change={withCone}
      />
      <ChoiceRow label="Falloff" options={FALLOFFS} value={falloff} change={withFalloff} />
      <ChoiceRow label="Pick" options={PICKS} value={pick} change={(pick) => withSenses({ pick })} />
    </>
  );
}

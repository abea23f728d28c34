import type { JSX } from 'preact';
import type { ResolvedScene, Rule, Scene } from 'turnwise/world';
import { themed } from '../draw/theme.ts';
import { showCount } from '../pages/generic.tsx';
import type { Page } from '../pages/page.ts';
import { tidy, withRules, withSpecies } from '../pages/parts/scene-edit.ts';
import { ChoiceRow, SliderRow } from '../pages/parts/settings.tsx';
import { Button, type Option } from '../ui/controls.tsx';
import { useReading, useStage } from '../ui/hooks.ts';
import { spatialPage } from './page.ts';
import type { Look } from './types.ts';

const COUNTS = [250, 500, 1000, 2000, 4000, 8000, 16_000].map((count): Option<number> => [showCount(count), count]);
/** Where falcons set out from, round the roost. */
const PERCHES = [
  { x: 20, y: 100, z: 100 },
  { x: 180, y: 100, z: 100 },
  { x: 100, y: 100, z: 20 },
  { x: 100, y: 100, z: 180 },
];
const FOLLOWING_ZOOM = 2;

const NIGHT: Look['sky'] = [
  [90, '#060a18'],
  [30, '#0e1735'],
  [10, '#25294f'],
  [0, '#5b3d58'],
  [-1, '#161a2c'],
  [-90, '#090d18'],
];
const DUSK: Look['sky'] = [
  [90, '#8fb0e0'],
  [30, '#bccdee'],
  [10, '#efdfe2'],
  [0, '#ffdcb4'],
  [-1, '#cfd0d8'],
  [-90, '#aeb8c8'],
];

/** The birds are larger than life, so that each is a few pixels across. */
function look(scene: ResolvedScene): Look {
  const colors = themed(['#c5d6f2', '#ff7a59'], ['#1b2138', '#e0341f']);
  const hasAlarm = Object.hasOwn(scene.species.starling.traits ?? {}, 'alarm');
  const species = {
    starling: {
      size: 0.75,
      color: colors[0],
      colorBy: hasAlarm ? { trait: 'alarm', values: [0, 1], colors } : undefined,
    },
    falcon: { size: 2.6, color: themed('#ffc94d', '#b45309') },
  };
  return { species, sky: themed(NIGHT, DUSK), flaps: true };
}

/** The range grows with the spacing, so that a bird has as many neighbours. */
function spaced(rule: Rule, spacing: number): Rule {
  if (rule.rule !== 'flock' || !rule.spacing) return rule;
  return {
    ...rule,
    spacing,
    ...(typeof rule.range === 'number' && { range: tidy((rule.range * spacing) / rule.spacing) }),
  };
}

function FollowFalcon(): JSX.Element {
  const stage = useStage();
  const follows = useReading(() => stage.view.camera.follow?.species === 'falcon');
  const hasFalcon = useReading(() => 'falcon' in stage.world.scene.species && stage.world.columns('falcon').count > 0);
  function toggle(): void {
    stage.selected = follows ? undefined : stage.world.agents('falcon')[0];
    Object.assign(stage.view.camera, { follow: stage.selected, zoom: follows ? 1 : FOLLOWING_ZOOM });
  }
  return (
    <Button aria-pressed={follows} off={!hasFalcon} onClick={toggle}>
      Follow the falcon
    </Button>
  );
}

function Controls(): JSX.Element {
  const stage = useStage();
  const { starling, falcon } = stage.world.scene.species;
  const flock = stage.scene.species?.starling.steer?.find((rule) => rule.rule === 'flock');
  const evade = starling.steer.find((rule) => rule.rule === 'evade');
  const withStarlingRules = (change: (rule: Rule) => Rule): Scene => withRules(stage.scene, 'starling', change);
  return (
    <>
      <ChoiceRow
        label="Starlings"
        options={COUNTS}
        value={starling.count}
        change={(count) => withSpecies(stage.scene, 'starling', () => ({ count }))}
        needsTrial={stage.edited}
      />
      <SliderRow
        label="Falcons"
        {...{ min: 0, max: PERCHES.length, step: 1 }}
        value={falcon.count + falcon.agents.length}
        change={(count) =>
          withSpecies(stage.scene, 'falcon', () => ({ count: undefined, agents: PERCHES.slice(0, count) }))
        }
      />
      <SliderRow
        label="Spacing"
        {...{ min: 1.5, max: 5, step: 0.1, unit: ' m' }}
        value={flock?.spacing}
        change={(spacing) => withStarlingRules((rule) => spaced(rule, spacing))}
      />
      <SliderRow
        label="Flee within"
        {...{ min: 1, max: 40, step: 1, unit: ' m' }}
        value={evade?.range}
        change={(range) => withStarlingRules((rule) => (rule.rule === 'evade' ? { ...rule, range } : rule))}
      />
      <FollowFalcon />
    </>
  );
}

export const murmurationPage: Page = {
  ...spatialPage,
  label: 'Murmuration',
  title: 'A murmuration',
  about:
    'Each starling follows its neighbours. The few that see the falcon jink, and their alarm runs through the rest.',
  cast: ['starling', 'falcon'],
  standIn: spatialPage,
  look,
  start: (stage, signal) => ({ ...spatialPage.start(stage, signal), Controls }),
};

import type { ResolvedScene, Scene } from 'turnwise/world';
import { palette } from '../draw/theme.ts';
import type { Option } from '../ui/controls.tsx';
import { showCount, workOf } from './generic.tsx';
import type { Page, Running } from './page.ts';
import { drawItems } from './parts/item-art.ts';
import { ItemPicker } from './parts/item-picker.tsx';
import { ITEM } from './parts/item-scene.ts';
import { ITEM_HINTS, Items } from './parts/items.ts';
import { tidy, withSpecies } from './parts/scene-edit.ts';
import { SenseRows, sensesOf } from './parts/senses.tsx';
import { ChoiceRow } from './parts/settings.tsx';

const COUNTS = [100, 300, 1000, 3000, 10_000, 30_000, 100_000].map(
  (count): Option<number> => [showCount(count), count],
);
/** A bird's size, as a share of the side of the square that it has to itself. */
const BIRD_SIZE = 0.27;
/** World units. */
const LARGEST_BIRD = 26;

function birdSize({ width, height, species: { bird } }: ResolvedScene): number {
  return bird.radius || Math.min(LARGEST_BIRD, BIRD_SIZE * Math.sqrt((width * height) / bird.count));
}

/** The world keeps its size, so more birds are smaller birds: each has the same room and about as many neighbours. */
function withCount(scene: Scene, count: number): Scene {
  return withSpecies(scene, 'bird', ({ count: before, speed = 0, steer = [] }) => {
    const shrink = Math.sqrt((before || count) / count);
    return {
      count,
      // Slowed less than they are shrunk, or the largest flock would seem to stand still.
      speed: tidy(speed * Math.sqrt(shrink)),
      steer: steer.map((rule) =>
        rule.rule === 'flock' && rule.spacing ? { ...rule, spacing: tidy(rule.spacing * shrink) } : rule,
      ),
    };
  });
}

export const flockPage: Page = {
  title: 'A flock with no leader',
  about: 'Each bird follows its neighbours and weighs the items it sees. Colour shows which way it flies.',
  hints: ITEM_HINTS,
  cast: ['bird'],
  look: (scene) => ({ species: { bird: { size: birdSize(scene) }, [ITEM]: { shape: 'none' } } }),
  GpuControls: () => <SenseRows species="bird" />,
  start(stage, signal): Running {
    const items = new Items(stage, signal);
    return {
      ...items.gestures,
      Controls: () => (
        <>
          <ItemPicker items={items} />
          <ChoiceRow
            label="Agents"
            options={COUNTS}
            value={stage.world.scene.species.bird.count}
            change={(count) => withCount(stage.scene, count)}
            // The page's own rules are light at every count, but a person's may not be.
            needsTrial={stage.edited}
          />
          <SenseRows species="bird" />
        </>
      ),
      annotate(pen): void {
        const range = sensesOf(stage.world.scene, 'bird')?.range ?? Infinity;
        const ring = { stroke: palette().ink, dash: [2, 7], alpha: 0.3 };
        if (range < stage.world.scene.width) {
          for (const item of items.all) pen.acrossEdges(item, range, () => pen.circle(item, range, ring));
        }
        drawItems(stage);
      },
      readouts: () => workOf(stage),
    };
  },
};

import type { Point } from 'turnwise';
import type { Agent } from 'turnwise/world';
import { Bursts } from '../draw/bursts.ts';
import { drawFigure, type Figure, mirrored } from '../draw/figures.ts';
import { along, type Pen } from '../draw/pen.ts';
import { palette, themed } from '../draw/theme.ts';
import { createReef } from '../games/reef.ts';
import type { Page, Running } from './page.ts';

const NIGHT = { water: '#082433', rock: '#1b4858', coral: '#3d8a94', fish: '#ffc36b', shark: '#c3d3e4' };
const DAY = { water: '#e2f4f6', rock: '#a9d6da', coral: '#3d97a1', fish: '#dd7410', shark: '#34495f' };
const colors = (): typeof DAY => themed(NIGHT, DAY);
/** On a rock, however large. */
const MOST_HEADS = 300;
/** Steps that new food takes to reach its full size. */
const GROWTH_STEPS = 45;
const HANDFUL = 12;
/** World units. */
const HANDFUL_RADIUS = 45;
const LEAST_FOOD = 4;
const SHARK_SIZE = 24;
const CORAL_GAP = 13;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Radians a step, and the tail's sway as a share of the shark's size. */
const TAIL_BEAT = 0.16;
const TAIL_SWAY = 0.07;
// biome-ignore format: a corner a line would hide the shape
const SHARK_FIGURE = mirrored([
  [0.9, 0.03], [0.74, 0.19], [0.45, 0.28], [0.2, 0.3], [-0.28, 0.8], [-0.14, 0.28], [-0.7, 0.18], [-1.3, 0.06],
  [-1.8, 0.34], [-1.6, 0],
]);

function swimming(step: number): Figure {
  return SHARK_FIGURE.map(([x, y]) => [x, y + Math.min(x, 0) ** 2 * TAIL_SWAY * Math.sin(step * TAIL_BEAT + x)]);
}

/** Lays heads of coral over a rock like the seeds of a sunflower, which spreads them evenly. */
function drawCoral(pen: Pen, rock: Point & { radius: number }): void {
  const heads = Math.min(MOST_HEADS, Math.round((rock.radius / CORAL_GAP) ** 2));
  for (let head = 0; head < heads; head++) {
    const outward = Math.sqrt((head + 0.5) / heads);
    const spot = along(rock, rock.x + head * GOLDEN_ANGLE, outward * (rock.radius - CORAL_GAP / 2));
    pen.circle(spot, CORAL_GAP * (0.75 - 0.45 * outward), { fill: colors().coral, alpha: 0.6 - 0.35 * outward });
  }
}

export const reefPage: Page = {
  title: 'A reef in under 40 lines',
  about: 'Fish school, graze and dodge the rocks. The shark hunts the nearest, and food grows again when it is eaten.',
  hints: { Click: 'Scatter a handful of food', Try: 'Lure the school into the shark’s path.' },
  cast: ['fish', 'food', 'shark'],
  drawnByHand: ['food', 'shark'],
  isGame: true,
  look: () => ({
    background: colors().water,
    obstacles: { color: colors().rock },
    species: { fish: { color: colors().fish, size: 7.5 }, food: { shape: 'none' }, shark: { shape: 'none' } },
  }),
  start(stage, signal): Running {
    const bursts = new Bursts(stage, signal);
    /** The step at which each piece of food appeared. */
    let sown = new Map<Agent, number>();
    let grazed = 0;
    let caught = 0;

    function scatter(spot: Point): void {
      const longestLying = stage.world.agents('food').sort((a, b) => (sown.get(a) ?? 0) - (sown.get(b) ?? 0));
      for (const [index, food] of longestLying.slice(0, HANDFUL).entries()) {
        Object.assign(food, along(spot, index * GOLDEN_ANGLE, Math.sqrt((index + 0.5) / HANDFUL) * HANDFUL_RADIUS));
        sown.set(food, stage.world.steps);
      }
      bursts.add(spot, HANDFUL_RADIUS, palette().green);
    }

    function drawFood(pen: Pen): void {
      const { world } = stage;
      for (const food of world.agents('food')) {
        const age = stage.paused ? GROWTH_STEPS : world.steps - (sown.get(food) ?? world.steps);
        const radius = Math.max(world.scene.species.food.radius, LEAST_FOOD) * Math.min(1, age / GROWTH_STEPS);
        pen.circle(world.pose(food), radius, { fill: palette().green, alpha: 0.13 });
        pen.circle(world.pose(food), radius / 2, { fill: palette().green });
      }
    }

    return {
      enter(world): void {
        // Ahead of the reef's own handlers, which remove what is eaten.
        world.on('touch', 'fish', 'food', () => grazed++);
        world.on('touch', 'shark', 'fish', (_shark, fish) => {
          caught++;
          bursts.add(fish, SHARK_SIZE, palette().rose);
        });
        createReef(world);
        sown = new Map(world.agents('food').map((food) => [food, -GROWTH_STEPS]));
        grazed = 0;
        caught = 0;
      },
      press: ({ at, down }) => (down.button === 0 ? { end: () => scatter(at) } : undefined),
      afterStep(): void {
        const { world } = stage;
        sown = new Map(world.agents('food').map((food) => [food, sown.get(food) ?? world.steps]));
      },
      annotate(pen): void {
        const { world } = stage;
        for (const rock of world.obstacles) if (rock.shape === 'circle') drawCoral(pen, rock);
        drawFood(pen);
        for (const shark of world.agents('shark')) {
          drawFigure(pen, swimming(world.steps), world.pose(shark), SHARK_SIZE, { fill: colors().shark });
        }
      },
      readouts: () => ({
        Fish: String(stage.world.columns('fish').count),
        'Food eaten': String(grazed),
        'Fish caught': String(caught),
      }),
    };
  },
};

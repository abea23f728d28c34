import type { Point } from 'turnwise';
import type { Agent, Scene } from 'turnwise/world';
import data from '../../scenes/crowd.json' with { type: 'json' };
import { drawBody } from '../draw/body.ts';
import { Bursts } from '../draw/bursts.ts';
import { palette } from '../draw/theme.ts';
import { Button, type Option } from '../ui/controls.tsx';
import type { Page, Running } from './page.ts';
import { placeIn, tidy, withRules, withSpecies } from './parts/scene-edit.ts';
import { ChoiceRow } from './parts/settings.tsx';
import { WALL_HINTS, Walls } from './parts/walls.ts';

const UNIT = data.species.unit;
const COUNTS = [20, 200, 600].map((count): Option<number> => [String(count), count]);
const COLORS = { none: 'sky', moving: 'sky', arrived: 'green', stuck: 'amber' } as const;
/** World units. */
const GOAL_RADIUS = 13;
/** Units are drawn a little smaller than they are, so that they stay distinct when packed. */
const BODY_SHARE = 0.9;

export const crowdPage: Page = {
  title: 'A crowd that arrives',
  about: 'Solid units share a route through the maze, queue at the gaps, and pack round the goal until all is still.',
  hints: {
    Click: 'Send them there',
    ...WALL_HINTS,
    Try: 'Seal the goal off. They go amber and wait until you open a way.',
  },
  cast: ['unit'],
  drawnByHand: ['unit'],
  look: () => ({ renderer: 'canvas2d', species: { unit: { shape: 'none' } } }),
  start(stage, signal): Running {
    const bursts = new Bursts(stage, signal);

    function goal(): Point | undefined {
      const rule = stage.scene.species?.unit.steer?.find((each) => each.rule === 'goTo');
      return rule?.x === undefined || rule.y === undefined ? undefined : { x: rule.x, y: rule.y };
    }

    function send(at: Point): void {
      const place = placeIn(stage.world.scene, at);
      stage.apply(withRules(stage.scene, 'unit', (rule) => (rule.rule === 'goTo' ? { ...rule, ...place } : rule)));
      if (goal()) bursts.add(place, GOAL_RADIUS * 4, palette().ink);
      else stage.say('The units have no goTo rule, so they cannot be sent anywhere. Add one in Edit.');
    }

    function withCount(count: number): Scene {
      const radius = tidy(UNIT.start.radius * Math.sqrt(count / UNIT.count), 3);
      return withSpecies(stage.scene, 'unit', ({ start }) => ({ count, start: start && { ...start, radius } }));
    }

    function resetMaze(): void {
      stage.apply({ ...stage.scene, obstacles: (data as Scene).obstacles });
      stage.reset();
    }

    const walls = new Walls(stage, send);
    const tally = (state: Agent['journey']): string =>
      String(stage.world.agents('unit').filter(({ journey }) => journey === state).length);
    return {
      Controls: () => (
        <>
          <ChoiceRow label="Units" options={COUNTS} value={stage.world.scene.species.unit.count} change={withCount} />
          <Button onClick={() => stage.attempt(resetMaze)}>Reset the maze</Button>
        </>
      ),
      press: (press) => walls.press(press),
      hover: (at) => walls.hover(at),
      annotate(pen): void {
        const { world } = stage;
        const colors = palette();
        const radius = (world.scene.species.unit.radius || UNIT.radius) * BODY_SHARE;
        for (const unit of world.agents('unit')) drawBody(pen, world.pose(unit), radius, colors[COLORS[unit.journey]]);
        const place = goal();
        if (place) {
          pen.circle(place, GOAL_RADIUS, { stroke: colors.ground, width: 6 });
          pen.circle(place, GOAL_RADIUS, { stroke: colors.ink, width: 2 });
        }
        walls.draw(pen);
      },
      readouts: () => ({ Walking: tally('moving'), Arrived: tally('arrived'), Stuck: tally('stuck') }),
    };
  },
};

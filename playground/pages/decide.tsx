import { bearing, deg } from 'turnwise';
import type { Agent, Scene } from 'turnwise/world';
import { along, type Pen } from '../draw/pen.ts';
import { palette } from '../draw/theme.ts';
import type { Page, Running } from './page.ts';
import { drawItems } from './parts/item-art.ts';
import { ItemPicker } from './parts/item-picker.tsx';
import { ITEM } from './parts/item-scene.ts';
import { ITEM_HINTS, Items } from './parts/items.ts';
import { withSpecies } from './parts/scene-edit.ts';
import { SenseRows, sensesOf } from './parts/senses.tsx';
import { ChoiceRow } from './parts/settings.tsx';

const BODY = '#4d9fff';
const EYE = '#0c2f6b';
/** World units. */
const GOAL_LINE_LENGTH = 150;
/** World units a second. */
const SPEEDS = Object.entries({ Stand: 0, Walk: 70 });

/** Clockwise from the right, as headings run on a screen. */
const showAngle = (angle: number): string => `${(Math.round(angle / deg(1)) + 360) % 360}°`;

export const decidePage: Page = {
  title: 'Where to look?',
  about:
    'It weighs likes against dislikes. The dark dot is where it looks, and the grey line is where it wants to look.',
  hints: ITEM_HINTS,
  cast: ['agent'],
  drawnByHand: ['agent'],
  look: () => ({ renderer: 'canvas2d', species: { agent: { color: BODY, shape: 'disc' }, [ITEM]: { shape: 'none' } } }),
  start(stage, signal): Running {
    const items = new Items(stage, signal);
    const first = (): Agent | undefined => stage.world.agents('agent')[0];
    const withSpeed = (speed: number): Scene => withSpecies(stage.scene, 'agent', () => ({ speed }));

    function drawMind(pen: Pen, agent: Agent): void {
      const { world } = stage;
      const { sky, faint } = palette();
      const { radius } = world.scene.species.agent;
      const pose = world.pose(agent);
      const { seen, goal } = world.explain(agent);
      const senses = sensesOf(world.scene, 'agent');
      if (senses) {
        const range = Math.min(senses.range, world.scene.width + world.scene.height);
        pen.cone(pose, range, pose.heading, senses.fov, { fill: sky, alpha: 0.06 });
        pen.cone(pose, range, pose.heading, senses.fov, { stroke: sky, alpha: 0.35 });
      }
      for (const item of seen) {
        pen.line([along(pose, bearing(pose, item), radius), item], { stroke: sky, dash: [2, 5], alpha: 0.55 });
      }
      drawItems(stage, seen);
      pen.line([along(pose, goal, radius), along(pose, goal, GOAL_LINE_LENGTH)], { stroke: faint, width: 2.5 });
      pen.circle(along(pose, pose.heading, radius * 0.6), radius * 0.26, { fill: EYE });
    }

    return {
      ...items.gestures,
      Controls: () => (
        <>
          <ItemPicker items={items} />
          <SenseRows species="agent" />
          <ChoiceRow label="Motion" options={SPEEDS} value={stage.world.scene.species.agent.speed} change={withSpeed} />
        </>
      ),
      annotate(pen): void {
        const agent = first();
        if (agent) drawMind(pen, agent);
        else drawItems(stage);
      },
      readouts(): Record<string, string> {
        const agent = first();
        if (!agent) return { Agents: '0' };
        const { seen, goal } = stage.world.explain(agent);
        return {
          Looking: showAngle(agent.heading),
          Goal: showAngle(goal),
          Sees: `${seen.length} of ${items.all.length}`,
        };
      },
    };
  },
};

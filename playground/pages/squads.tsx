import type { JSX } from 'preact';
import type { Point } from 'turnwise';
import type { Agent } from 'turnwise/world';
import data from '../../scenes/squads.json' with { type: 'json' };
import { drawBody } from '../draw/body.ts';
import { Bursts } from '../draw/bursts.ts';
import type { Pen } from '../draw/pen.ts';
import { palette } from '../draw/theme.ts';
import { labelOf } from '../editor/schema.ts';
import { onKey } from '../input/keys.ts';
import type { Drag, Press } from '../input/pointers.ts';
import { Button } from '../ui/controls.tsx';
import { useOn, useRefresh } from '../ui/hooks.ts';
import type { Page, Running } from './page.ts';
import { placeIn } from './parts/scene-edit.ts';
import './squads.css';

const COLORS = { blues: 'sky', reds: 'rose', scouts: 'green', tanks: 'amber' } as const;
type Squad = keyof typeof COLORS;
const SQUADS = Object.keys(COLORS) as Squad[];
/** World units. */
const GOAL_RADIUS = 9;
/** Units are drawn a little smaller than they are, so that they stay distinct when packed. */
const BODY_SHARE = 0.88;

const isBetween = (value: number, a: number, b: number): boolean => (value - a) * (value - b) <= 0;

function middleOf(units: readonly Agent[]): Point {
  const mean = (axis: 'x' | 'y'): number => units.reduce((sum, unit) => sum + unit[axis], 0) / units.length;
  return { x: mean('x'), y: mean('y') };
}

function drawBox(pen: Pen, [from, to]: readonly Point[]): void {
  const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
  pen.polygon(corners, { fill: palette().ink, alpha: 0.08 });
  pen.polygon(corners, { stroke: palette().ink, dash: [5, 4] });
}

export const squadsPage: Page = {
  title: 'Squads that pass',
  about:
    'Units see each other coming and keep clear. Those who stand make way and go back, and the light give way to the heavy.',
  hints: {
    Drag: 'Select units',
    Click: 'Send them there',
    '1 to 4': 'Select a squad',
    Try: 'Drive the tanks through a squad at rest. Then fill the yard, and send one squad in as another comes out.',
  },
  cast: SQUADS,
  takesClicks: true,
  drawnByHand: SQUADS,
  look: () => ({ renderer: 'canvas2d', species: Object.fromEntries(SQUADS.map((name) => [name, { shape: 'none' }])) }),
  start(stage, signal): Running {
    const bursts = new Bursts(stage, signal);
    let selection = new Set<Agent>();
    let box: Point[] | undefined;
    const everyone = (): Agent[] => SQUADS.flatMap((name) => stage.world.agents(name));
    const selected = (): Agent[] => everyone().filter((unit) => selection.has(unit));

    function select(units: readonly Agent[]): void {
      selection = new Set(units);
      stage.emit('readout');
    }

    function send(units: readonly Agent[], at: Point): void {
      const place = placeIn(stage.world.scene, at);
      for (const unit of units) unit.target = place;
    }

    function sendSelected(at: Point): void {
      if (selected().length === 0) stage.say('Nobody is selected. Drag round some units first.');
      else bursts.add(at, GOAL_RADIUS * 4, palette().ink);
      send(selected(), at);
    }

    function sendAcross(): void {
      const { width, height } = stage.world.scene;
      for (const units of SQUADS.map((name) => stage.world.agents(name)).filter(({ length }) => length > 0)) {
        const { x, y } = middleOf(units);
        send(units, { x: width - x, y: height - y });
      }
    }

    function press({ at }: Press): Drag {
      return {
        move: (to) => (box = [at, to]),
        cancel: () => (box = undefined),
        end(to): void {
          box = undefined;
          if (to) select(everyone().filter(({ x, y }) => isBetween(x, at.x, to.x) && isBetween(y, at.y, to.y)));
          else stage.attempt(() => sendSelected(at));
        },
      };
    }

    function pressKey(key: string): boolean {
      const name = /^\d$/.test(key) && stage.tool === 'play' && SQUADS[Number(key) - 1];
      if (name) select(stage.world.agents(name));
      return Boolean(name);
    }
    onKey('page', pressKey, signal);

    function Controls(): JSX.Element {
      useOn('readout', useRefresh());
      const isSelected = (units: Agent[]): boolean => units.length > 0 && units.every((unit) => selection.has(unit));
      return (
        <>
          <fieldset class="squads" aria-label="Select a squad">
            {SQUADS.map((name) => (
              <Button
                class="row"
                aria-pressed={isSelected(stage.world.agents(name))}
                onClick={() => select(stage.world.agents(name))}
              >
                <span class="swatch" style={{ background: palette()[COLORS[name]] }} />
                {labelOf(name)}
              </Button>
            ))}
          </fieldset>
          <Button onClick={() => stage.attempt(sendAcross)}>Send all across</Button>
        </>
      );
    }

    function drawSquad(pen: Pen, name: Squad): void {
      const { world } = stage;
      const colors = palette();
      const radius = world.scene.species[name].radius || data.species[name].radius;
      for (const unit of world.agents(name)) {
        const pose = world.pose(unit);
        drawBody(pen, pose, radius * BODY_SHARE, colors[COLORS[name]]);
        if (selection.has(unit))
          pen.circle(pose, radius * BODY_SHARE, { stroke: colors.ink, width: Math.min(1.5, radius / pen.pixel / 5) });
      }
      const goals = world
        .agents(name)
        .flatMap(({ journey, target }) => (journey === 'moving' && target ? [target] : []));
      for (const goal of new Map(goals.map((each) => [`${each.x} ${each.y}`, each])).values())
        pen.circle(goal, GOAL_RADIUS, { stroke: colors[COLORS[name]], width: 2 });
    }

    const tally = (state: Agent['journey']): string =>
      String(everyone().filter(({ journey }) => journey === state).length);
    return {
      Controls,
      press,
      enter: (world) => (selection = new Set(world.agents(SQUADS[0]))),
      annotate(pen): void {
        for (const name of SQUADS) drawSquad(pen, name);
        if (box) drawBox(pen, box);
      },
      readouts: () => ({ Selected: String(selected().length), Walking: tally('moving'), Stuck: tally('stuck') }),
    };
  },
};
